//! What a caller asks of the solver.

use std::time::Duration;

use super::{Bounds, Verdict};
use crate::game::Position;

/// A position to solve, how much is wanted of it, and the limits. A new one asks for the result
/// and a line, however long that takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub(super) position: Position,
    pub(super) wants_all_moves: bool,
    pub(super) goal: Option<Verdict>,
    nodes: u64,
    time: Duration,
}

impl Query {
    /// Asks for the result of the side to move.
    pub fn new(position: Position) -> Self {
        Self { position, wants_all_moves: false, goal: None, nodes: u64::MAX, time: Duration::MAX }
    }

    /// Asks the same of every legal move too.
    #[must_use]
    pub fn all_moves(self) -> Self {
        Self { wants_all_moves: true, ..self }
    }

    /// Asks only whether the side to move can force this result or a better one, which is less
    /// work. [`Bounds::reaches`] has the answer, and the line is at most one move.
    #[must_use]
    pub fn goal(self, goal: Verdict) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Gives up soon after this many nodes.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Gives up after this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    pub(super) fn allows(&self, nodes: u64, time: Duration) -> bool {
        nodes < self.nodes && time < self.time
    }

    /// The goals that are still to be asked about, the higher first.
    pub(super) fn open_goals(self, bounds: Bounds) -> impl Iterator<Item = Verdict> {
        [Verdict::Win, Verdict::Draw].into_iter().filter(move |&goal| {
            self.goal.is_none_or(|wanted| wanted == goal) && bounds.reaches(goal).is_none()
        })
    }
}

impl From<Position> for Query {
    fn from(position: Position) -> Self {
        Self::new(position)
    }
}
