//! What to search next.

use std::collections::HashSet;

use super::findings::Findings;
use super::graph::Book;
use super::repertoire::{Repertoire, Shares};
use crate::game::{Canonical, CanonicalKey, Game, Player, Position};

/// What a book is to hold.
pub struct Plan {
    /// The book grows from this game's last position. The earlier ones are searched too.
    pub opening: Game,
    /// Whose repertoires grow.
    pub sides: Vec<Player>,
    /// A position with a shorter search is searched again.
    pub nodes: u32,
    /// A search must be as useful as one that gives a move in this share of the games.
    pub least_use: f32,
    /// Positions that other machines search.
    pub left_to_others: HashSet<CanonicalKey>,
}

impl Plan {
    /// The positions that lack a search, each with the use of one, the most useful first.
    pub fn wanted(&self, findings: &Findings) -> Vec<(Position, f32)> {
        let (mut uses, mut position) = (Shares::default(), *self.opening.start());
        uses.add(position, 1.0);
        for &square in self.opening.moves() {
            position.play(square);
            uses.add(position, 1.0);
        }
        let book = Book::new(findings.clone());
        for &side in &self.sides {
            Repertoire::new(&book, side).add_uses(&position, &mut uses);
        }
        uses.0.retain(|key, &mut (_, share)| {
            share >= self.least_use
                && findings.nodes_of(key) < self.nodes
                && !self.left_to_others.contains(key)
        });
        let wanted = uses.0.into_values().map(|(position, share)| (position, share.min(1.0)));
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
