//! A quick guess at which move succeeds with the smallest proof. Such a move gains ground, closes
//! cells, and leaves the opponent few replies that stay out of trouble.

use std::hint::select_unpredictable;

use super::boards::{Class, Mark};
use super::rulebook::Rulebook;
use super::state::State;
use crate::engine::numbers::rough_log2;
use crate::game::Grid;

// The weights were fitted to the nodes that endings take.
/// For each unit that the move adds to the mover's odds of its board, or takes from the opponent's.
const ODDS_GAINED: f32 = 6.7;
const ODDS_DENIED: f32 = 2.4;
/// For the mover's odds of the rest of the lines through that board.
const ON_LINES: f32 = 2.3;
/// For each cell of a board that the move closes.
const CELL_CLOSED: f32 = 0.8;
/// For the mover's odds of the likeliest target.
const TARGET_ODDS: f32 = 6.3;
/// For one stone from winning the move's board, or from success.
const THREAT: f32 = 0.7;
const FINISH: f32 = 2.3;
const GIVES_CHOICE: f32 = 0.8;
/// Against each doubling of the replies that do not let the mover play in a finish, a target or a
/// threat.
const ESCAPES: [f32; 3] = [1.9, 1.6, 0.6];
/// Against letting the opponent play in a board that the mover needs, or in the only finish.
const EXPOSED_LINES: f32 = 5.0;
const EXPOSED_FINISH: f32 = 2.8;

/// Rates the moves of one state.
pub struct Rater<'a> {
    rulebook: &'a Rulebook,
    state: &'a State,
    classes: [&'a Class; 9],
    /// By board, the sum of the mover's odds of the other two boards of each line.
    lines: [f32; 9],
}

impl<'a> Rater<'a> {
    #[inline]
    pub fn new(rulebook: &'a Rulebook, state: &'a State) -> Self {
        let classes = std::array::from_fn(|board| rulebook.class(state, board));
        let odds: [f32; 9] = std::array::from_fn(|board| classes[board].odds[state.mover()]);
        let mut lines = [0.0; 9];
        for [a, b, c] in LINES {
            lines[a] += odds[b] * odds[c];
            lines[b] += odds[a] * odds[c];
            lines[c] += odds[a] * odds[b];
        }
        Self { rulebook, state, classes, lines }
    }

    /// For the move in `board` that leads to `next`. More is better.
    #[inline]
    pub fn merit(&self, board: usize, next: &State) -> f32 {
        let (mover, rulebook) = (self.state.mover(), self.rulebook);
        let (before, after) = (self.classes[board], rulebook.class(next, board));
        let class_of =
            |other: usize| select_unpredictable(other == board, after, self.classes[other]);
        let (targets, threats) = (rulebook.targets(next, mover), next.marked(mover, Mark::Threat));
        let finishes = targets & threats;

        let (mut escapes, mut exposed) = ([0; 3], 0.0);
        for board in next.playable.spots() {
            let class = class_of(board);
            let binding = class.free & next.open();
            escapes[0] += safe_cells(class.free, board, next.open(), finishes).len();
            escapes[1] += (binding & !targets).len();
            escapes[2] += (binding & !threats).len();
            exposed = larger(exposed, class.odds[mover] * self.lines[board]);
        }
        let escapes =
            (0..3).map(|kind| ESCAPES[kind] * rough_log2(escapes[kind] as i32 as f32 + 0.5));
        let target_odds = targets.spots().map(|board| class_of(board).odds[mover]);

        let one_if = |condition: bool| f32::from(u8::from(condition));
        let can_be_blocked = (finishes.len() == 1) & !(finishes & next.playable).is_empty();
        ODDS_GAINED * (after.odds[mover] - before.odds[mover])
            + ODDS_DENIED * (before.odds[mover ^ 1] - after.odds[mover ^ 1])
            + ON_LINES * self.lines[board]
            + CELL_CLOSED * one_if(after.free.is_empty()) * before.free.len() as f32
            + TARGET_ODDS * target_odds.fold(0.0, larger)
            + THREAT * one_if(threats.contains(board))
            + FINISH * one_if(!finishes.is_empty())
            + GIVES_CHOICE * one_if(next.playable.len() > 1)
            - escapes.sum::<f32>()
            - EXPOSED_LINES * exposed
            - EXPOSED_FINISH * one_if(can_be_blocked)
    }
}

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// About how many moves of `state` do not let the opponent finish at once.
pub fn safe_moves(rulebook: &Rulebook, state: &State) -> usize {
    let finishes = rulebook.finishes(state, state.mover() ^ 1);
    let safe = |board| safe_cells(rulebook.class(state, board).free, board, state.open(), finishes);
    state.playable.spots().map(|board| safe(board).len()).sum()
}

/// Those of a board's `free` cells that send the opponent away from their `finishes`.
#[inline]
fn safe_cells(free: Grid, board: usize, open: Grid, finishes: Grid) -> Grid {
    let away = open & !select_unpredictable(finishes == Grid::single(board), Grid::EMPTY, finishes);
    free & select_unpredictable(finishes.is_empty(), Grid::FULL, away)
}

/// Unlike `f32::max`, one instruction.
fn larger(a: f32, b: f32) -> f32 {
    if a > b {
        a
    } else {
        b
    }
}
