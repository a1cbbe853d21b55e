//! The first layer as a table: the encoder and a board's matrix, worked out once per pattern.

use std::sync::OnceLock;

use super::aligned::Aligned;
use super::pattern::{Entry, Patterns};
use super::shape::{
    slot_matrices, CODE_WIDTH, ENCODER_IN, ENCODER_OUT, ENCODER_WIDTH, FIRST_BIAS, IMAGES,
    IMAGE_WIDTH,
};
use crate::game::Position;

/// 1.0 in a row. Its square, shifted right by 15 bits, is the largest activation.
pub const ROW_ONE: i16 = 2040;

pub type Row = Aligned<[i16; IMAGE_WIDTH]>;

/// The rows of one orbit lie together, as a position always needs all of them.
type OrbitRows = [Row; IMAGES];

/// What one board adds to the first layer's sums.
#[derive(Clone, Copy)]
pub struct BoardRows<'a> {
    rows: &'a OrbitRows,
    images: &'static [u8; IMAGES],
}

impl<'a> BoardRows<'a> {
    #[inline]
    pub fn row(self, image: usize) -> &'a Row {
        &self.rows[usize::from(self.images[image]) % IMAGES]
    }
}

/// Rows are computed when first needed, so that a search can start at once.
pub struct Table {
    patterns: &'static Patterns,
    encoder_in: Vec<f32>,
    encoder_out: Vec<f32>,
    slot_matrices: Vec<f32>,
    codes: Vec<OnceLock<Box<[f32; CODE_WIDTH]>>>,
    orbits: Vec<OnceLock<Box<OrbitRows>>>,
}

impl Table {
    pub fn new(weights: &[f32]) -> Self {
        let patterns = Patterns::get();
        Self {
            patterns,
            encoder_in: weights[ENCODER_IN.range()].to_vec(),
            encoder_out: weights[ENCODER_OUT.range()].to_vec(),
            slot_matrices: slot_matrices(weights),
            codes: vec![OnceLock::new(); patterns.count()],
            orbits: vec![OnceLock::new(); patterns.orbit_count()],
        }
    }

    /// Computes every row now.
    pub fn fill(&self) {
        for orbit in 0..self.orbits.len() {
            self.orbit_rows(orbit);
        }
    }

    #[inline]
    pub fn rows(&self, position: &Position) -> [BoardRows<'_>; 9] {
        let rows = |entry: Entry| BoardRows {
            rows: self.orbit_rows(entry.orbit()),
            images: entry.images(),
        };
        self.patterns.entries(position).map(rows)
    }

    #[inline]
    fn orbit_rows(&self, orbit: usize) -> &OrbitRows {
        let compute = || Box::new(std::array::from_fn(|image| self.compute_row(orbit, image)));
        self.orbits[orbit].get_or_init(compute)
    }

    fn compute_row(&self, orbit: usize, image: usize) -> Row {
        let (slot, pattern) = self.patterns.image(orbit, image);
        let code = self.codes[pattern].get_or_init(|| {
            let hidden = times::<ENCODER_WIDTH>(&self.patterns.facts(pattern), &self.encoder_in);
            Box::new(times(&hidden.map(|unit| unit.max(0.0)), &self.encoder_out))
        });
        let sums = times(&**code, &self.slot_matrices[slot * CODE_WIDTH * IMAGE_WIDTH..]);
        Aligned(sums.map(|sum| round((sum + FIRST_BIAS / 9.0) * f32::from(ROW_ONE))))
    }
}

/// A vector times a matrix, summed in a fixed order so that every CPU gets the same bits.
fn times<const WIDTH: usize>(vector: &[f32], matrix: &[f32]) -> [f32; WIDTH] {
    let mut sums = [0.0; WIDTH];
    for (&factor, row) in vector.iter().zip(matrix.as_chunks::<WIDTH>().0) {
        if factor != 0.0 {
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum += factor * weight;
            }
        }
    }
    sums
}

/// Rounds by an addition that leaves the whole number in the low bits. Unlike `f32::round`, that
/// is vector code on baseline x86-64.
fn round(number: f32) -> i16 {
    const ONE_AND_A_HALF_TIMES_2_TO_THE_23: f32 = 12_582_912.0;
    (number + ONE_AND_A_HALF_TIMES_2_TO_THE_23).to_bits() as i16
}
