//! The legal moves of a position, without a heap allocation.

use std::fmt;
use std::ops::Deref;

use super::{Grid, Square};

/// A board's moves are written as one vector of this many, of which only the legal ones count.
const STRIDE: usize = 16;

/// The spots of each grid, in rising order.
static SPOTS: [[u8; STRIDE]; Grid::COUNT] = {
    let mut table = [[0; STRIDE]; Grid::COUNT];
    let mut bits = 0;
    while bits < Grid::COUNT {
        let (mut rest, mut count) = (bits, 0);
        while rest != 0 {
            table[bits][count] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            count += 1;
        }
        bits += 1;
    }
    table
};

/// A list of moves, by board and then by cell. It dereferences to a slice.
#[derive(Clone)]
pub struct MoveList {
    squares: [Square; 8 * 9 + STRIDE],
    len: usize,
}

impl MoveList {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { squares: [Square::from_index(0); _], len: 0 }
    }

    #[inline]
    pub(crate) fn add_board(&mut self, board: usize, cells: Grid) {
        let squares = SPOTS[cells.index()].map(|cell| Square::new(board, cell.into()));
        self.squares[self.len..][..STRIDE].copy_from_slice(&squares);
        self.len += cells.len();
    }
}

impl Deref for MoveList {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.squares[..self.len]
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
