//! Plain depth-first search, which is the quickest way through a small proof.

use super::order::Rater;
use super::rulebook::Rulebook;
use super::state::State;
use super::table::{Address, ProofTable};
use crate::game::Square;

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
        Self { rulebook, table, moves: Vec::new(), nodes: 0 }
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
        for board in state.playable.spots() {
            for cell in rulebook.class(state, board).free.spots() {
                let (square, next) = (Square::new(board, cell), rulebook.after(state, board, cell));
                if rulebook.has_succeeded(&next, mover) {
                    return Some(square);
                }
                if (rulebook.finishes(&next, mover ^ 1) & next.playable).is_empty() {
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
