//! A set of the nine spots of a 3x3 grid: cells of a small board, or boards of the large one.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// Bit `n` is spot `n`, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid(u16);

/// What is known of each of the 512 grids: its completions in the low nine bits, then
/// `HAS_LINE`, and its size in the top four, since baseline x86-64 cannot count bits quickly.
static FACTS: [u16; Grid::COUNT] = {
    let mut facts = [0; Grid::COUNT];
    let mut bits = 0u16;
    while (bits as usize) < Grid::COUNT {
        let mut fact = (bits.count_ones() as u16) << SIZE_SHIFT;
        let mut line = 0;
        while line < Grid::LINES.len() {
            let missing = Grid::LINES[line].0 & !bits;
            match missing.count_ones() {
                0 => fact |= HAS_LINE,
                1 => fact |= missing,
                _ => {}
            }
            line += 1;
        }
        facts[bits as usize] = fact;
        bits += 1;
    }
    facts
};
const HAS_LINE: u16 = 1 << 9;
const SIZE_SHIFT: u16 = 12;

/// Each grid's bits, read as digits in base 3.
static TERNARY: [u16; Grid::COUNT] = {
    let mut numbers = [0; Grid::COUNT];
    let mut bits = 1;
    while bits < Grid::COUNT {
        numbers[bits] = 3 * numbers[bits / 2] + bits as u16 % 2;
        bits += 1;
    }
    numbers
};

impl Grid {
    /// The number of different grids.
    pub const COUNT: usize = 512;
    /// The number of pairs of grids that share no spot.
    pub const PAIRS: usize = 3usize.pow(9);
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(0o777);
    /// Three rows, three columns and two diagonals. An octal digit is a row.
    pub const LINES: [Self; 8] = [
        Self(0o007),
        Self(0o070),
        Self(0o700),
        Self(0o111),
        Self(0o222),
        Self(0o444),
        Self(0o421),
        Self(0o124),
    ];

    /// Bits above the ninth are dropped.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::FULL.0)
    }

    pub const fn single(spot: usize) -> Self {
        Self(1 << spot)
    }

    pub const fn bits(self) -> u16 {
        self.0
    }

    /// A place in a table of `COUNT` entries. The mask spares the bounds check.
    pub const fn index(self) -> usize {
        (self.0 & Self::FULL.0) as usize
    }

    /// With a grid that shares no spot with it, a place in a table of `PAIRS` entries.
    pub const fn pair_index(self, other: Self) -> usize {
        (TERNARY[self.index()] + 2 * TERNARY[other.index()]) as usize
    }

    pub const fn contains(self, spot: usize) -> bool {
        self.0 >> spot & 1 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        (FACTS[self.index()] >> SIZE_SHIFT) as usize
    }

    pub const fn has_line(self) -> bool {
        FACTS[self.index()] & HAS_LINE != 0
    }

    /// The spots outside this set that would complete a line with it.
    pub const fn completions(self) -> Self {
        Self::from_bits(FACTS[self.index()])
    }

    pub const fn without(self, spot: usize) -> Self {
        Self(self.0 & !(1 << spot))
    }

    /// Its spot, if it has just one.
    #[inline]
    pub fn only_spot(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as usize)
    }

    /// The spots in rising order.
    pub fn spots(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let spot = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(spot)
        })
    }
}

impl FromIterator<usize> for Grid {
    fn from_iter<I: IntoIterator<Item = usize>>(spots: I) -> Self {
        spots.into_iter().fold(Self::EMPTY, |grid, spot| grid | Self::single(spot))
    }
}

impl BitAnd for Grid {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Grid {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Grid {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for Grid {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ Self::FULL.0)
    }
}
