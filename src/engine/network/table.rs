//! The first layer as a table: the encoder and a board's matrix, worked out once per pattern.

use super::aligned::Aligned;
use super::layout::Layout;
use super::once_chunks::OnceChunks;
use super::pattern::{Entry, Patterns};
use super::shape::{Shape, FIRST_BIAS, IMAGES};
use super::stance::Stance;
use crate::engine::hints::prefetch;
use crate::game::Position;

/// 1.0 in a row. Its square, shifted right by 15 bits, is the largest activation.
pub const ROW_ONE: i16 = 2040;

pub type Row<const IMAGE: usize> = Aligned<[i16; IMAGE]>;

/// The rows of one orbit lie together, as a position always needs all of them.
type OrbitRows<const IMAGE: usize> = [Row<IMAGE>; IMAGES];

/// What one board adds to the first layer's sums.
#[derive(Clone, Copy)]
pub struct BoardRows<'a, const IMAGE: usize> {
    rows: &'a OrbitRows<IMAGE>,
    images: [u8; IMAGES],
}

impl<'a, const IMAGE: usize> BoardRows<'a, IMAGE> {
    fn new(rows: &'a OrbitRows<IMAGE>, entry: Entry) -> Self {
        Self { rows, images: *entry.images() }
    }

    #[inline]
    pub fn row(&self, image: usize) -> &'a Row<IMAGE> {
        &self.rows[usize::from(self.images[image]) % IMAGES]
    }
}

/// Until `fill`, rows are computed when first needed, so that a search can start at once. All
/// of its memory is reserved when it is made.
pub struct RowTable<const IMAGE: usize> {
    shape: Shape,
    patterns: &'static Patterns,
    encoder_in: Vec<f32>,
    encoder_out: Vec<f32>,
    slot_matrices: Vec<f32>,
    /// By pattern.
    codes: OnceChunks<f32>,
    orbits: OnceChunks<OrbitRows<IMAGE>>,
}

impl<const IMAGE: usize> RowTable<IMAGE> {
    pub fn new(layout: &Layout, bytes: &[i8]) -> Self {
        let (patterns, weights) = (Patterns::get(), layout.floats_of(bytes));
        Self {
            shape: layout.shape,
            patterns,
            encoder_in: weights[layout.encoder_in.range()].to_vec(),
            encoder_out: weights[layout.encoder_out.range()].to_vec(),
            slot_matrices: layout.slot_matrices(&weights),
            codes: OnceChunks::new(patterns.count(), layout.shape.code),
            orbits: OnceChunks::new(patterns.orbit_count(), 1),
        }
    }

    /// Computes every row now.
    pub fn fill(&self) {
        self.orbits.fill(|orbit| [self.compute_orbit(orbit)]);
    }

    #[inline(always)]
    pub fn rows(&self, position: &Position, stance: Stance) -> [BoardRows<'_, IMAGE>; 9] {
        let Some(orbits) = self.orbits.all() else { return self.demand(position, stance) };
        // Unlike `from_fn`, a loop is sure to be inlined.
        let mut boards = [BoardRows { rows: &orbits[0], images: [0; IMAGES] }; 9];
        for (board, rows) in boards.iter_mut().enumerate() {
            let entry = self.patterns.entry(position, stance, board);
            *rows = BoardRows::new(&orbits[entry.orbit()], entry);
        }
        // The board just played in and the next are the likeliest to show a pattern not seen lately.
        if let Some(square) = position.last_move() {
            for board in [square.board(), square.cell()] {
                prefetch(boards[board].rows, size_of::<OrbitRows<IMAGE>>());
            }
        }
        boards
    }

    /// As `rows`, of a table that is not yet full.
    #[inline(never)]
    fn demand(&self, position: &Position, stance: Stance) -> [BoardRows<'_, IMAGE>; 9] {
        std::array::from_fn(|board| {
            let entry = self.patterns.entry(position, stance, board);
            let orbit = self.orbits.get(entry.orbit(), || [self.compute_orbit(entry.orbit())]);
            BoardRows::new(&orbit[0], entry)
        })
    }

    #[cold]
    fn compute_orbit(&self, orbit: usize) -> OrbitRows<IMAGE> {
        std::array::from_fn(|image| {
            let (slot, pattern) = self.patterns.image(orbit, image);
            self.compute_row(slot, self.codes.get(pattern, || self.compute_code(pattern)))
        })
    }

    fn compute_code(&self, pattern: usize) -> Vec<f32> {
        let (mut units, mut code) = (vec![0.0; self.shape.encoder], vec![0.0; self.shape.code]);
        times(&self.patterns.facts(pattern), &self.encoder_in, &mut units);
        for unit in &mut units {
            *unit = unit.max(0.0);
        }
        times(&units, &self.encoder_out, &mut code);
        code
    }

    fn compute_row(&self, slot: usize, code: &[f32]) -> Row<IMAGE> {
        let mut sums = [0.0; IMAGE];
        times(code, &self.slot_matrices[slot * code.len() * IMAGE..], &mut sums);
        Aligned(sums.map(|sum| round((sum + FIRST_BIAS / 9.0) * f32::from(ROW_ONE))))
    }
}

/// A vector times a matrix, summed in a fixed order so that every CPU gets the same bits.
fn times(vector: &[f32], matrix: &[f32], product: &mut [f32]) {
    /// So many sums stay in registers. Every width is a multiple of it.
    const BLOCK: usize = 32;
    let blocks = product.len() / BLOCK;
    for (block, result) in product.as_chunks_mut().0.iter_mut().enumerate() {
        let mut sums = [0.0; BLOCK];
        for (&factor, row) in vector.iter().zip(matrix.as_chunks::<BLOCK>().0.chunks_exact(blocks))
        {
            if factor != 0.0 {
                let weights = &row[block];
                // Unlike `zip`, an index needs no inlining, which a debug build may leave out.
                for lane in 0..BLOCK {
                    sums[lane] += factor * weights[lane];
                }
            }
        }
        *result = sums;
    }
}

/// Rounds by an addition that leaves the whole number in the low bits. Unlike `f32::round`, that
/// is vector code on baseline x86-64.
fn round(number: f32) -> i16 {
    const ONE_AND_A_HALF_TIMES_2_TO_THE_23: f32 = 12_582_912.0;
    (number + ONE_AND_A_HALF_TIMES_2_TO_THE_23).to_bits() as i16
}
