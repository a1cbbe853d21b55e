//! Which shapes run, and the code that runs each.

use std::fmt;

use anyhow::{ensure, Result};

use super::evaluator::Network;
use super::layout::Weights;
use super::pattern::Patterns;
use super::shape::{Shape, IMAGES};

impl Shape {
    /// The shape of a file of version 2, which does not state one.
    pub const FIRST: Self = Self { encoder: 96, code: 32, image: 64, hidden: 64, phases: 1 };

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

impl Network {
    /// Picks the code that was compiled for the weights' shape, which must have been `checked`.
    pub fn new(weights: &Weights) -> Self {
        match weights.shape.image {
            64 => Self::with_image::<64>(weights),
            128 => Self::with_image::<128>(weights),
            192 => Self::with_image::<192>(weights),
            _ => Self::with_image::<256>(weights),
        }
    }

    fn with_image<const IMAGE: usize>(weights: &Weights) -> Self {
        match weights.shape.hidden {
            32 => Self::with_widths::<IMAGE, 32>(weights),
            64 => Self::with_widths::<IMAGE, 64>(weights),
            96 => Self::with_widths::<IMAGE, 96>(weights),
            _ => Self::with_widths::<IMAGE, 128>(weights),
        }
    }
}
