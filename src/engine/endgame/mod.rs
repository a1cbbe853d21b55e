//! The game as one question with a yes or a no: can the side to move force a win, or at least a
//! draw? A [`Diver`] answers it by plain search, for the tree search and for the prover.
#![allow(clippy::inline_always, reason = "the vector operations are calls unless all is inlined")]

mod boards;
mod dive;
mod effect;
mod lanes;
mod moves;
mod order;
mod rulebook;
mod state;
mod table;
#[cfg(test)]
pub mod tests;

use crate::game::{Square, Verdict};
pub use dive::Diver;
pub use lanes::{level_of, VectorLevel};
pub use moves::moves_to_search;
pub use rulebook::Rulebook;
pub use state::State;
pub use table::{Address, ProofTable};

/// The least result that the side to move is asked to force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Draw,
    Win,
}

impl Goal {
    /// Both, starting with the one that settles a position if its `value` for the side to move is right.
    pub fn in_order_for(value: f32) -> [Self; 2] {
        if value > 0.0 {
            [Self::Win, Self::Draw]
        } else {
            [Self::Draw, Self::Win]
        }
    }

    /// What the opponent must force to keep a side from this goal.
    pub fn opponents(self) -> Self {
        match self {
            Self::Draw => Self::Win,
            Self::Win => Self::Draw,
        }
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Self::Draw => Verdict::Draw,
            Self::Win => Verdict::Win,
        }
    }
}

/// Whether a goal can be forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It can, with this move.
    Yes(Square),
    No,
}

impl Answer {
    pub fn new(good_move: Option<Square>) -> Self {
        good_move.map_or(Self::No, Self::Yes)
    }

    /// The move of a yes.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Yes(square) => Some(square),
            Self::No => None,
        }
    }

    pub fn is_yes(self) -> bool {
        self != Self::No
    }
}
