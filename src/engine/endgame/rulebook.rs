//! One rule set as tables: how a move changes a state, and when a side has succeeded.

use std::sync::OnceLock;

use super::boards::{Boards, Class, Mark};
use super::state::State;
use super::Goal;
use crate::game::{Grid, Player, Position, Rules};

/// What a set of boards means under the rules.
#[derive(Clone, Copy)]
struct BoardSet {
    /// The boards of which any one, added, makes it a win.
    deciding: Grid,
    /// The boards without which it is no win.
    needed: Grid,
    is_win: bool,
    count: i8,
}

/// How near a side is to success. The bits of a grid are its *targets*: the boards that it could still
/// win, and of which any one would give it success.
#[derive(Clone, Copy)]
pub struct Prospect(pub i16);

impl Prospect {
    pub const HAS_SUCCEEDED: i16 = 1 << 9;
}

pub struct Rulebook {
    boards: Boards,
    board_sets: [BoardSet; Grid::COUNT],
    /// The lead in boards that is a success when no move is left: the attacker's, then the
    /// defender's.
    leads: [i8; 2],
}

/// A lead that nobody can have.
const OUT_OF_REACH: i8 = 20;

impl Rulebook {
    pub fn of(rules: Rules) -> &'static Self {
        static ALL: [OnceLock<Rulebook>; Rules::ALL.len()] = [const { OnceLock::new() }; _];
        ALL[rules as usize].get_or_init(|| Self::new(rules))
    }

    fn new(rules: Rules) -> Self {
        let board_set = |bits| {
            let boards = Grid::from_bits(bits as u16);
            BoardSet {
                deciding: rules.deciding_boards(boards),
                needed: (0..9).filter(|&board| !rules.is_win(boards.without(board))).collect(),
                is_win: rules.is_win(boards),
                count: boards.len() as i8,
            }
        };
        let leads = if rules == Rules::Classic { [OUT_OF_REACH, -OUT_OF_REACH] } else { [1, 0] };
        Self { boards: Boards::new(rules), board_sets: std::array::from_fn(board_set), leads }
    }

    /// To force a draw is to keep the opponent from a win.
    pub fn question(&self, position: &Position, goal: Goal) -> State {
        let mover = position.side_to_move();
        self.state(position, if goal == Goal::Win { mover } else { !mover })
    }

    pub fn state(&self, position: &Position, attacker: Player) -> State {
        State::new(position, attacker, |board| {
            let number = self.boards.number(position, board);
            (number, self.boards.class(number))
        })
    }

    #[inline]
    pub fn class(&self, state: &State, board: usize) -> &Class {
        self.boards.class(state.number(board))
    }

    /// The state after a legal move.
    #[inline]
    pub fn after(&self, state: &State, board: usize, cell: usize) -> State {
        let number = self.class(state, board).next[state.mover()][cell];
        state.after(board, cell, (number, self.boards.class(number)))
    }

    /// Whether `side` succeeds, even if the opponent wins every board that they still can. That is
    /// so for one side at the end of every game, and only a side's own move can bring it about.
    #[inline(always)]
    pub fn has_succeeded(&self, state: &State, side: usize) -> bool {
        self.prospect(state, side, Grid::EMPTY, Grid::EMPTY).0 & Prospect::HAS_SUCCEEDED != 0
    }

    /// The targets that `side` could win with one stone.
    #[inline(always)]
    pub fn finishes(&self, state: &State, side: usize) -> Grid {
        let Prospect(targets) = self.prospect(state, side, Grid::EMPTY, Grid::EMPTY);
        Grid::from_bits(targets as u16) & state.marked(side, Mark::Threat)
    }

    /// The mover's after each kind of move in `board`: one that leaves the opponent's hopes as they
    /// are, one that ends those, and one that wins the board.
    #[inline(always)]
    pub fn prospects(&self, state: &State, board: usize) -> [Prospect; 3] {
        let (side, here, none) = (state.mover(), Grid::single(board), Grid::EMPTY);
        [
            self.prospect(state, side, none, none),
            self.prospect(state, side, none, here),
            self.prospect(state, side, here, here),
        ]
    }

    /// If `side` had also `taken` some boards, and the opponent had no hope of the `blocked` ones.
    #[inline(always)]
    fn prospect(&self, state: &State, side: usize, taken: Grid, blocked: Grid) -> Prospect {
        let owned = state.marked(side, Mark::Won) | taken;
        let contested = state.marked(side ^ 1, Mark::Hope) & !blocked;
        let (won, rivals) = (self.board_sets[owned.index()], self.board_sets[contested.index()]);
        // The boards that are missing for a success on the count.
        let shortfall = self.leads[(side ^ state.attacker()) & 1] + rivals.count - won.count;
        let has_succeeded = won.is_win || shortfall <= 0 && !rivals.is_win;

        let all_if = |condition: bool| Grid::from_bits(u16::from(condition).wrapping_neg());
        // A board counts twice if the opponent had hopes of it.
        let enough = all_if(shortfall <= 1) | all_if(shortfall == 2) & contested;
        let winnable = state.marked(side, Mark::Hope) & !owned;
        let targets = (won.deciding | rivals.needed & enough) & winnable;
        Prospect(targets.bits() as i16 | (Prospect::HAS_SUCCEEDED * i16::from(has_succeeded)))
    }
}
