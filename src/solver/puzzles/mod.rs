//! Positions from games in which exactly one move wins, or exactly one holds the draw.

mod finder;
mod selection;

pub use finder::{Budget, Finder};
pub use selection::select;

use crate::game::{Position, Square};
use crate::solver::Verdict;

/// The most nodes of each difficulty but the highest.
const STEPS: [u64; 4] = [4, 64, 512, 4096];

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

impl Puzzle {
    /// From 1 to 5.
    pub fn difficulty(&self) -> usize {
        1 + STEPS.partition_point(|&most| most < self.nodes)
    }
}
