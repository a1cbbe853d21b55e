//! The bytes of the arrays that `ninefold/_arrays.py` gives shapes to.

use ninefold::{Position, Square};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

pub const SQUARES: usize = 81;
/// The positions handled in one call. Between calls, Python sees to Ctrl-C.
pub const BATCH: usize = 1024;

/// A square's place in an array: row by row, from the top left.
pub fn index(square: Square) -> usize {
    9 * square.row() + square.column()
}

/// The squares in the order of [`index`].
pub fn squares() -> impl Iterator<Item = Square> {
    (0..SQUARES).filter_map(|index| Square::from_row_column(index / 9, index % 9))
}

/// Copies each position as it comes, since a generator may yield one object again and again.
pub fn next_batch(positions: Bound<'_, PyIterator>) -> PyResult<Vec<Position>> {
    let copy = |item: PyResult<Bound<'_, PyAny>>| {
        Ok(*item?.cast::<crate::position::Position>()?.try_borrow()?.game.position())
    };
    positions.take(BATCH).map(copy).collect()
}

/// The stones of the side to move and of the other side, their won boards, and the legal moves.
pub fn push_planes(bytes: &mut Vec<u8>, position: &Position) {
    let mut planes = [[0; SQUARES]; 5];
    let side = |player| usize::from(player != position.side_to_move());
    for square in squares() {
        if let Some(player) = position.stone_at(square) {
            planes[side(player)][index(square)] = 1;
        }
        if let Some(player) = position.owner(square.board()) {
            planes[2 + side(player)][index(square)] = 1;
        }
    }
    for &square in position.legal_moves().iter() {
        planes[4][index(square)] = 1;
    }
    bytes.extend(planes.as_flattened());
}

/// A float for each square, in proportion to its weight. They add up to 1, or are all 0.
pub fn push_shares(bytes: &mut Vec<u8>, weights: impl IntoIterator<Item = (Square, f32)>) {
    let mut floats = [0.0; SQUARES];
    for (square, weight) in weights {
        floats[index(square)] = weight;
    }
    let total = floats.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    bytes.extend(floats.map(|weight| (weight / total).to_ne_bytes()).as_flattened());
}

/// The planes of the next batch of positions.
#[pyfunction]
pub fn encode(positions: Bound<'_, PyIterator>) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    for position in next_batch(positions)? {
        push_planes(&mut bytes, &position);
    }
    Ok(bytes)
}
