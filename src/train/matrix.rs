//! Arithmetic on slices of floats, and buffers that vector code reads quickly.
//!
//! The matrices are so narrow that a general library spends as long packing them as multiplying:
//! this plain loop is faster.
#![allow(clippy::inline_always, reason = "a helper gets its caller's instructions by inlining")]

use std::ops::{Deref, DerefMut, Range};

use multiversion::multiversion;

use crate::engine::hints::{ask_for_huge_pages, CACHE_LINE};

/// A product is summed in registers, in tiles of this size. Every width is a multiple of it.
const TILE_ROWS: usize = 4;
const TILE_COLUMNS: usize = 32;
/// So many terms of each sum are taken at a time, which keeps the right factor in the cache.
const DEPTH: usize = 96;

type Lanes = [f32; TILE_COLUMNS];

/// A view of some columns of a matrix that is stored row by row.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    numbers: &'a [f32],
    width: usize,
    first: usize,
    columns: usize,
    is_transposed: bool,
}

impl<'a> Matrix<'a> {
    pub fn new(numbers: &'a [f32], columns: usize) -> Self {
        Self::within(numbers, columns, 0, columns)
    }

    /// Some columns of a matrix that is `width` wide.
    pub fn within(numbers: &'a [f32], width: usize, first: usize, columns: usize) -> Self {
        Self { numbers, width, first, columns, is_transposed: false }
    }

    /// Only a left factor can be such a view; a right one needs `transposed_copy`.
    pub fn transposed(self) -> Self {
        Self { is_transposed: true, ..self }
    }

    pub fn transposed_copy(self) -> Vec<f32> {
        let column = |at| self.numbers.chunks_exact(self.width).map(move |row| row[at]);
        (self.first..self.first + self.columns).flat_map(column).collect()
    }

    /// Writes `self * other` over the start of each row of `product`, whose rows are `width` apart.
    pub fn times_into(self, other: Self, product: &mut [f32], width: usize) {
        multiply(self, other, false, product, width);
    }

    /// As `times_into`, but adds to what is there.
    pub fn times_onto(self, other: Self, product: &mut [f32], width: usize) {
        multiply(self, other, true, product, width);
    }

    fn stored_rows(self) -> usize {
        self.numbers.len() / self.width
    }

    /// `N` columns from `column` on, of each of these rows.
    #[inline]
    fn strip<const N: usize>(
        self,
        rows: Range<usize>,
        column: usize,
    ) -> impl Iterator<Item = [f32; N]> + 'a {
        let start = self.first + column;
        assert!(start < self.width && N <= self.width - start);
        let rows =
            self.numbers[rows.start * self.width..rows.end * self.width].chunks_exact(self.width);
        rows.map(move |row| *row[start..].first_chunk().expect("asserted"))
    }

    #[inline]
    fn row(self, row: usize, columns: Range<usize>) -> impl Iterator<Item = f32> + 'a {
        self.numbers[row * self.width + self.first..][columns].iter().copied()
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn multiply(left: Matrix, right: Matrix, adds: bool, product: &mut [f32], width: usize) {
    let rows = if left.is_transposed { left.columns } else { left.stored_rows() };
    assert!(!right.is_transposed);
    for first_term in (0..right.stored_rows()).step_by(DEPTH) {
        let terms = first_term..right.stored_rows().min(first_term + DEPTH);
        for top in (0..rows).step_by(TILE_ROWS) {
            // A tile that hangs over the edge computes the last row several times.
            let tile_rows = [0, 1, 2, 3].map(|row| (top + row).min(rows - 1));
            for column in (0..right.columns).step_by(TILE_COLUMNS) {
                let starts = tile_rows.map(|row| row * width + column);
                let mut tile = [[0.0; TILE_COLUMNS]; TILE_ROWS];
                if adds || first_term > 0 {
                    for (sums, start) in tile.iter_mut().zip(starts) {
                        sums.copy_from_slice(&product[start..][..TILE_COLUMNS]);
                    }
                }
                let across = right.strip(terms.clone(), column);
                let tile = if left.is_transposed {
                    add_products(tile, left.strip(terms.clone(), top), across)
                } else {
                    let [a, b, c, d] = tile_rows.map(|row| left.row(row, terms.clone()));
                    let down = a.zip(b).zip(c).zip(d).map(|(((a, b), c), d)| [a, b, c, d]);
                    add_products(tile, down, across)
                };
                for (sums, start) in tile.iter().zip(starts) {
                    product[start..][..TILE_COLUMNS].copy_from_slice(sums);
                }
            }
        }
    }
}

#[inline(always)]
fn add_products(
    tile: [Lanes; TILE_ROWS],
    down: impl Iterator<Item = [f32; TILE_ROWS]>,
    across: impl Iterator<Item = Lanes>,
) -> [Lanes; TILE_ROWS] {
    // Four variables stay in registers, where an array would not.
    let [mut a, mut b, mut c, mut d] = tile;
    for (down, across) in down.zip(across) {
        a = plus(a, down[0], across);
        b = plus(b, down[1], across);
        c = plus(c, down[2], across);
        d = plus(d, down[3], across);
    }
    [a, b, c, d]
}

#[inline(always)]
fn plus(mut sums: Lanes, factor: f32, terms: Lanes) -> Lanes {
    for lane in 0..TILE_COLUMNS {
        sums[lane] += factor * terms[lane];
    }
    sums
}

/// `sums += factor * terms`
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// The length must be a multiple of 32. Separate sums let the compiler use vectors.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; 32];
    for (left, right) in left.as_chunks::<32>().0.iter().zip(right.as_chunks::<32>().0) {
        for lane in 0..32 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    // Without this the compiler shapes the loop for the sum that follows, in pairs.
    let mut sums = std::hint::black_box(sums);
    for half in [16, 8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[half + lane];
        }
    }
    sums[0]
}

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
