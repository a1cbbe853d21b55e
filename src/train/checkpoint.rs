//! All that a training run must remember besides its games and its best network.

use std::array::from_fn;
use std::path::Path;

use anyhow::{ensure, Result};

use super::optimiser::Optimiser;
use super::start::TRAINED_EXPERIENCE;
use crate::engine::network::{Layout, Shape};
use crate::game::Rules;
use crate::support::container::{Content, Format};

/// The body is the shape, five 64-bit counts, and the optimiser's four lists of 32-bit floats.
/// Version 1 has no shape, and only the first three counts.
const FORMAT: Format =
    Format { name: "checkpoint", signature: *b"9FOLDCKP", versions: 1..=2, most_mebibytes: 256 };

#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    pub rules: Rules,
    /// How many rounds of self-play and fitting are done, and how many positions they made.
    pub generations: u64,
    pub positions: u64,
    /// How many positions the network is taken to have learnt from, in this run and before it.
    pub experience: u64,
    /// What `positions` was at the last match.
    pub positions_at_match: u64,
    pub optimiser: Optimiser,
}

impl Checkpoint {
    pub fn read(path: &Path) -> Result<Self> {
        FORMAT.read(path, Self::parse)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Optimiser { shape, weights, average, momentum, variance, steps } = &self.optimiser;
        let counts =
            [self.generations, self.positions, *steps, self.experience, self.positions_at_match];
        let mut body = shape.to_bytes();
        body.extend(counts.map(u64::to_le_bytes).concat());
        let floats = [weights, average, momentum, variance].into_iter().flatten();
        body.extend(floats.flat_map(|float| float.to_le_bytes()));
        FORMAT.seal(self.rules, &body)
    }

    fn parse(Content { version, rules, body }: Content) -> Result<Self> {
        let ((shape, body), counts) =
            if version == 1 { ((Shape::FIRST, body), 3) } else { (Shape::split_from(body)?, 5) };
        let (count_bytes, length) = (counts * size_of::<u64>(), Layout::of(shape).weight_count());
        let size = count_bytes + 4 * length * size_of::<f32>();
        ensure!(body.len() == size, "the checkpoint has the wrong size for its shape");

        let (counts, floats) = body.split_at(count_bytes);
        let count = |index: usize| counts.as_chunks().0.get(index).copied().map(u64::from_le_bytes);
        let [generations, positions, steps] = from_fn(|index| count(index).unwrap_or(0));
        let [weights, average, momentum, variance] = from_fn(|index| {
            let floats = &floats.as_chunks().0[index * length..][..length];
            floats.iter().copied().map(f32::from_le_bytes).collect()
        });
        let optimiser = Optimiser { shape, weights, average, momentum, variance, steps };
        ensure!(optimiser.is_finite(), "the checkpoint holds NaNs, left by too high a --rate");
        Ok(Self {
            rules,
            generations,
            positions,
            // Version 1 does not say whether the run began with a trained network.
            experience: count(3).unwrap_or(TRAINED_EXPERIENCE),
            positions_at_match: count(4).unwrap_or(positions),
            optimiser,
        })
    }
}
