//! A position together with the way to it.

use super::{IllegalMove, Position, Square};

/// A starting position and the legal moves played from it.
///
/// ```
/// use ninefold::{Game, Position, Rules};
///
/// let mut game = Game::new(Position::new(Rules::Standard));
/// game.try_play("e5".parse()?)?;
/// assert_eq!((game.start().ply(), game.moves().len(), game.position().ply()), (0, 1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    moves: Vec<Square>,
    position: Position,
}

impl Game {
    /// A game in which no move has been played yet.
    pub fn new(start: Position) -> Self {
        Self { start, moves: Vec::new(), position: start }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Square] {
        &self.moves
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal, and leaves the game as it was.
    pub fn try_play(&mut self, square: Square) -> Result<(), IllegalMove> {
        self.position.try_play(square)?;
        self.moves.push(square);
        Ok(())
    }

    /// The game before its first move, and after each.
    pub(crate) fn stages(&self) -> impl DoubleEndedIterator<Item = Self> {
        let mut stages = vec![Self::new(self.start)];
        for (played, &square) in self.moves.iter().enumerate() {
            let (moves, position) =
                (self.moves[..=played].to_vec(), stages[played].position.after(square));
            stages.push(Self { start: self.start, moves, position });
        }
        stages.into_iter()
    }

    /// The FEN of the start, unless that is the empty board.
    pub(crate) fn start_fen(&self) -> Option<String> {
        (self.start != Position::new(self.start.rules())).then(|| self.start.fen())
    }
}

impl From<Position> for Game {
    fn from(start: Position) -> Self {
        Self::new(start)
    }
}
