//! All that a training run must remember besides its games.

use std::path::Path;

use anyhow::{ensure, Result};

use super::optimiser::Optimiser;
use crate::container::{Content, Format};
use crate::game::Rules;
use crate::network::{Layout, Shape};

/// The body is the shape, three 64-bit counts (generations, positions and steps), then the
/// optimiser's weights, average, momentum and variance as 32-bit floats. Version 1 has no shape.
const FORMAT: Format =
    Format { name: "checkpoint", signature: *b"9FOLDCKP", versions: 1..=2, most_mebibytes: 256 };
const COUNT_BYTES: usize = 3 * 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    pub rules: Rules,
    /// How many rounds of self-play and fitting are done, and how many positions they made.
    pub generations: u64,
    pub positions: u64,
    pub optimiser: Optimiser,
}

impl Checkpoint {
    pub fn read(path: &Path) -> Result<Self> {
        FORMAT.read(path, |Content { version, rules, body }| {
            let (shape, body) =
                if version == 1 { (Shape::FIRST, body) } else { Shape::split_from(body)? };
            let count = Layout::of(shape).weight_count();
            let size = COUNT_BYTES + 4 * count * size_of::<f32>();
            ensure!(body.len() == size, "the checkpoint has the wrong size for its shape");
            let (counts, floats) = body.split_at(COUNT_BYTES);
            let [generations, positions, steps] =
                std::array::from_fn(|index| u64::from_le_bytes(counts.as_chunks().0[index]));
            let [weights, average, momentum, variance] = std::array::from_fn(|index| {
                let floats = &floats.as_chunks().0[index * count..][..count];
                floats.iter().copied().map(f32::from_le_bytes).collect()
            });
            let optimiser = Optimiser { shape, weights, average, momentum, variance, steps };
            Ok(Self { rules, generations, positions, optimiser })
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Optimiser { shape, weights, average, momentum, variance, steps } = &self.optimiser;
        let mut body = shape.to_bytes();
        body.extend([self.generations, self.positions, *steps].map(u64::to_le_bytes).concat());
        let floats = [weights, average, momentum, variance].into_iter().flatten();
        body.extend(floats.flat_map(|float| float.to_le_bytes()));
        FORMAT.seal(self.rules, &body)
    }
}
