//! The rules of the game. Needs only `std`.
//!
//! Small boards, and the cells within one, are numbered 0 to 8 in reading order.

mod bounds;
mod canonical;
mod fen;
mod grid;
mod history;
mod move_list;
mod packed;
mod player;
mod position;
mod rules;
mod square;
mod symmetry;
#[cfg(test)]
mod tests;
mod validate;

pub use bounds::{Bounds, Verdict};
pub use canonical::{Canonical, CanonicalKey};
pub use fen::FenError;
pub use grid::Grid;
pub use history::Game;
pub use move_list::MoveList;
pub use packed::PackedPosition;
pub use player::Player;
pub use position::{IllegalMove, Position};
pub use rules::{Outcome, ParseRulesError, Rules, TICTACKU_BOARDS};
pub use square::{ParseSquareError, Square};
pub use symmetry::Symmetry;
