//! A position together with the way to it.

use super::{IllegalMove, Position, Square};

/// A starting position and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    moves: Vec<Square>,
    position: Position,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { start, moves: Vec::new(), position: start }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn try_play(&mut self, square: Square) -> Result<(), IllegalMove> {
        self.position.try_play(square)?;
        self.moves.push(square);
        Ok(())
    }
}
