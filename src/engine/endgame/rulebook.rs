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
    #[inline]
    pub fn has_succeeded(&self, state: &State, side: usize) -> bool {
        let (won, rivals, shortfall) = self.compare(state, side);
        won.is_win || shortfall <= 0 && !rivals.is_win
    }

    /// The boards that `side` could still win, and of which any one would give it success.
    #[inline]
    pub fn targets(&self, state: &State, side: usize) -> Grid {
        let (won, rivals, shortfall) = self.compare(state, side);
        let all_if = |condition: bool| Grid::from_bits(u16::from(condition).wrapping_neg());
        // A board counts twice if the opponent had hopes of it.
        let contested = state.marked(side ^ 1, Mark::Hope);
        let enough = all_if(shortfall <= 1) | all_if(shortfall == 2) & contested;
        let winnable = state.marked(side, Mark::Hope) & !state.marked(side, Mark::Won);
        (won.deciding | rivals.needed & enough) & winnable
    }

    /// The targets that `side` could win with one stone.
    #[inline]
    pub fn finishes(&self, state: &State, side: usize) -> Grid {
        self.targets(state, side) & state.marked(side, Mark::Threat)
    }

    /// What `side` has won, what the opponent could end with, and by how many boards that falls
    /// short of a success on the count.
    #[inline]
    fn compare(&self, state: &State, side: usize) -> (BoardSet, BoardSet, i8) {
        let won = self.board_sets[state.marked(side, Mark::Won).index()];
        let rivals = self.board_sets[state.marked(side ^ 1, Mark::Hope).index()];
        (won, rivals, self.leads[(side ^ state.attacker()) & 1] + rivals.count - won.count)
    }
}
