//! No result is ever wrong.

use std::collections::BTreeSet;

use ninefold::{Position, Query, Solution, Solver, Square, Verdict};

use crate::endings::*;
use crate::model::Model;
use crate::solver;

impl Referee for Model {
    fn result(&self) -> Option<Verdict> {
        self.outcome().map(|outcome| verdict(outcome, self.side_to_move()))
    }

    fn moves(&self) -> Vec<Square> {
        self.legal_moves()
    }

    fn with(mut self, square: Square) -> Self {
        self.play(square);
        self
    }
}

/// Holds all that a complete solution says to the true results of the moves.
#[track_caller]
fn assert_agrees(position: Position, solution: &Solution, truth: &[(Square, Verdict)]) -> Verdict {
    let subject = format!("{} {}", position.rules(), position.fen());
    let result = truth.iter().map(|&(_, result)| result).max().unwrap();
    assert_eq!(solution.result(), Some(result), "{subject}");
    assert!(truth.contains(&(solution.best_move().unwrap(), result)), "{subject}");
    assert_eq!(result_of_line(position, solution.line()), result, "{subject}");
    assert_eq!(solution.moves().len(), truth.len(), "{subject}");
    for &(square, bounds) in solution.moves() {
        assert!(truth.contains(&(square, bounds.result().unwrap())), "{subject}: {square}");
    }
    result
}

fn solve_all(solver: &mut Solver, position: Position) -> Solution {
    solver.solve(Query::new(position).all_moves())
}

#[test]
fn the_known_endgames_have_their_results_and_best_moves() {
    for mut solver in [solver(16, 1), solver(1, 2)] {
        let rows: Vec<_> = include_str!("../vectors/endgames.tsv").lines().skip(1).collect();
        assert!(rows.len() >= 48);
        for row in rows {
            let [rules, fen, value, best] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!()
            };
            let solution =
                solve_all(&mut solver, Position::from_fen(rules.parse().unwrap(), fen).unwrap());
            assert_eq!(solution.result().unwrap().name(), value, "{row}");
            let found = solution.moves().iter().filter(|it| it.1 == solution.bounds());
            let found: BTreeSet<_> = found.map(|it| it.0.to_string()).collect();
            assert_eq!(found, best.split(' ').map(String::from).collect(), "{row}");
            assert!(found.contains(&solution.best_move().unwrap().to_string()), "{row}");
        }
    }
}

#[test]
fn short_endings_agree_with_the_plain_model() {
    let mut solver = solver(4, 1);
    for rules in ALL_RULES {
        let mut results = BTreeSet::new();
        for game in [3, 5, 7, 9].into_iter().flat_map(|cells| endings(rules, cells).take(20)) {
            let model = game.moves().iter().copied().fold(Model::new(rules), Model::with);
            let solution = solve_all(&mut solver, *game.position());
            results.insert(assert_agrees(*game.position(), &solution, &results_of_moves(model)));
        }
        assert_eq!(results.len(), 3, "{rules}");
    }
}

#[test]
fn longer_endings_agree_with_minimax_on_one_thread_and_on_several() {
    let mut solvers = [solver(16, 1), solver(1, 2), solver(1, 5)];
    for rules in ALL_RULES {
        for game in [12, 14, 16].into_iter().flat_map(|cells| endings(rules, cells).take(15)) {
            let (position, truth) = (*game.position(), results_of_moves(*game.position()));
            for solver in &mut solvers {
                assert_agrees(position, &solve_all(solver, position), &truth);
            }
        }
    }
}

#[test]
fn the_same_stones_under_other_rules_or_in_another_board_do_not_share_a_result() {
    let (mut solver, mut differences) = (solver(4, 1), 0);
    for game in endings(ninefold::Rules::Standard, 13).take(30) {
        let fen = game.position().fen();
        let stones = fen.rsplit_once(' ').unwrap().0;
        let mut results = BTreeSet::new();
        for (rules, board) in
            ALL_RULES.into_iter().flat_map(|rules| (0..9).map(move |it| (rules, it)))
        {
            let position = Position::from_fen(rules, &format!("{stones} @{board}")).ok();
            let position = position.filter(|it| it.outcome().is_none() && cells_left(it) <= 13);
            if let Some(position) = position {
                let solution = solve_all(&mut solver, position);
                results.insert(assert_agrees(position, &solution, &results_of_moves(position)));
            }
        }
        differences += usize::from(results.len() > 1);
    }
    assert!(differences >= 10, "{differences}");
}

/// These are too deep for minimax, and deep enough for entries to be replaced and threads to meet.
#[test]
fn a_full_table_threads_and_interruptions_change_no_result() {
    const NODES: u64 = 400_000;
    let (mut roomy, mut cramped) = (solver(64, 1), solver(1, 2));
    for rules in ALL_RULES {
        let (mut nodes, mut pauses) = (0, 0);
        for game in (24..48).step_by(2).flat_map(|cells| endings(rules, cells).take(3)) {
            let query = Query::new(*game.position()).all_moves();
            let reference = roomy.solve(query.nodes(NODES / 2));
            if reference.is_complete() {
                let truth = reference.moves().iter().map(|it| (it.0, it.1.result().unwrap()));
                let mut solution = Solution::new(query);
                while !solution.is_complete() {
                    let pause = solution.nodes() + 20_000;
                    cramped.work_on(&mut solution, |so_far| so_far.nodes() < pause);
                    pauses += usize::from(!solution.is_complete());
                }
                assert_agrees(*game.position(), &solution, &truth.collect::<Vec<_>>());
            }
            nodes += reference.nodes();
            if nodes > NODES && pauses > 0 {
                break;
            }
        }
        assert!(pauses > 0, "{rules}");
    }
}
