//! Exact answers to one question at a time: can the side to move force a win, or at least a draw?
//! Needs only `std`.

mod descent;
mod likeness;
mod state;
mod table;

use crate::game::{Position, Square};
use crate::search::Evaluator;
use descent::Descent;
use likeness::CLASSES;
use state::State;
use table::Table;

/// The least result that the side to move is asked to force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Draw,
    Win,
}

/// Whether a goal can be forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It can, with this move.
    Yes(Square),
    No,
}

/// Answers questions, and remembers what it has proven on the way.
pub struct Prover {
    table: Table,
    evaluators: Vec<Box<dyn Evaluator + Send>>,
    nodes: u64,
}

impl Prover {
    /// Has a thread for each evaluator. They only choose what to try first, and cannot change an
    /// answer. With no mebibytes, the table holds four positions. `None` if the system refuses the
    /// memory.
    pub fn new(mebibytes: usize, evaluators: Vec<Box<dyn Evaluator + Send>>) -> Option<Self> {
        Some(Self { table: Table::new(mebibytes.checked_mul(1 << 20)?)?, evaluators, nodes: 0 })
    }

    /// Whether the side to move can force `goal`, in a game that is not over. Now and then it shows
    /// its count of nodes to `keep_going`, and gives up if that says no.
    pub fn ask(
        &mut self,
        position: &Position,
        goal: Goal,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Answer> {
        let (mover, before) = (position.side_to_move(), self.nodes);
        let state = State::new(position, if goal == Goal::Win { mover } else { !mover }, &CLASSES);
        let mut keep_going = |nodes| keep_going(before + nodes);
        let mut descent = Descent::new(&self.table, &mut *self.evaluators[0], &mut keep_going);
        let square = descent.good_move(&state);
        self.nodes += descent.nodes;
        Some(square?.map_or(Answer::No, Answer::Yes))
    }

    /// The positions that have been searched for all questions so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Forgets every result.
    pub fn clear(&mut self) {
        self.table.clear();
    }
}
