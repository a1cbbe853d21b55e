//! What the search needs to know about a position that it has not seen before.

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

/// The constants of the selection and backup formulas, on the scale of values from -1 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// Weight of the exploration term.
    pub exploration: f32,
    /// Multiplies the logits before they become priors. Below 1, it evens them out.
    pub prior_sharpness: f32,
    /// How far below its parent's value an untried move is assumed to be. Negative means above.
    pub first_play_reduction: f32,
    /// How much further below for each unit that its logit trails the best.
    pub first_play_slope: f32,
    /// Share of the best move's value in a node's value. The rest is the mean over visits.
    pub minimax_share: f32,
    /// How much that share grows as visits make the best move's value trustworthy.
    pub minimax_growth: f32,
    /// How many visits a node's own estimate counts for, at a doubt of 1. Where it is doubtful, the
    /// first visits to its replies are no better.
    pub estimate_weight: f32,
}
