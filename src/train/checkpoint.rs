//! All that a training run must remember besides its games.

use std::path::Path;

use anyhow::{ensure, Result};

use super::optimiser::Optimiser;
use crate::container::Format;
use crate::game::Rules;
use crate::network::shape::WEIGHT_COUNT;

/// The body is three 64-bit counts (generations, positions and steps), then the optimiser's
/// weights, average, momentum and variance as 32-bit floats.
const FORMAT: Format =
    Format { name: "checkpoint", signature: *b"9FOLDCKP", version: 1, most_mebibytes: 64 };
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
        FORMAT.read(path, |rules, body| {
            let size = COUNT_BYTES + 4 * WEIGHT_COUNT * size_of::<f32>();
            ensure!(body.len() == size, "the checkpoint is of a network with another shape");
            let (counts, floats) = body.split_at(COUNT_BYTES);
            let [generations, positions, steps] =
                std::array::from_fn(|index| u64::from_le_bytes(counts.as_chunks().0[index]));
            let [weights, average, momentum, variance] = std::array::from_fn(|index| {
                let floats = &floats.as_chunks().0[index * WEIGHT_COUNT..][..WEIGHT_COUNT];
                floats.iter().copied().map(f32::from_le_bytes).collect()
            });
            let optimiser = Optimiser { weights, average, momentum, variance, steps };
            Ok(Self { rules, generations, positions, optimiser })
        })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let Optimiser { weights, average, momentum, variance, steps } = &self.optimiser;
        let mut body = [self.generations, self.positions, *steps].map(u64::to_le_bytes).concat();
        let floats = [weights, average, momentum, variance].into_iter().flatten();
        body.extend(floats.flat_map(|float| float.to_le_bytes()));
        FORMAT.write(path, self.rules, &body)
    }
}
