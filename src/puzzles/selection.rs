//! A varied choice among many puzzles.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::Puzzle;
use crate::game::{Canonical, CanonicalKey, Rules};
use crate::solution::Verdict;

/// A longer line is no better a puzzle.
const LONG_LINE: usize = 7;

/// At most `count` puzzles, the easiest first. The difficulties and the two results take turns,
/// longer lines are preferred, and no puzzle gives away a step of another.
pub fn select(mut puzzles: Vec<Puzzle>, count: usize) -> Vec<Puzzle> {
    puzzles.sort_by_key(|puzzle| puzzle.line.len().min(LONG_LINE));
    let mut kinds: BTreeMap<(Reverse<usize>, Verdict), Vec<Puzzle>> = BTreeMap::new();
    for puzzle in puzzles {
        kinds.entry((Reverse(puzzle.difficulty()), puzzle.result)).or_default().push(puzzle);
    }
    let (mut chosen, mut taken) = (Vec::new(), HashSet::new());
    while chosen.len() < count && kinds.values().any(|kind| !kind.is_empty()) {
        for kind in kinds.values_mut() {
            let mut candidates = std::iter::from_fn(|| kind.pop());
            if let Some(puzzle) = candidates.find(|it| steps(it).all(|key| !taken.contains(&key))) {
                taken.extend(steps(&puzzle));
                chosen.push(puzzle);
            }
        }
    }
    chosen.truncate(count);
    chosen.sort_by_key(|puzzle| (puzzle.nodes, puzzle.line.len()));
    chosen
}

/// The positions in which the moves of a puzzle's line are played.
fn steps(puzzle: &Puzzle) -> impl Iterator<Item = (Rules, CanonicalKey)> + '_ {
    puzzle.line.iter().scan(puzzle.position, |position, &square| {
        let key = (position.rules(), Canonical::of(position).key);
        position.play(square);
        Some(key)
    })
}
