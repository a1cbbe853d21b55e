//! Networks on disk.

use std::path::Path;

use anyhow::{ensure, Context, Result};

use super::layout::{Layout, Weights};
use super::shape::{Shape, FACTS};
use super::stance::SITUATIONS;
use crate::game::Rules;
use crate::support::container::{Content, Format};

/// The body is the shape and then the weights. Version 2 has one byte for each size of the shape.
const FORMAT: Format =
    Format { name: "network", signature: *b"9FOLDNET", versions: 2..=3, most_mebibytes: 16 };
const SIZES: usize = 6;
const CUT_SHORT: &str = "the file ends before its shape does";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkFile {
    /// What it was trained for.
    pub rules: Rules,
    pub weights: Weights,
}

impl NetworkFile {
    pub fn read(path: &Path) -> Result<Self> {
        FORMAT.read(path, Self::parse)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::parse(FORMAT.open(bytes)?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(self.rules, &self.weights.to_bytes())
    }

    pub fn parse(Content { version, rules, body }: Content) -> Result<Self> {
        let (shape, bytes) = if version == 2 {
            let (sizes, bytes) = body.split_first_chunk().context(CUT_SHORT)?;
            (Shape::from_sizes(sizes.map(usize::from))?, bytes)
        } else {
            Shape::split_from(body)?
        };
        let (found, needed) = (bytes.len(), Layout::of(shape).weight_count());
        ensure!(found == needed, "the network has {found} weights, and its shape needs {needed}");
        let bytes = bytes.iter().map(|&byte| byte as i8).collect();
        Ok(Self { rules, weights: Weights { shape, bytes } })
    }
}

impl Weights {
    /// The body of a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = self.shape.to_bytes();
        body.extend(self.bytes.iter().map(|&weight| weight as u8));
        body
    }
}

impl Shape {
    /// The shape as files hold it.
    pub fn to_bytes(self) -> Vec<u8> {
        let sizes = [FACTS, self.encoder, self.code, self.image, self.hidden, self.stacks()];
        sizes.map(|size| (size as u16).to_le_bytes()).concat()
    }

    /// The shape that `bytes` start with, and the bytes after it.
    pub fn split_from(bytes: &[u8]) -> Result<(Self, &[u8])> {
        let (sizes, rest) = bytes.split_at_checked(SIZES * size_of::<u16>()).context(CUT_SHORT)?;
        let size = |index: usize| u16::from_le_bytes(sizes.as_chunks().0[index]).into();
        Ok((Self::from_sizes(std::array::from_fn(size))?, rest))
    }

    fn from_sizes([facts, encoder, code, image, hidden, stacks]: [usize; SIZES]) -> Result<Self> {
        ensure!(
            facts == FACTS && stacks.is_multiple_of(SITUATIONS),
            "the shape has {facts} facts and {stacks} stacks; this program runs {FACTS} facts, and \
             {SITUATIONS} stacks for each phase"
        );
        Self { encoder, code, image, hidden, phases: stacks / SITUATIONS }.checked()
    }
}
