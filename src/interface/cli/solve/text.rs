//! Solutions in words.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indicatif::HumanCount;

use crate::game::{Position, Square};
use crate::solver::{Bounds, Solution, Verdict};

/// `input` is the number of the position's line, if it came from a file.
pub fn describe(solution: &Solution, goal: Option<Verdict>, input: Option<u64>) -> String {
    let mut text = input.map(|number| row("input", &format!("line {number}"))).unwrap_or_default();
    text += &heading(solution.position(), solution.bounds());
    if let Some(goal) = goal {
        let answer = solution.bounds().reaches(goal);
        text += &row("answer", answer.map_or("unknown", |yes| if yes { "yes" } else { "no" }));
    }
    if let Some(best) = solution.best_move() {
        text += &row("best", &best.to_string());
        text += &row("line", &Square::list(solution.line()));
    }
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(square, bounds) in solution.moves() {
        groups.entry(Reverse(bounds)).or_default().push(square);
    }
    for (index, (Reverse(bounds), squares)) in groups.iter().enumerate() {
        text += &row(
            if index == 0 { "moves" } else { "" },
            &format!("{bounds}: {}", Square::list(squares)),
        );
    }
    let (nodes, seconds) = (HumanCount(solution.nodes()), solution.time().as_secs_f64());
    text += &row("work", &format!("{nodes} nodes in {seconds:.3} s"));
    text + if input.is_some() { "\n" } else { "" }
}

/// The position and its result.
pub fn heading(position: &Position, bounds: Bounds) -> String {
    let side = position.side_to_move();
    let result = match bounds.result() {
        Some(result) if position.is_over() => format!("{result} for {side}: the game is over"),
        Some(result) => format!("{result} for {side}"),
        None if bounds == Bounds::UNKNOWN => "unknown".into(),
        None => format!("unknown: {bounds} for {side}"),
    };
    row("position", &position.fen())
        + &row("rules", position.rules().name())
        + &row("result", &result)
}

/// One line of progress.
pub fn standing(solution: &Solution) -> String {
    let (bounds, moves) = (solution.bounds(), solution.moves());
    let standing = format!("{} nodes, {bounds}", HumanCount(solution.nodes()));
    match moves.iter().filter(|(_, bounds)| bounds.result().is_some()).count() {
        0 => standing,
        solved => format!("{standing}, {solved} of {} moves solved", moves.len()),
    }
}

pub fn row(label: &str, value: &str) -> String {
    format!("{label:10}{value}\n")
}
