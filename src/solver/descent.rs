//! Depth-first search of one question.

use super::likeness::{Classes, CLASSES};
use super::state::State;
use super::table::{Known, Table};
use crate::game::{Grid, Square};
use crate::search::Evaluator;

const POLLING_INTERVAL: u64 = 1024;

/// One thread's search. Its methods give `None` when it is told to stop.
pub struct Descent<'a> {
    table: &'a Table,
    classes: &'a Classes,
    evaluator: &'a mut dyn Evaluator,
    keep_going: &'a mut dyn FnMut(u64) -> bool,
    pub nodes: u64,
}

impl<'a> Descent<'a> {
    pub fn new(
        table: &'a Table,
        evaluator: &'a mut dyn Evaluator,
        keep_going: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        Self { table, classes: &CLASSES, evaluator, keep_going, nodes: 0 }
    }

    /// A move with which the side to move succeeds, if there is one.
    #[allow(clippy::option_option, reason = "the outer one is for stopping")]
    pub fn good_move(&mut self, state: &State) -> Option<Option<Square>> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLLING_INTERVAL) && !(self.keep_going)(self.nodes) {
            return None;
        }
        let squares = state.position.legal_moves();
        let mut logits = [0.0; Square::COUNT];
        self.evaluator.evaluate(&state.position, &squares, &mut logits[..squares.len()]);
        let mut open = Vec::new();
        for (&square, logit) in squares.iter().zip(logits) {
            let mut next = *state;
            next.play(square, self.classes);
            match next.at_a_glance() {
                Some(false) => return Some(Some(square)),
                Some(true) => {}
                None => open.push((logit, square, next)),
            }
        }
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, square, next) in open {
            if !self.succeeds(&next)? {
                return Some(Some(square));
            }
        }
        Some(None)
    }

    fn succeeds(&mut self, state: &State) -> Option<bool> {
        let (address, boards) = (self.table.address(state), state.position.playable_boards());
        let Known { good, bad } = self.table.read(address);
        if !(good & boards).is_empty() || (boards & !bad).is_empty() {
            return Some(!(good & boards).is_empty());
        }
        let start = self.nodes;
        let square = self.good_move(state)?;
        let known = match square {
            Some(square) => Known { good: Grid::single(square.board()), bad: Grid::EMPTY },
            None => Known { good: Grid::EMPTY, bad: boards },
        };
        self.table.add(address, known, self.nodes - start);
        Some(square.is_some())
    }
}
