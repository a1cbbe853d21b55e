//! What the search needs to know about a position that it has not seen before.

use super::tuning::Tuning;
use crate::game::{Position, Square};

/// Judges leaves for the search. Each worker owns one.
pub trait Evaluator {
    /// The search constants that suit this evaluator's strength and noise.
    fn tuning(&self) -> Tuning;

    /// Judges a position, and writes each move's logit: its log-odds of being best, up to a
    /// constant.
    ///
    /// The game is not over, and `moves` are its legal moves, as many as `logits`.
    fn evaluate(&mut self, position: &Position, moves: &[Square], logits: &mut [f32]) -> Opinion;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Opinion {
    /// The expected result for the side to move, from -1 (a loss) to 1 (a win).
    pub value: f32,
    /// Grows with the distance that a search is likely to move the value. Above 0, and at most 1.
    pub doubt: f32,
}

impl Opinion {
    /// From an evaluator that cannot tell quiet positions from sharp ones.
    pub fn doubtful(value: f32) -> Self {
        Self { value, doubt: 1.0 }
    }
}

/// An evaluator with other constants in place of its own.
#[derive(Clone)]
pub struct Tuned<E>(pub E, pub Tuning);

impl<E: Evaluator> Evaluator for Tuned<E> {
    fn tuning(&self) -> Tuning {
        self.1
    }

    fn evaluate(&mut self, position: &Position, moves: &[Square], logits: &mut [f32]) -> Opinion {
        self.0.evaluate(position, moves, logits)
    }
}
