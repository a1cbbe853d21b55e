//! When two positions are the same opening.

use crate::game::{Grid, Player, Position, Symmetry};

/// Equal for positions that differ only by a turn or a mirror, or by a last move that sends play
/// to the same boards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity {
    stones: [[u16; 9]; 2],
    won_by_x: u16,
    playable: u16,
}

impl Identity {
    pub fn of(position: &Position) -> Self {
        let views = Symmetry::ALL.map(|symmetry| {
            let view = symmetry.position(position);
            Self {
                stones: Player::BOTH.map(|player| view.stones(player).map(Grid::bits)),
                won_by_x: view.won(Player::X).bits(),
                playable: view.playable_boards().bits(),
            }
        });
        views.into_iter().fold(views[0], Self::min)
    }
}
