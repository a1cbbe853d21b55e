//! Weaker play on purpose. A search of a few nodes already beats people, so most of the weakness
//! comes from lapses: moves chosen at random.

use std::fmt;
use std::str::FromStr;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::engine::sparring::RandomPlayer;
use crate::game::{Game, Outcome, Position, Square};

/// Each level's name, its lapses in a hundred moves, and the nodes that it searches otherwise.
const RECIPES: [(&str, u64, Option<u64>); 8] = [
    ("Beginner", 96, Some(1)),
    ("Novice", 84, Some(4)),
    ("Casual", 63, Some(8)),
    ("Club", 42, Some(16)),
    ("Strong", 24, Some(32)),
    ("Expert", 10, Some(100)),
    ("Master", 3, Some(500)),
    ("Full strength", 0, None),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Level {
    pub const LOWEST: Self = Self(1);
    pub const FULL: Self = Self(RECIPES.len() as u8);
    /// Where a person starts.
    pub const CASUAL: Self = Self(3);

    pub fn all() -> impl Iterator<Item = Self> {
        (Self::LOWEST.0..=Self::FULL.0).map(Self)
    }

    pub fn new(number: u64) -> Option<Self> {
        Self::all().find(|level| level.number() == number)
    }

    pub fn number(self) -> u64 {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        RECIPES[usize::from(self.0) - 1].0
    }

    pub fn nodes(self) -> Option<u64> {
        RECIPES[usize::from(self.0) - 1].2
    }

    /// One of `moves` to play without a search, if this is the moment for a lapse. The game is
    /// mixed into the seed, so that the lapses of a match's games do not fall on the same plies.
    pub fn lapse(self, game: &Game, moves: &[Square], seed: u64) -> Option<Square> {
        let percent = RECIPES[usize::from(self.0) - 1].1;
        if percent == 0 {
            return None;
        }
        let position = game.position();
        let state = mixed_seed(seed, position);
        if state % 100 >= percent {
            return None;
        }
        let mut random = RandomPlayer::new(state);
        if self == Self::LOWEST {
            return random.choose(moves);
        }
        // Above the lowest level, even a lapse sees one move ahead.
        let best = moves.iter().map(|&square| immediate_result(position, square)).max()?;
        let mut sensible = moves.to_vec();
        sensible.retain(|&square| immediate_result(position, square) == best);
        random.choose(&sensible)
    }
}

/// A seed of its own for each position.
pub(super) fn mixed_seed(seed: u64, position: &Position) -> u64 {
    let mix = |state: u64, byte: u8| SplitMix64::seed_from_u64(state ^ u64::from(byte)).next_u64();
    position.fen().bytes().fold(mix(seed, 0), mix)
}

/// 1 for a move that wins the game, -1 for one that loses it at once or to the reply, or else 0.
fn immediate_result(position: &Position, square: Square) -> i8 {
    let next = position.after(square);
    let for_mover = |outcome: Outcome| outcome.value_for(position.side_to_move());
    next.outcome().map_or_else(|| -i8::from(next.winning_move().is_some()), for_mover)
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let level = text.trim().parse().ok().and_then(Self::new);
        level.ok_or_else(|| format!("the levels run from {} to {}", Self::LOWEST, Self::FULL))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    fn lapses(level: Level, fen: &str) -> Vec<Square> {
        let game = Game::new(Position::from_fen(Rules::Standard, fen).unwrap());
        let moves = game.position().legal_moves();
        (0..2000).filter_map(|seed| level.lapse(&game, &moves, seed)).collect()
    }

    #[test]
    fn lapses_come_as_often_as_the_recipe_says() {
        for (level, (_, percent, _)) in Level::all().zip(RECIPES) {
            let count = lapses(level, "9/9/9/9/9/9/9/9/9 x 1 0000").len() as u64;
            assert!(count.abs_diff(20 * percent) <= percent.min(1) * 70, "{level}: {count}");
        }
    }

    #[test]
    fn only_the_lowest_level_misses_a_win_in_one() {
        for level in Level::all() {
            let moves = lapses(level, "9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000");
            let always_wins = moves.iter().all(|square| square.to_string() == "g8");
            assert_eq!(always_wins, level != Level::LOWEST);
        }
    }
}
