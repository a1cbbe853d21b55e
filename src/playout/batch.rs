//! Batches of random games on a chosen instruction set, and the count of their results.

use std::ops::AddAssign;

use rand_xoshiro::rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::portable;
use super::random::Seeds;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::game::{Position, Rules};
use crate::simd::Simd;

/// The number of games in a batch, on every instruction set.
pub const LANES: usize = 32;

/// How some games ended, for the side that moved first in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    /// The moves of all the games together.
    pub plies: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.losses += other.losses;
        self.plies += other.plies;
    }
}

/// A seeded source of batches.
pub(super) struct Playouts {
    /// Always one that this CPU runs.
    simd: Simd,
    random: Xoshiro256PlusPlus,
}

impl Playouts {
    pub fn new(simd: Simd, seed: u64) -> Self {
        assert!(simd.is_supported(), "this CPU lacks {simd}");
        Self { simd, random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Plays `LANES` games to their end. Moves are uniformly random, except that with `TAKE_WINS`
    /// a player who can win the game at once does.
    pub fn play<const TAKE_WINS: bool>(&mut self, position: &Position) -> Tally {
        let seeds = Seeds::draw(&mut self.random);
        match self.simd {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `new` checked that the CPU has these instructions.
            Simd::Avx512 => unsafe { avx512::play::<TAKE_WINS>(position, &seeds) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Simd::Avx2 => unsafe { avx2::play::<TAKE_WINS>(position, &seeds) },
            _ => portable::play::<TAKE_WINS>(position, &seeds),
        }
    }
}

/// Plays `batches` times `LANES` uniformly random games of standard rules from the empty board.
///
/// # Panics
///
/// If this CPU does not run `simd`.
pub fn play_uniform_games(simd: Simd, seed: u64, batches: u64) -> Tally {
    let mut playouts = Playouts::new(simd, seed);
    let start = Position::new(Rules::Standard);
    let mut tally = Tally::default();
    for _ in 0..batches {
        tally += playouts.play::<false>(&start);
    }
    tally
}
