//! The sizes of a network: those that all share, and those that its file gives.

use super::stance::{Stance, SITUATIONS};
use crate::game::{Position, Square};

/// The facts about one small board that the encoder reads.
pub const FACTS: usize = 44;
/// The first layer is applied to each rotation and reflection of the position.
pub const IMAGES: usize = 8;
/// Added to all the first layer's sums, so that their products start out alive.
pub const FIRST_BIAS: f32 = 0.25;
/// The phases share this many plies evenly. Later plies belong to the last phase.
const PHASED_PLIES: usize = 48;
/// One head for the value, and one for the doubt, which grows with the value's expected error.
pub const STACK_HEADS: usize = 2;
/// A logit for each square when the board is given, and another when it is free. These heads read
/// only the first layer.
pub const POLICY_HEADS: usize = 2 * Square::COUNT;
/// A stack's outputs are the `tanh` of this much of its heads, which gives those finer weights.
pub const HEAD_GAIN: f32 = 0.25;
/// The doubt is `MIDDLE_DOUBT + DOUBT_REACH * output`.
pub const MIDDLE_DOUBT: f32 = 0.54;
pub const DOUBT_REACH: f32 = 0.46;

/// Weights of the integer layers are multiples of `1 / 2^LAYER_SHIFT`.
pub const LAYER_SHIFT: u32 = 6;

/// The sizes in which networks differ. `widths` says which of them run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The width of the encoder's inner layer.
    pub encoder: usize,
    /// The numbers in which the encoder sums up a small board.
    pub code: usize,
    /// The first layer's sums for one image. Their first half is multiplied by their second.
    pub image: usize,
    /// The width of the second and the third layer.
    pub hidden: usize,
    /// The parts of a game that have stacks of their own.
    pub phases: usize,
}

impl Shape {
    /// The first layer's outputs.
    pub fn first_width(self) -> usize {
        IMAGES * self.image / 2
    }

    /// The outputs of all three layers, which a stack's heads read.
    pub fn features(self) -> usize {
        self.first_width() + 2 * self.hidden
    }

    /// A stack is a set of weights for the layers after the first. A position uses one of them.
    pub fn stacks(self) -> usize {
        SITUATIONS * self.phases
    }

    #[inline]
    pub fn stack_of(self, position: &Position, stance: Stance) -> usize {
        let phase = (position.ply() * self.phases / PHASED_PLIES).min(self.phases - 1);
        SITUATIONS * phase + stance.situation
    }
}
