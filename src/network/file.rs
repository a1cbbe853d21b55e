//! Networks on disk.

use std::path::Path;

use anyhow::{ensure, Result};

use super::shape::{
    CODE_WIDTH, ENCODER_WIDTH, FACTS, HIDDEN_WIDTH, IMAGE_WIDTH, STACKS, WEIGHT_COUNT,
};
use crate::container::Format;
use crate::game::Rules;

/// The body is the shape, a byte for each width and one for the stacks, and then the weights.
const FORMAT: Format =
    Format { name: "network", signature: *b"9FOLDNET", version: 2, most_mebibytes: 16 };
const SHAPE: [u8; 6] = [
    FACTS as u8,
    ENCODER_WIDTH as u8,
    CODE_WIDTH as u8,
    IMAGE_WIDTH as u8,
    HIDDEN_WIDTH as u8,
    STACKS as u8,
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkFile {
    /// What it was trained for.
    pub rules: Rules,
    pub weights: Vec<i8>,
}

impl NetworkFile {
    pub fn read(path: &Path) -> Result<Self> {
        FORMAT.read(path, Self::parse)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (rules, body) = FORMAT.open(bytes)?;
        Self::parse(rules, body)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let weights = self.weights.iter().map(|&weight| weight as u8);
        FORMAT.write(path, self.rules, &SHAPE.into_iter().chain(weights).collect::<Vec<_>>())
    }

    fn parse(rules: Rules, body: &[u8]) -> Result<Self> {
        let (shape, weights) = body.split_at(SHAPE.len().min(body.len()));
        ensure!(
            shape == SHAPE && weights.len() == WEIGHT_COUNT,
            "the network has the shape {shape:?} with {} weights; this program runs {SHAPE:?} with \
             {WEIGHT_COUNT}",
            weights.len()
        );
        Ok(Self { rules, weights: weights.iter().map(|&byte| byte as i8).collect() })
    }
}
