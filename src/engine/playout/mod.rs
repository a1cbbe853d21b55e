//! Random games, many at once. docs/search.md explains the method.

#![allow(clippy::inline_always, reason = "only inlined code gets its caller's instruction set")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
#[cfg(target_arch = "aarch64")]
mod byte_tables;
mod kernel;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod priors;
mod random;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

use crate::engine::search::{Evaluator, Opinion, Tuning};
use crate::engine::simd::Simd;
use crate::game::{Position, Square};
pub use batch::{Playouts, LANES};

/// An evaluator that needs no network, and so serves every rule set.
pub struct PlayoutEvaluator {
    playouts: Playouts,
}

impl PlayoutEvaluator {
    /// The results depend on `seed`, but not on `simd`.
    ///
    /// # Panics
    ///
    /// If this CPU does not run `simd`.
    pub fn new(simd: Simd, seed: u64) -> Self {
        Self { playouts: Playouts::new(simd, seed) }
    }
}

impl Evaluator for PlayoutEvaluator {
    fn tuning(&self) -> Tuning {
        Tuning::PLAYOUTS
    }

    fn evaluate(&mut self, position: &Position, moves: &[Square], logits: &mut [f32]) -> Opinion {
        priors::write_logits(position, moves, logits);
        let tally = self.playouts.play(position);
        Opinion::doubtful((tally.wins as f32 - tally.losses as f32) / LANES as f32)
    }
}
