//! A varied choice among many puzzles.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::Puzzle;
use crate::game::{Canonical, CanonicalKey, Rules};
use crate::solver::Verdict;

/// At most `count` puzzles, the easiest first. The difficulties and the two results take turns, and
/// no puzzle gives away a step of another.
pub fn select(mut puzzles: Vec<Puzzle>, count: usize) -> Vec<Puzzle> {
    puzzles.sort_by_key(merit);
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
    chosen.sort_by_key(|puzzle| (puzzle.difficulty(), puzzle.line.len() + puzzle.ending.len()));
    chosen
}

/// A good puzzle has several steps, the more the harder it is, and little play left after them.
fn merit(puzzle: &Puzzle) -> (usize, Reverse<usize>) {
    (puzzle.line.len().div_ceil(2).min(puzzle.difficulty()), Reverse(puzzle.ending.len()))
}

/// The positions in which the moves of a puzzle's line are played.
fn steps(puzzle: &Puzzle) -> impl Iterator<Item = (Rules, CanonicalKey)> + '_ {
    puzzle.line.iter().scan(*puzzle.game.position(), |position, &square| {
        let key = (position.rules(), Canonical::of(position).key);
        position.play(square);
        Some(key)
    })
}
