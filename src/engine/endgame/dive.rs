//! Plain depth-first search, which is the quickest way through a small proof.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, Level};

use super::lanes::{Lanes, Row};
use super::moves::{View, CELL_BITS, FAILURE, SUCCESS};
use super::rulebook::Rulebook;
use super::state::State;
use super::table::{Address, ProofTable};
use super::{Answer, Goal};
use crate::game::{Position, Square};

/// The search has used up its nodes. What it settled on the way is in the table.
pub struct Unfinished;

/// One thread's depth-first search.
pub struct Diver<'a> {
    rulebook: &'a Rulebook,
    table: &'a ProofTable,
    level: Level,
    /// Of the moves at every depth of the search: a row for each playable board.
    ranks: Vec<Row>,
    limit: u64,
    pub nodes: u64,
}

impl<'a> Diver<'a> {
    pub fn new(level: Level, rulebook: &'a Rulebook, table: &'a ProofTable) -> Self {
        Self { rulebook, table, level, ranks: Vec::with_capacity(32), limit: 0, nodes: 0 }
    }

    /// Whether the side to move can force `goal`, in a game that is not over. Gives up when `nodes`
    /// reaches `limit`.
    pub fn answer(&mut self, position: &Position, goal: Goal, limit: u64) -> Option<Answer> {
        let state = self.rulebook.question(position, goal);
        let (address, start) = (self.table.address(&state), self.nodes);
        if self.known(&state, address) == Some(false) {
            return Some(Answer::No);
        }
        let good_move = self.good_move(&state, limit).ok()?;
        self.table.settle(address, good_move, self.nodes - start);
        Some(Answer::new(good_move))
    }

    /// Whether the side to move succeeds, if that takes no search to say. The game may be over.
    pub fn known(&self, state: &State, address: Address) -> Option<bool> {
        let (rulebook, mover) = (self.rulebook, state.mover());
        if rulebook.has_succeeded(state, mover ^ 1) {
            return Some(false);
        }
        let can_finish = !(rulebook.finishes(state, mover) & state.playable).is_empty();
        let is_plain = can_finish || rulebook.has_succeeded(state, mover);
        is_plain.then_some(true).or_else(|| self.table.result(address))
    }

    /// A move with which the side to move succeeds, if there is one. Gives up when `nodes` reaches
    /// `limit`. Neither side has succeeded yet, unless it is the one to move.
    pub fn good_move(&mut self, state: &State, limit: u64) -> Result<Option<Square>, Unfinished> {
        if self.nodes >= limit {
            return Err(Unfinished);
        }
        self.limit = limit;
        self.ranks.clear();
        dispatch!(self.level, simd => {
            let view = View::of(simd, self.rulebook, state);
            let best = self.expand(state, &view);
            self.try_moves(state, &view, 0, best)
        })
    }

    /// Whether the side to move succeeds. The table is slower than a look at the moves, so it keeps only
    /// states that take more.
    #[inline(always)]
    fn succeeds<S: Simd>(&mut self, state: &State, view: &View<S>) -> Result<bool, Unfinished> {
        view.free.simd.vectorize(
            #[inline(always)]
            || {
                let (address, start, first) =
                    (self.table.address(state), self.nodes, self.ranks.len());
                let best = self.expand(state, view);
                let known = match best.rank() {
                    FAILURE => Some(false),
                    SUCCESS.. => Some(true),
                    _ => self.table.result(address),
                };
                let succeeds = if let Some(known) = known {
                    known
                } else {
                    let good_move = self.try_moves(state, view, first, best)?;
                    self.table.settle(address, good_move, self.nodes - start);
                    good_move.is_some()
                };
                self.ranks.truncate(first);
                Ok(succeeds)
            },
        )
    }

    /// Adds the ranks of each playable board.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, state: &State, view: &View<S>) -> Ranked {
        self.nodes += 1;
        let mut best = Ranked::NONE;
        for board in state.playable.spots() {
            let ranks = view.ranks(self.rulebook, state, board);
            best = best.max(Ranked::best_of(ranks, board));
            self.ranks.push(ranks.to_array());
        }
        best
    }

    /// Searches the moves whose ranks start at row `first`, from the `best` on, until one succeeds.
    #[inline(always)]
    fn try_moves<S: Simd>(
        &mut self,
        state: &State,
        view: &View<S>,
        first: usize,
        mut best: Ranked,
    ) -> Result<Option<Square>, Unfinished> {
        let (rulebook, simd) = (self.rulebook, view.free.simd);
        if best.rank() >= SUCCESS {
            return Ok(Some(best.square()));
        }
        while best.rank() != FAILURE {
            if self.nodes >= self.limit {
                return Err(Unfinished);
            }
            let (tried, board, cell) = (best, best.board(), best.cell());
            // Made now, the choice of the next move overlaps with the search of this one.
            best = Ranked::NONE;
            for (row, other) in state.playable.spots().enumerate() {
                let ranks = Lanes::simd_from(simd, self.ranks[first + row]);
                // Moves are tried by falling rank, and those of one rank by falling board.
                let is_untried = ranks.simd_lt(tried.rank() + i16::from(other < board));
                let untried = is_untried.select(ranks, Lanes::splat(simd, FAILURE));
                best = best.max(Ranked::best_of(untried, other));
            }

            let next = rulebook.after(state, board, cell);
            if !self
                .succeeds(&next, &view.after(state.mover(), board, rulebook.class(&next, board)))?
            {
                return Ok(Some(tried.square()));
            }
        }
        Ok(None)
    }
}

/// A move's rank, and below it a byte for its board. No two moves of a state have the same.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    const NONE: Self = Self((FAILURE as i32) << 8);

    #[inline(always)]
    fn best_of<S: Simd>(ranks: Lanes<S>, board: usize) -> Self {
        Self(i32::from(ranks.reduce_max()) << 8 | board as i32)
    }

    fn rank(self) -> i16 {
        (self.0 >> 8) as i16
    }

    fn board(self) -> usize {
        usize::from(self.0 as u8)
    }

    fn cell(self) -> usize {
        (self.rank() & CELL_BITS) as usize
    }

    fn square(self) -> Square {
        Square::new(self.board(), self.cell())
    }
}
