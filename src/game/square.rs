//! The 81 squares and their names.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

/// A square, and the move that plays on it. Files `a` to `i` run left to right, and ranks `1` to
/// `9` bottom to top.
///
/// ```
/// let centre: ninefold::Square = "E5".parse()?;
/// assert_eq!(centre.to_string(), "e5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    pub(crate) const COUNT: usize = 81;

    pub(crate) const fn new(board: usize, cell: usize) -> Self {
        Self::from_index(board * 9 + cell)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// The square at this row and column, both counted from 0 at the top left.
    pub const fn from_row_column(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 {
            Some(Self::new(row / 3 * 3 + column / 3, row % 3 * 3 + column % 3))
        } else {
            None
        }
    }

    /// The squares of a row, left to right.
    pub(crate) fn in_row(row: usize) -> impl Iterator<Item = Self> {
        (0..9).filter_map(move |column| Self::from_row_column(row, column))
    }

    /// The name of each square.
    pub(crate) fn names(squares: &[Self]) -> Vec<String> {
        squares.iter().map(Self::to_string).collect()
    }

    /// The names, with spaces between them.
    pub(crate) fn list(squares: &[Self]) -> String {
        Self::names(squares).join(" ")
    }

    /// The squares of those names.
    pub(crate) fn parse_all(names: &[String]) -> Result<Vec<Self>, ParseSquareError> {
        names.iter().map(|name| name.parse()).collect()
    }

    /// Nine times the board, plus the cell.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The small board that holds this square, 0 to 8 in reading order.
    pub const fn board(self) -> usize {
        self.index() / 9
    }

    /// The place within its small board, 0 to 8 in reading order.
    pub const fn cell(self) -> usize {
        self.index() % 9
    }

    /// The row, counted from 0 at the top.
    pub const fn row(self) -> usize {
        self.board() / 3 * 3 + self.cell() / 3
    }

    /// The column, counted from 0 at the left.
    pub const fn column(self) -> usize {
        self.board() % 3 * 3 + self.cell() % 3
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column() as u8), 9 - self.row())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let &[file, rank] = text.as_bytes() else { return Err(ParseSquareError) };
        let row = b'9'.wrapping_sub(rank);
        let column = file.to_ascii_lowercase().wrapping_sub(b'a');
        Self::from_row_column(row.into(), column.into()).ok_or(ParseSquareError)
    }
}

/// The text names no square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseSquareError;

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a square is a file from a to i and a rank from 1 to 9")
    }
}

impl Error for ParseSquareError {}
