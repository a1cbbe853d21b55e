//! A quick guess at which move succeeds with the smallest proof. Such a move gains ground, closes
//! cells, and leaves the opponent few replies that stay out of trouble.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32};

use super::boards::{Class, Mark, ODDS_BITS};
use super::lanes::{meet, only_if, Lanes};
use super::moves::{Aftermath, View};
use crate::game::Grid;

// The weights were fitted to the nodes that dives take.
/// For a whole unit that the move adds to the mover's odds of its board, or takes from the opponent's.
const ODDS_GAINED: f32 = 2250.0;
const ODDS_DENIED: f32 = 850.0;
/// For each cell of a board that the move closes.
const CELL_CLOSED: i16 = 430;
/// For one stone from winning the move's board, or from success, or from that in two ways.
const THREAT: i16 = 300;
const FINISH: i16 = 1530;
const SECOND_FINISH: i16 = 1900;
/// For each step of the rounded odds of the rest of the lines through that board.
const ON_LINES: i16 = 13;
/// Against letting the opponent play in a board that the mover needs, by the same steps.
const EXPOSED_LINES: i16 = 27;
/// Against the replies that do not let the mover play in a finish, a target or a threat: for the
/// first, for each of the first three, and for each.
const OFF_FINISHES: [i16; 3] = [390, 245, 330];
const OFF_TARGETS: [i16; 3] = [235, 0, 290];
const OFF_THREATS: [i16; 3] = [0, 285, 0];
/// Against giving the opponent a choice of boards, and against each of their first 12 and 48 cells.
const GIVES_CHOICE: i16 = 600;
const CELL_TO_CHOOSE: i16 = 178;

/// The part of a move's merit that depends on its board alone.
pub fn merit_in_board(before: &Class, after: &Class, side: usize) -> i16 {
    let gained = after.odds[side] - before.odds[side];
    let denied = before.odds[side ^ 1] - after.odds[side ^ 1];
    let closed_cells = if after.free.is_empty() { before.free.len() } else { 0 };
    (ODDS_GAINED * gained + ODDS_DENIED * denied) as i16
        + CELL_CLOSED * closed_cells as i16
        + THREAT * i16::from(after.has(side, Mark::Threat))
}

/// Of each move of a board. More is better.
#[inline(always)]
pub fn merits<S: Simd>(view: &View<S>, after: &Aftermath<S>) -> Lanes<S> {
    let (odds, finishes) = (view.odds[0], after.targets & after.threats);
    let lines = line_odds(odds);
    let gains = after.merit_in_board
        + ON_LINES * lines[after.board]
        + only_if(finishes.simd_gt(0), FINISH)
        + only_if(meet(finishes, finishes - 1), SECOND_FINISH);

    let binding = after.replies & after.open;
    let if_bound = ((odds * lines) >> ODDS_BITS) * EXPOSED_LINES
        + weigh(binding & !after.threats, OFF_THREATS)
        + weigh(binding & !after.targets, OFF_TARGETS)
        + weigh(after.escapes, OFF_FINISHES);
    let cells = view.free.count_ones().reduce_sum();
    let if_free = GIVES_CHOICE + CELL_TO_CHOOSE * (cells.min(12) + cells.min(48));
    gains - after.binds.select(if_bound, Lanes::splat(odds.simd, if_free))
}

#[inline(always)]
fn weigh<S: Simd>(replies: Lanes<S>, [first, first_three, each]: [i16; 3]) -> Lanes<S> {
    let count = replies.count_ones();
    count.min(1) * first + count.min(3) * first_three + count * each
}

/// By board, the sum over the lines through it of the `odds` of winning both other boards.
#[inline(always)]
fn line_odds<S: Simd>(odds: Lanes<S>) -> Lanes<S> {
    let (low, high) = odds.split();
    let bytes = i8x32::block_splat(low.narrow(high));
    let mut sum = Lanes::splat(odds.simd, 0);
    for [first, second] in PARTNERS {
        let first: Lanes<S> =
            bytes.swizzle_dyn_within_blocks(u8x32::simd_from(odds.simd, first)).bitcast();
        let second: Lanes<S> =
            bytes.swizzle_dyn_within_blocks(u8x32::simd_from(odds.simd, second)).bitcast();
        sum += first * second;
    }
    sum >> ODDS_BITS
}

/// A board is on up to four lines. For each, these pick its two other boards from a byte for each
/// board, and widen them to lanes. Byte 15 is zero.
const PARTNERS: [[[u8; 32]; 2]; 4] = {
    let (mut partners, mut counts, mut line) = ([[[15; 32]; 2]; 4], [0; 9], 0);
    while line < Grid::LINES.len() {
        let (bits, mut board) = (Grid::LINES[line].bits(), 0);
        while board < 9 {
            if Grid::LINES[line].contains(board) {
                let others = bits ^ 1 << board;
                partners[counts[board]][0][2 * board] = others.trailing_zeros() as u8;
                partners[counts[board]][1][2 * board] = others.ilog2() as u8;
                counts[board] += 1;
            }
            board += 1;
        }
        line += 1;
    }
    partners
};
