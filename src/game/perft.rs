//! Counting move sequences, to check the rules against other programs.

use super::Position;

impl Position {
    /// The number of legal sequences of exactly `depth` moves.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.playable_boards().spots().map(|at| self.free_cells(at).len() as u64).sum(),
            _ => self.legal_moves().iter().map(|&square| self.after(square).perft(depth - 1)).sum(),
        }
    }
}
