//! The first layer as a table: the encoder and a board's matrix, worked out once per pattern.

use std::sync::OnceLock;

use super::aligned::Aligned;
use super::pattern::{Entry, Patterns};
use super::shape::{
    slot_matrices, CODE_WIDTH, ENCODER_IN, ENCODER_OUT, ENCODER_WIDTH, FIRST_BIAS, IMAGES,
    IMAGE_WIDTH,
};
use super::stance::Stance;
use crate::game::Position;
use crate::hints::{ask_for_huge_pages, prefetch};

/// 1.0 in a row. Its square, shifted right by 15 bits, is the largest activation.
pub const ROW_ONE: i16 = 2040;

pub type Row = Aligned<[i16; IMAGE_WIDTH]>;

/// The rows of one orbit lie together, as a position always needs all of them.
type OrbitRows = [Row; IMAGES];

/// What one board adds to the first layer's sums.
#[derive(Clone, Copy)]
pub struct BoardRows<'a> {
    rows: &'a OrbitRows,
    images: [u8; IMAGES],
}

impl<'a> BoardRows<'a> {
    fn new(rows: &'a OrbitRows, entry: Entry) -> Self {
        Self { rows, images: *entry.images() }
    }

    #[inline]
    pub fn row(&self, image: usize) -> &'a Row {
        &self.rows[usize::from(self.images[image]) % IMAGES]
    }
}

/// Until `fill`, rows are computed when first needed, so that a search can start at once.
pub struct Table {
    patterns: &'static Patterns,
    encoder_in: Vec<f32>,
    encoder_out: Vec<f32>,
    slot_matrices: Vec<f32>,
    codes: Vec<OnceLock<Box<[f32; CODE_WIDTH]>>>,
    on_demand: Vec<OnceLock<Box<OrbitRows>>>,
    /// Every orbit in one array, which is quicker to reach and can lie on huge pages.
    complete: OnceLock<Vec<OrbitRows>>,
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
            on_demand: vec![OnceLock::new(); patterns.orbit_count()],
            complete: OnceLock::new(),
        }
    }

    /// Computes every row now.
    pub fn fill(&self) {
        self.complete.get_or_init(|| {
            let count = self.patterns.orbit_count();
            let mut orbits = Vec::with_capacity(count);
            ask_for_huge_pages(orbits.spare_capacity_mut());
            orbits.extend((0..count).map(|orbit| self.compute_orbit(orbit)));
            orbits
        });
    }

    #[inline]
    pub fn rows(&self, position: &Position, stance: Stance) -> [BoardRows<'_>; 9] {
        let entries = self.patterns.entries(position, stance);
        let boards = match self.complete.get() {
            Some(orbits) => entries.map(|entry| BoardRows::new(&orbits[entry.orbit()], entry)),
            None => entries.map(|entry| BoardRows::new(self.demand(entry.orbit()), entry)),
        };
        // The board just played in and the next are the likeliest to show a pattern not seen lately.
        if let Some(square) = position.last_move() {
            for board in [square.board(), square.cell()] {
                prefetch(boards[board].rows, size_of::<OrbitRows>());
            }
        }
        boards
    }

    fn demand(&self, orbit: usize) -> &OrbitRows {
        self.on_demand[orbit].get_or_init(|| Box::new(self.compute_orbit(orbit)))
    }

    #[cold]
    fn compute_orbit(&self, orbit: usize) -> OrbitRows {
        std::array::from_fn(|image| self.compute_row(orbit, image))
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
