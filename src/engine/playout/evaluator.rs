//! Judges a leaf by a batch of random games.

use super::batch::{Playouts, LANES};
use super::priors;
use crate::engine::search::{Evaluator, Opinion, Tuning};
use crate::engine::simd::Simd;
use crate::game::{Position, Square};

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
