//! How a question is expected to come out, and how much work that is to show.

use std::f32::consts::LOG2_E;

use crate::engine::endgame::Goal;
use crate::engine::network::shape::HEAD_GAIN;
use crate::engine::numbers::rough_log2;
use crate::game::Position;

/// A cost network's first head gives the odds as a network that plays gives its value.
const ODDS_GAIN: f32 = 2.0 * HEAD_GAIN * LOG2_E;
/// The second head adds to a size of this much for each cell that is left to play.
const CELL_SIZE: f32 = 0.2;
/// Perfect play makes more of a lead than the engine's games do, and an even position is likeliest a draw.
const VALUE_GAIN: f32 = 2.0;
const DRAW_MARGIN: f32 = 2.0;

/// What is expected of the question whether the side to move can force a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The binary logarithm of the odds that it can.
    pub odds: f32,
    /// The binary logarithm of the nodes that the answer takes, whichever it is.
    pub size: f32,
}

impl Forecast {
    pub fn from_heads(position: &Position, [odds, size]: [f32; 2]) -> Self {
        Self { odds: ODDS_GAIN * odds, size: size + CELL_SIZE * position.playable_cells() as f32 }
    }

    /// From the cells alone.
    pub fn blind(position: &Position) -> Self {
        Self::from_heads(position, [0.0; 2])
    }

    /// The `odds` of a goal in a position that has this `value` in play.
    pub fn odds_at(value: f32, goal: Goal) -> f32 {
        let value = value.clamp(-0.999, 0.999);
        let margin = if goal == Goal::Win { -DRAW_MARGIN } else { DRAW_MARGIN };
        VALUE_GAIN * rough_log2((1.0 + value) / (1.0 - value)) + margin
    }
}

/// Only chooses what is tried first, and cannot change an answer.
pub trait Forecaster: Send {
    /// The game is not over, and its rules are among those of a cost network.
    fn forecast(&mut self, position: &Position, goal: Goal) -> Forecast;
}
