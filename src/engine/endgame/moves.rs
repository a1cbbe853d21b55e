//! All moves of a board at once: which succeed at sight, which fail at sight, and how the rest rank.
//!
//! A move fails at sight if it lets the opponent finish. It succeeds at sight if the mover has then
//! succeeded, or if it is a *squeeze*: it binds the opponent to a board in which every reply lets the
//! mover finish.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, Level};

use super::boards::{Class, Mark};
use super::effect::Effect;
use super::lanes::{everywhere, meet, only_if, spots_of, Lanes, Mask, SINGLES, SPOTS};
use super::order::merits;
use super::rulebook::{Prospect, Rulebook};
use super::state::State;
use crate::game::{Grid, MoveList, Square};

/// A move's *rank* is its merit, with its cell in these bits.
pub const CELL_BITS: i16 = 15;
/// This rank and those above are of moves that succeed at sight.
pub const SUCCESS: i16 = i16::MAX - CELL_BITS;
/// The rank of a move that fails at sight, and of a cell that is not free.
pub const FAILURE: i16 = i16::MIN;

/// The moves that do not fail at sight, in a state whose opponent has not succeeded. Breaks with one
/// that succeeds at sight.
pub fn moves_to_search(
    level: Level,
    rulebook: &Rulebook,
    state: &State,
) -> ControlFlow<Square, MoveList> {
    dispatch!(level, simd => {
        let (view, mut moves) = (View::of(simd, rulebook, state), MoveList::new());
        for board in state.playable.spots() {
            let ranks = view.ranks(rulebook, state, board);
            if let Some(cell) = spots_of(ranks.simd_ge(SUCCESS)).spots().next() {
                return ControlFlow::Break(Square::new(board, cell));
            }
            moves.add_board(board, spots_of(ranks.simd_gt(FAILURE)));
        }
        ControlFlow::Continue(moves)
    })
}

/// The boards of a state, a lane each.
#[derive(Clone, Copy)]
pub struct View<S: Simd> {
    pub free: Lanes<S>,
    /// The rounded odds of the side to move, and of the opponent.
    pub odds: [Lanes<S>; 2],
}

impl<S: Simd> View<S> {
    #[inline(always)]
    pub fn of(simd: S, rulebook: &Rulebook, state: &State) -> Self {
        let (mut free, mut own, mut rival) = ([0; 16], [0; 16], [0; 16]);
        for board in Grid::FULL.spots() {
            let class = rulebook.class(state, board);
            free[board] = class.free.bits() as i16;
            own[board] = class.rounded_odds[state.mover()];
            rival[board] = class.rounded_odds[state.mover() ^ 1];
        }
        Self { free: free.simd_into(simd), odds: [own.simd_into(simd), rival.simd_into(simd)] }
    }

    /// After a move of `side` in `board`, which is then of this class.
    #[inline(always)]
    pub fn after(&self, side: usize, board: usize, class: &Class) -> Self {
        let simd = self.free.simd;
        let here = Lanes::simd_from(simd, SPOTS).simd_eq(board as i16);
        Self {
            free: here.select(everywhere(simd, class.free), self.free),
            odds: [
                here.select(Lanes::splat(simd, class.rounded_odds[side ^ 1]), self.odds[1]),
                here.select(Lanes::splat(simd, class.rounded_odds[side]), self.odds[0]),
            ],
        }
    }

    /// The rank of each move in a `board` of this view's `state`.
    #[inline(always)]
    pub fn ranks(&self, rulebook: &Rulebook, state: &State, board: usize) -> Lanes<S> {
        let simd = self.free.simd;
        let after = Aftermath::of(self, rulebook, state, board);
        let is_safe = !meet(after.dangers, after.playable);
        let is_squeeze = is_safe & after.binds & after.escapes.simd_eq(0);
        let succeeds = is_squeeze | meet(after.targets, Prospect::HAS_SUCCEEDED);

        let merits = merits(self, &after).max(-SUCCESS).min(SUCCESS - 1) & !CELL_BITS;
        let ranks =
            succeeds.select(Lanes::splat(simd, SUCCESS), merits) | Lanes::simd_from(simd, SPOTS);
        let is_worth_playing = meet(after.facts, Effect::LEGAL) & (succeeds | is_safe);
        is_worth_playing.select(ranks, Lanes::splat(simd, FAILURE))
    }
}

/// The state after each move of one board, as far as the next two plies depend on it. Unless said,
/// its sets of boards are those of the side that has made the move.
pub struct Aftermath<S: Simd> {
    pub board: usize,
    /// The two rows of the [`Effect`].
    pub facts: Lanes<S>,
    pub merit_in_board: Lanes<S>,
    /// The bits of a [`Prospect`].
    pub targets: Lanes<S>,
    pub threats: Lanes<S>,
    pub open: Lanes<S>,
    /// Whether the opponent is bound to the lane's board, and has no free choice.
    pub binds: Mask<S>,
    pub playable: Lanes<S>,
    /// The opponent's finishes.
    pub dangers: Lanes<S>,
    /// The opponent's cells in the lane's board.
    pub replies: Lanes<S>,
    /// Those of them that may keep the mover from a finish.
    pub escapes: Lanes<S>,
}

impl<S: Simd> Aftermath<S> {
    #[inline(always)]
    fn of(view: &View<S>, rulebook: &Rulebook, state: &State, board: usize) -> Self {
        let (simd, mover) = (view.free.simd, state.mover());
        let effect = &rulebook.class(state, board).effects[mover];
        let facts = Lanes::simd_from(simd, effect.facts);
        let (here, singles) =
            (everywhere(simd, Grid::single(board)), Lanes::simd_from(simd, SINGLES));

        let [plain, blocked, taken] = rulebook.prospects(state, board);
        let unless_won = meet(facts, Effect::RIVAL_HOPE)
            .select(Lanes::splat(simd, plain.0), Lanes::splat(simd, blocked.0));
        let targets = meet(facts, Effect::WON).select(Lanes::splat(simd, taken.0), unless_won);
        let threats = updated(state.marked(mover, Mark::Threat), here, facts, Effect::THREAT);
        let rival_threats =
            updated(state.marked(mover ^ 1, Mark::Threat), here, facts, Effect::RIVAL_THREAT);
        let open = updated(state.open(), here, facts, Effect::OPEN);
        let binds = meet(open, singles);

        // A move can take a finish from the other side only in its own board, and gives it none.
        let dangers = everywhere(simd, rulebook.finishes(state, mover ^ 1)) & rival_threats;
        // So a finish outside the reply's board outlasts it. The reply must then send the mover to
        // another open board, since a closed one gives a free choice.
        let lasting_finishes = targets & threats & !singles;
        let replies = view.free & !(singles & here);
        let away = replies & open & !lasting_finishes;
        Self {
            board,
            facts,
            merit_in_board: effect.merit.simd_into(simd),
            targets,
            threats,
            open,
            binds,
            playable: binds.select(singles, open),
            dangers,
            replies,
            escapes: lasting_finishes.simd_eq(0).select(replies, away),
        }
    }
}

/// A set of `boards` after each move in the board `here`, which is in it if the move's facts have the
/// `flag`.
#[inline(always)]
fn updated<S: Simd>(boards: Grid, here: Lanes<S>, facts: Lanes<S>, flag: i16) -> Lanes<S> {
    everywhere(here.simd, boards) & !here | only_if(meet(facts, flag), here)
}
