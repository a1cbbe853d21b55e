//! Tables of bytes for NEON's look-ups. A set of a grid's eight lines is one byte.
//!
//! Every table begins with zero, so that a 16-bit lane's empty high byte stays empty.

use crate::game::Grid;

/// By some spots of a grid, the lines that have at least one of them, and at least two.
pub struct LinesOn<const N: usize> {
    pub one: [u8; N],
    pub two: [u8; N],
}

/// By spots 0 to 3.
pub const ON_LOW_SPOTS: LinesOn<16> = lines_on(0);
/// By spots 4 to 8.
pub const ON_HIGH_SPOTS: LinesOn<32> = lines_on(4);
pub const THROUGH_LAST_SPOT: u16 = lines_with(1, 1 << 8) as u16;

/// By lines 0 to 3 and by lines 4 to 7, their spots apart from the last.
pub const SPOTS_OF_LINES: [[u8; 16]; 2] = {
    let mut tables = [[0; 16]; 2];
    let mut index = 0;
    while index < 16 * Grid::LINES.len() {
        let (set, line) = (index % 16, index / 16);
        if set >> (line % 4) & 1 == 1 {
            tables[line / 4][set] |= Grid::LINES[line].bits() as u8;
        }
        index += 1;
    }
    tables
};

/// By four spots with a rank above them, the spot that has so many others below it, if any.
pub const NTH_OF_FOUR: [u8; 64] = {
    let mut table = [0; 64];
    let mut index = 0;
    while index < table.len() {
        let (mut spots, mut rank) = (index as u8 % 16, index / 16);
        while rank > 0 {
            spots &= spots.wrapping_sub(1);
            rank -= 1;
        }
        table[index] = spots & spots.wrapping_neg();
        index += 1;
    }
    table
};

const fn lines_on<const N: usize>(first_spot: u32) -> LinesOn<N> {
    let mut tables = LinesOn { one: [0; N], two: [0; N] };
    let mut index = 0;
    while index < N {
        let spots = (index as u16) << first_spot;
        (tables.one[index], tables.two[index]) = (lines_with(1, spots), lines_with(2, spots));
        index += 1;
    }
    tables
}

const fn lines_with(at_least: u32, spots: u16) -> u8 {
    let (mut lines, mut line) = (0, 0);
    while line < Grid::LINES.len() {
        lines |= (((Grid::LINES[line].bits() & spots).count_ones() >= at_least) as u8) << line;
        line += 1;
    }
    lines
}
