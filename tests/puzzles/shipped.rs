//! The file that the board offers.

use std::collections::BTreeSet;

use ninefold::{Options, Query, Solver};

use crate::endings::{cells_left, results_of_moves};
use crate::read;

const SHIPPED: &str = include_str!("../../puzzles/standard.jsonl");

#[test]
fn they_are_distinct_and_of_every_difficulty_with_the_easiest_first() {
    let puzzles = read(SHIPPED);
    assert!(puzzles.iter().all(|it| it.start.is_none()), "a bot can be led to each");
    assert!(puzzles.is_sorted_by_key(|it| it.difficulty));
    assert_eq!(puzzles.iter().map(|it| &it.fen).collect::<BTreeSet<_>>().len(), puzzles.len());
    assert_eq!(puzzles.iter().map(|it| it.difficulty).collect::<BTreeSet<_>>().len(), 5);
}

#[test]
fn the_steps_near_the_end_agree_with_minimax() {
    let minimax = |step| (cells_left(&step) <= 16).then(|| results_of_moves(step));
    assert!(read(SHIPPED).iter().map(|puzzle| puzzle.check(minimax)).sum::<usize>() > 10);
}

#[test]
#[ignore = "takes a minute or so"]
fn every_step_agrees_with_the_solver() {
    let mut solver = Solver::new(Options::default()).unwrap();
    for puzzle in read(SHIPPED) {
        puzzle.check(|step| {
            let solution = solver.solve(Query::new(step).all_moves());
            Some(solution.moves().iter().map(|it| (it.0, it.1.result().unwrap())).collect())
        });
    }
}
