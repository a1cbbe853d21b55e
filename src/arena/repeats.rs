//! Noticing that a match plays the same games over and over, which wastes its time.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::game::Player;
use crate::record::Record;

/// Only so many games are looked at, which keeps the memory flat.
const SAMPLE: usize = 2000;

#[derive(Default)]
pub struct Repeats {
    hasher: RandomState,
    distinct: HashSet<u64>,
    games: usize,
}

impl Repeats {
    pub fn add(&mut self, record: &Record) {
        // Games that are forfeited in the opening are alike for another reason.
        if self.games < SAMPLE && record.game.position().is_over() {
            let names = Player::BOTH.map(|side| record.name(side));
            let game = (names, record.game.start(), record.game.moves());
            self.distinct.insert(self.hasher.hash_one(game));
            self.games += 1;
        }
    }

    /// Speaks up when over a tenth of the games are repeats.
    pub fn warning(&self) -> Option<String> {
        let (games, repeats) = (self.games, self.games - self.distinct.len());
        (repeats * 10 > games).then(|| {
            format!(
                "warning: {repeats} of {games} games repeat an earlier one move for move, which \
                 widens the intervals. Use more openings, or a limit of time."
            )
        })
    }
}
