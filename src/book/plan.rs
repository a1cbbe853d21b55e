//! What to search next.

use std::collections::HashSet;

use super::findings::Findings;
use super::graph::Book;
use super::repertoire::{Reach, Repertoire};
use crate::game::{Canonical, CanonicalKey, Game, Player, Position};

/// What a book is to hold.
pub struct Plan {
    /// The book grows from this game's last position. The earlier ones are searched too.
    pub opening: Game,
    /// Whose repertoires grow.
    pub sides: Vec<Player>,
    /// A position with a shorter search is searched again.
    pub nodes: u32,
    /// The least share of a repertoire's games that must meet a position.
    pub least_reach: f32,
    /// Positions that other machines search.
    pub left_to_others: HashSet<CanonicalKey>,
}

impl Plan {
    /// The positions that lack a search, each with its reach, the most often met first.
    pub fn wanted(&self, findings: &Findings) -> Vec<(Position, f32)> {
        let mut reach = Reach::new();
        let mut position = *self.opening.start();
        for &square in self.opening.moves() {
            reach.insert(Canonical::of(&position).key, (position, 1.0));
            position.play(square);
        }
        let book = Book::new(findings.clone());
        for &side in &self.sides {
            Repertoire::new(&book, side).add_reach(&position, &mut reach);
        }
        reach.retain(|key, &mut (_, share)| {
            share >= self.least_reach
                && findings.nodes_of(key) < self.nodes
                && !self.left_to_others.contains(key)
        });
        let wanted = reach.into_values().map(|(position, share)| (position, share.min(1.0)));
        let mut wanted: Vec<_> = wanted.collect();
        wanted.sort_by(|a, b| b.1.total_cmp(&a.1));
        wanted
    }

    /// Deals out the positions that are wanted now, and keeps those whose number `is_ours`. What
    /// lies behind a position goes with it, since only its search brings that into view.
    pub fn share(&mut self, findings: &Findings, is_ours: impl Fn(u64) -> bool) {
        let others = (0..).zip(self.wanted(findings)).filter(|&(number, _)| !is_ours(number));
        self.left_to_others =
            others.map(|(_, (position, _))| Canonical::of(&position).key).collect();
    }
}
