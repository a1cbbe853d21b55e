//! Finds the parts whose results are still needed.

use std::collections::HashSet;

use anyhow::{ensure, Result};

use super::{Arrangement, MergedParts};
use crate::game::{Canonical, CanonicalKey, Position};
use crate::solver::{Bounds, Verdict};

pub(super) const MOST_PARTS: usize = 1_000_000;
pub(super) const TOO_MANY_PARTS: &str = "there are over a million parts: split less deep";

/// The positions `plies` ahead of the root whose results could still change its own, or with
/// `wants_all_moves` that of any of its moves. With a `goal`, all that counts is whether that is reached.
/// Of transpositions and mirror images it gives one.
pub fn split(
    results: &MergedParts,
    plies: u8,
    goal: Option<Verdict>,
    wants_all_moves: bool,
) -> Result<Vec<Position>> {
    let mut split =
        Split { results, visited: HashSet::new(), listed: HashSet::new(), parts: Vec::new() };
    let root = results.root();
    let window = goal.map_or(Bounds::UNKNOWN, |goal| Bounds { lower: goal.missed(), upper: goal });
    if wants_all_moves {
        for &square in root.legal_moves().iter() {
            split.visit(&root.after(square), plies.saturating_sub(1), !window)?;
        }
    } else {
        split.visit(root, plies, window)?;
    }
    Ok(split.parts)
}

/// Whether a move could end the game. A split stops there, which gives every line a part, by which a
/// merge finds it.
pub(super) fn can_end(position: &Position) -> bool {
    position.legal_moves().iter().any(|&square| position.after(square).is_over())
}

struct Split<'a> {
    results: &'a MergedParts<'a>,
    visited: HashSet<(Arrangement, Bounds)>,
    listed: HashSet<CanonicalKey>,
    parts: Vec<Position>,
}

impl Split<'_> {
    /// As in alpha-beta, only a difference within `window` matters to the root.
    fn visit(&mut self, position: &Position, plies: u8, window: Bounds) -> Result<()> {
        let open = window.and(self.results.bounds(position)).filter(|it| it.result().is_none());
        let Some(window) = open else { return Ok(()) };
        if plies == 0 || can_end(position) {
            return self.list(position);
        }
        if self.visited.insert((Arrangement::of(position), window)) {
            for &square in position.legal_moves().iter() {
                self.visit(&position.after(square), plies - 1, !window)?;
            }
        }
        Ok(())
    }

    fn list(&mut self, position: &Position) -> Result<()> {
        if self.listed.insert(Canonical::of(position).key) {
            ensure!(self.parts.len() < MOST_PARTS, TOO_MANY_PARTS);
            self.parts.push(*position);
        }
        Ok(())
    }
}
