//! Positions from games in which exactly one move wins, or exactly one holds the draw.

mod difficulty;
mod finder;
mod selection;

pub use finder::{Budget, Finder};
pub use selection::select;

use crate::game::{Position, Square};
use crate::solver::Verdict;

pub struct Puzzle {
    pub position: Position,
    /// A win or a draw.
    pub result: Verdict,
    /// Moves that alone keep the result, with the replies between them.
    pub line: Vec<Square>,
    /// Best play from there to the end of the game.
    pub ending: Vec<Square>,
    /// What a search needs to settle on the first move.
    pub nodes: u64,
}
