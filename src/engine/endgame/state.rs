//! A position in a game with no draws: the attacker succeeds by winning, and the defender by
//! preventing that.

use super::boards::{Class, Mark, CLASS_BITS, MARKS_PER_PLAYER, OPEN_MARKS};
use super::Goal;
use crate::game::{Grid, Player, Position};

/// All that decides the result, in a form that is quick to change.
#[derive(Clone, Copy)]
pub struct State {
    /// The class of each board, then the attacker and the side to move.
    pub key: u128,
    /// Seven sets of boards: each player's `Mark`s, and the open ones.
    marks: u64,
    pub playable: Grid,
}

const ATTACKER_BIT: usize = 9 * CLASS_BITS;
const MOVER_BIT: usize = ATTACKER_BIT + 1;
/// Every mark of board 0.
const FIRST_BOARD: u64 = 0o001_001_001_001_001_001_001;

impl State {
    /// `class_of` gives the number and the class of a board.
    pub fn new<'a>(
        position: &Position,
        attacker: Player,
        class_of: impl Fn(usize) -> (u16, &'a Class),
    ) -> Self {
        let mut state = Self {
            key: (attacker.index() as u128) << ATTACKER_BIT
                | (position.side_to_move().index() as u128) << MOVER_BIT,
            marks: 0,
            playable: position.playable_boards(),
        };
        for board in 0..9 {
            let (number, class) = class_of(board);
            state.key |= u128::from(number) << (board * CLASS_BITS);
            state.marks |= class.marks << board;
        }
        state
    }

    /// The state after a move on `cell` of `board`, which is then of this class.
    #[inline]
    pub fn after(&self, board: usize, cell: usize, (number, class): (u16, &Class)) -> Self {
        let change = u128::from(self.number(board) ^ number) << (board * CLASS_BITS);
        let mut next = Self {
            key: self.key ^ change ^ 1 << MOVER_BIT,
            marks: self.marks & !(FIRST_BOARD << board) | class.marks << board,
            playable: Grid::single(cell),
        };
        let open = next.open();
        next.playable = std::hint::select_unpredictable(open.contains(cell), next.playable, open);
        next
    }

    /// The index of the side to move.
    #[inline]
    pub fn mover(&self) -> usize {
        (self.key >> MOVER_BIT) as usize
    }

    #[inline]
    pub fn attacker(&self) -> usize {
        (self.key >> ATTACKER_BIT) as usize & 1
    }

    /// What a success is for the side to move.
    pub fn goal(&self) -> Goal {
        if self.mover() == self.attacker() {
            Goal::Win
        } else {
            Goal::Draw
        }
    }

    #[inline]
    pub fn marked(&self, side: usize, mark: Mark) -> Grid {
        Grid::from_bits((self.marks >> (side * MARKS_PER_PLAYER + mark as usize)) as u16)
    }

    #[inline]
    pub fn open(&self) -> Grid {
        Grid::from_bits((self.marks >> OPEN_MARKS) as u16)
    }

    /// The number of a board's class.
    #[inline]
    pub fn number(&self, board: usize) -> u16 {
        (self.key >> (board * CLASS_BITS)) as u16 & ((1 << CLASS_BITS) - 1)
    }
}
