//! Plain depth-first search, which is the quickest way through a small proof.

use std::hint::select_unpredictable;

use super::boards::Mark;
use super::order::Rater;
use super::rulebook::Rulebook;
use super::state::State;
use super::table::{Address, ProofTable};
use super::{Answer, Goal};
use crate::game::{Grid, Position, Square};

/// A move that is not known to succeed or to fail.
#[derive(Clone, Copy)]
pub struct Move {
    pub square: Square,
    pub next: State,
    pub address: Address,
    pub merit: f32,
}

/// The search has used up its nodes. What it settled on the way is in the table.
pub struct Unfinished;

/// One thread's depth-first search.
pub struct Diver<'a> {
    rulebook: &'a Rulebook,
    table: &'a ProofTable,
    /// The moves still to try, at every level of the search.
    pub moves: Vec<Move>,
    pub nodes: u64,
}

impl<'a> Diver<'a> {
    pub fn new(rulebook: &'a Rulebook, table: &'a ProofTable) -> Self {
        Self { rulebook, table, moves: Vec::with_capacity(Square::COUNT), nodes: 0 }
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
        let first = self.moves.len();
        let mut result = Ok(self.expand(state));
        while matches!(result, Ok(None)) && self.moves.len() > first {
            let is_better = |a: usize, b: usize| self.moves[b].merit > self.moves[a].merit;
            let best =
                (first + 1..self.moves.len())
                    .fold(first, |a, b| if is_better(a, b) { b } else { a });
            let Move { square, next, address, .. } = self.moves.swap_remove(best);
            let start = self.nodes;
            result = self.good_move(&next, limit).map(|refutation| {
                self.table.settle(address, refutation, self.nodes - start);
                refutation.is_none().then_some(square)
            });
        }
        self.moves.truncate(first);
        result
    }

    /// A move that is known to succeed. If there is none, all that could have been added to `moves`.
    #[inline]
    pub fn expand(&mut self, state: &State) -> Option<Square> {
        self.nodes += 1;
        let (rulebook, mover, first) = (self.rulebook, state.mover(), self.moves.len());
        // A move can take a finish from the opponent only in its own board, and gives them none.
        let dangers = rulebook.finishes(state, mover ^ 1);
        let own_finishes = rulebook.finishes(state, mover);
        for board in state.playable.spots() {
            let is_free = dangers.without(board).is_empty() | own_finishes.contains(board);
            let away = state.open() & !dangers.without(board);
            let cells =
                rulebook.class(state, board).free & select_unpredictable(is_free, Grid::FULL, away);
            for cell in cells.spots() {
                let (square, next) = (Square::new(board, cell), rulebook.after(state, board, cell));
                if rulebook.has_succeeded(&next, mover) {
                    return Some(square);
                }
                if (dangers & next.marked(mover ^ 1, Mark::Threat) & next.playable).is_empty() {
                    let address = self.table.address(&next);
                    self.moves.push(Move { square, next, address, merit: 0.0 });
                }
            }
        }

        let mut index = first;
        while let Some(candidate) = self.moves.get(index) {
            match self.table.result(candidate.address) {
                Some(false) => return Some(candidate.square),
                Some(true) => _ = self.moves.swap_remove(index),
                None => index += 1,
            }
        }
        if self.moves.len() > first + 1 {
            let rater = Rater::new(rulebook, state);
            for candidate in &mut self.moves[first..] {
                candidate.merit = rater.merit(candidate.square.board(), &candidate.next);
            }
        }
        None
    }
}
