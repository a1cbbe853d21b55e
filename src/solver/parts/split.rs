//! Finds the parts whose results are still needed.

use std::collections::HashSet;

use anyhow::{ensure, Result};

use super::{Arrangement, MergedParts};
use crate::game::{Canonical, CanonicalKey, Position};
use crate::solver::Bounds;

const MOST_PARTS: usize = 1_000_000;

/// The positions `plies` ahead of the root whose results could still change its own, or with
/// `wants_all_moves` that of any of its moves. Of transpositions and mirror images it gives one.
pub fn split(results: &MergedParts, plies: u8, wants_all_moves: bool) -> Result<Vec<Position>> {
    let mut split =
        Split { results, visited: HashSet::new(), listed: HashSet::new(), parts: Vec::new() };
    let root = results.root();
    if wants_all_moves {
        for &square in root.legal_moves().iter() {
            split.visit(&root.after(square), plies.saturating_sub(1), Bounds::UNKNOWN)?;
        }
    } else {
        split.visit(root, plies, Bounds::UNKNOWN)?;
    }
    Ok(split.parts)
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
        let moves = position.legal_moves();
        // Stopping before the game can end gives every line a part, by which a merge finds it.
        if plies == 0 || moves.iter().any(|&square| position.after(square).is_over()) {
            return self.list(position);
        }
        if self.visited.insert((Arrangement::of(position), window)) {
            for &square in moves.iter() {
                self.visit(&position.after(square), plies - 1, !window)?;
            }
        }
        Ok(())
    }

    fn list(&mut self, position: &Position) -> Result<()> {
        if self.listed.insert(Canonical::of(position).key) {
            ensure!(
                self.parts.len() < MOST_PARTS,
                "there are over a million parts: split less deep"
            );
            self.parts.push(*position);
        }
        Ok(())
    }
}
