//! A position as independent parts: those that lie some plies ahead of it. Their results, found
//! anywhere and in any order, give its own by minimax.

mod guide;
mod merge;
mod split;

pub use guide::{Guide, Question};
pub use merge::{MergedParts, Part, MOST_PLIES};
pub use split::split;

use crate::game::{Grid, Player, Position};

/// A position without its last move, so that transpositions are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Arrangement {
    stones: [[Grid; 9]; 2],
    won: [Grid; 2],
    playable: Grid,
}

impl Arrangement {
    pub fn of(position: &Position) -> Self {
        Self {
            stones: Player::BOTH.map(|player| *position.stones(player)),
            won: Player::BOTH.map(|player| position.won(player)),
            playable: position.playable_boards(),
        }
    }

    /// Whether this has all the stones of `earlier`, as it must if play leads from there to here.
    fn may_follow(&self, earlier: &Self) -> bool {
        let mut boards = self.stones.as_flattened().iter().zip(earlier.stones.as_flattened());
        boards.all(|(&now, &then)| (then & !now).is_empty())
    }
}
