//! How the network faces a position.
//!
//! It turns the position until the board to play in is the top left, the top or the centre one. So
//! the later layers meet four situations in place of ten, and have weights for each.

use crate::game::{Position, Square, Symmetry};

pub const SITUATIONS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// An index of `Symmetry::ALL`.
    pub turn: usize,
    /// Play in a corner, on an edge, in the centre, or in a choice of boards.
    pub situation: usize,
}

const FREE_CHOICE: Stance = Stance { turn: 0, situation: 3 };
const BY_TARGET: [Stance; 9] = [
    Stance { turn: 0, situation: 0 },
    Stance { turn: 0, situation: 1 },
    Stance { turn: 1, situation: 0 },
    Stance { turn: 4, situation: 1 },
    Stance { turn: 0, situation: 2 },
    Stance { turn: 5, situation: 1 },
    Stance { turn: 2, situation: 0 },
    Stance { turn: 2, situation: 1 },
    Stance { turn: 3, situation: 0 },
];

static TURNED_SQUARES: [[u8; Square::COUNT]; 8] = {
    let mut squares = [[0; Square::COUNT]; 8];
    let mut index = 0;
    while index < 8 * Square::COUNT {
        let (turn, square) = (index / Square::COUNT, index % Square::COUNT);
        let symmetry = Symmetry::ALL[turn];
        squares[turn][square] = (9 * symmetry.spot(square / 9) + symmetry.spot(square % 9)) as u8;
        index += 1;
    }
    squares
};

impl Stance {
    #[inline]
    pub fn of(position: &Position) -> Self {
        position.playable_boards().only_spot().map_or(FREE_CHOICE, |target| BY_TARGET[target])
    }

    /// The stack that judges it in a phase.
    #[inline]
    pub fn stack(self, phase: usize) -> usize {
        SITUATIONS * phase + self.situation
    }

    /// The policy head that judges a move.
    #[inline]
    pub fn policy_head(self, square: Square) -> usize {
        let first = usize::from(self.situation == FREE_CHOICE.situation) * Square::COUNT;
        first + usize::from(TURNED_SQUARES[self.turn][square.index()])
    }
}

/// The head whose stored weights a policy head applies to one image of the position.
pub fn policy_source(head: usize, image: usize) -> usize {
    let square = head % Square::COUNT;
    head - square + usize::from(TURNED_SQUARES[image][square])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_target_is_turned_to_the_home_of_its_situation() {
        for (target, stance) in BY_TARGET.into_iter().enumerate() {
            assert_eq!(Symmetry::ALL[stance.turn].spot(target), [0, 1, 4][stance.situation]);
        }
    }
}
