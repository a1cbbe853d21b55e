//! Buffers that vector code reads quickly.

use std::ops::{Deref, DerefMut, Range};

use crate::engine::hints::{ask_for_huge_pages, CACHE_LINE};

/// Floats that start on a cache line, so that no vector straddles two.
#[derive(Default)]
pub struct Floats {
    padded: Vec<f32>,
    range: Range<usize>,
}

impl Floats {
    pub fn zeros(len: usize) -> Self {
        let mut padded = vec![0.0; len + CACHE_LINE / size_of::<f32>()];
        ask_for_huge_pages(&mut padded);
        let start = padded.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
        Self { padded, range: start..start + len }
    }
}

impl Deref for Floats {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.padded[self.range.clone()]
    }
}

impl DerefMut for Floats {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.range.clone()]
    }
}
