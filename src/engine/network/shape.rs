//! The sizes of a network: those that all share, and those that its file gives.

use std::fmt;

use anyhow::{ensure, Result};

use super::pattern::Patterns;
use super::stance::SITUATIONS;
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

/// The sizes in which networks differ. `checked` says which of them run.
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
    /// The shape of a file of version 2, which does not state one.
    pub const FIRST: Self = Self { encoder: 96, code: 32, image: 64, hidden: 64, phases: 1 };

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
    pub fn phase_of(self, position: &Position) -> usize {
        (position.ply() * self.phases / PHASED_PLIES).min(self.phases - 1)
    }

    /// The memory that the first layer's table takes, which is nearly all that a network does.
    pub fn table_bytes(self) -> u64 {
        let patterns = Patterns::get();
        let rows = patterns.orbit_count() * IMAGES * self.image * size_of::<i16>();
        (rows + patterns.count() * self.code * size_of::<f32>()) as u64
    }

    /// Refuses a shape that there is no code for.
    pub fn checked(self) -> Result<Self> {
        let fits =
            |size: usize, step, most| size.is_multiple_of(step) && (1..=most).contains(&size);
        ensure!(
            fits(self.encoder, 32, 512)
                && fits(self.code, 32, 512)
                && fits(self.image, 64, 256)
                && fits(self.hidden, 32, 128)
                && fits(self.phases, 1, 10),
            "the shape {self} does not run: encoder and code must be multiples of 32 up to 512, \
             image 64, 128, 192 or 256, hidden 32, 64, 96 or 128, and phases 1 to 10"
        );
        Ok(self)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { encoder, code, image, hidden, phases } = self;
        write!(f, "encoder={encoder},code={code},image={image},hidden={hidden},phases={phases}")
    }
}
