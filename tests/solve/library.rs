//! Limits, single questions and progress, through the public API.

use std::time::Duration;

use ninefold::{Position, Query, Rules, Solution, Verdict};

use crate::endings::*;
use crate::{solver, WIN_IN_ONE};

#[test]
fn a_limit_or_the_watcher_ends_the_work_with_nothing_claimed() {
    let (mut solver, start) =
        (solver(4, 2), Query::new(Position::new(Rules::Standard)).all_moves());
    let (mut watched, mut counts) = (Solution::new(start), Vec::new());
    solver.work_on(&mut watched, |so_far| {
        counts.push(so_far.nodes());
        so_far.nodes() < 20_000
    });
    assert!(counts.len() > 1 && counts.is_sorted() && watched.nodes() >= 20_000);
    let timed = solver.solve(start.time(Duration::from_millis(20)));
    assert!(timed.time() >= Duration::from_millis(20));
    for solution in [watched, timed, solver.solve(start.nodes(0)), solver.solve(start.nodes(5000))]
    {
        let bounds = solution.bounds();
        assert_eq!((bounds.lower, bounds.upper), (Verdict::Loss, Verdict::Win));
        assert_eq!((solution.result(), solution.best_move()), (None, None));
        assert!(!solution.is_complete());
        assert_eq!(solution.moves().iter().filter(|it| it.1 == bounds).count(), 81);
    }
}

#[test]
fn what_is_claimed_on_the_way_is_true() {
    let mut solver = solver(1, 1);
    for game in endings(Rules::Standard, 14).take(40) {
        let truth = results_of_moves(*game.position());
        let result = truth.iter().map(|it| it.1).max().unwrap();
        solver.work_on(&mut Solution::new(Query::new(*game.position()).all_moves()), |so_far| {
            let bounds = so_far.bounds();
            assert!((bounds.lower..=bounds.upper).contains(&result));
            for (&(square, of_move), &(_, truth)) in so_far.moves().iter().zip(&truth) {
                assert!((of_move.lower..=of_move.upper).contains(&truth));
                assert!(so_far.best_move() != Some(square) || truth >= bounds.lower);
            }
            true
        });
    }
}

#[test]
fn one_question_gets_its_answer_and_no_more() {
    let mut solver = solver(1, 1);
    for game in endings(Rules::Classic, 14).take(30) {
        let truth = results_of_moves(*game.position());
        for goal in [Verdict::Draw, Verdict::Win] {
            let solution = solver.solve(Query::new(*game.position()).goal(goal).all_moves());
            let good: Vec<_> = truth.iter().filter(|it| it.1 >= goal).map(|it| it.0).collect();
            assert!(solution.is_complete() && solution.line().len() <= 1);
            assert_eq!(solution.bounds().reaches(goal), Some(!good.is_empty()));
            assert!(good.is_empty() || good.contains(&solution.best_move().unwrap()));
            for (square, bounds) in solution.moves() {
                assert_eq!(bounds.reaches(goal), Some(good.contains(square)));
            }
        }
    }
}

#[test]
fn a_win_at_once_is_taken_and_a_finished_game_has_its_result() {
    let (mut solver, g8) = (solver(1, 1), "g8".parse().unwrap());
    let position = Position::from_fen(Rules::Standard, WIN_IN_ONE).unwrap();
    assert_eq!(solver.solve(position).line(), [g8]);
    let over = solver.solve(Query::new(position.with(g8)).all_moves().nodes(0));
    assert_eq!((over.result(), over.best_move()), (Some(Verdict::Loss), None));
    assert!(over.is_complete() && over.moves().is_empty());
}

#[test]
fn one_thread_repeats_exactly() {
    let mut solver = solver(4, 1);
    let position = *endings(Rules::Standard, 26).next().unwrap().position();
    let [first, second] = [(); 2].map(|()| {
        solver.clear();
        let solution = solver.solve(position);
        (solution.nodes(), solution.line().to_vec())
    });
    assert_eq!(first, second);
}

#[test]
fn an_opening_keeps_to_its_limit_although_the_engine_advises_there() {
    let position = Position::new(Rules::Standard);
    for threads in [1, 4] {
        let solution = solver(1, threads).solve(Query::new(position).nodes(1000));
        assert!((1000..5000).contains(&solution.nodes()), "{}", solution.nodes());
    }
}
