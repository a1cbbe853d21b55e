//! Batches of random games on a chosen instruction set, and the count of their results.

use rand_xoshiro::rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

#[cfg(target_arch = "aarch64")]
use super::neon;
use super::portable;
use super::random::Seeds;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::engine::simd::Simd;
use crate::game::Position;

/// The number of games in a batch, on every instruction set.
pub const LANES: usize = 32;

/// How some games ended, for the side that moved first in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BatchResults {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    /// The moves of all the games together.
    pub plies: u64,
}

/// A seeded source of batches.
pub struct Playouts {
    /// Always one that this CPU runs.
    simd: Simd,
    random: Xoshiro256PlusPlus,
}

impl Playouts {
    /// # Panics
    ///
    /// If this CPU does not run `simd`.
    pub fn new(simd: Simd, seed: u64) -> Self {
        assert!(simd.is_supported(), "this CPU lacks {simd}");
        Self { simd, random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Plays `LANES` games to their end. Moves are uniformly random, except that a player who can
    /// win the game at once does.
    pub fn play(&mut self, position: &Position) -> BatchResults {
        let seeds = Seeds::draw(&mut self.random);
        match self.simd {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `new` checked that the CPU has these instructions.
            Simd::Avx512 => unsafe { avx512::play(position, &seeds) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Simd::Avx2 => unsafe { avx2::play(position, &seeds) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            Simd::Neon => unsafe { neon::play(position, &seeds) },
            _ => portable::play(position, &seeds),
        }
    }
}
