//! What the solver has proven of one position, and what it has yet to.

use std::time::Duration;

use super::{Bounds, Query, Verdict};
use crate::engine::prover::store::Store;
use crate::game::{Position, Square};

/// What has been proven so far in answer to a [`Query`]. Results are those of the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) query: Query,
    pub(super) bounds: Bounds,
    /// A move that secures the lower bound, which stands in until the line has its first.
    pub(super) witness: Option<Square>,
    pub(super) line: Vec<Square>,
    pub(super) moves: Vec<(Square, Bounds)>,
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

/// A piece of work that is done whole or not at all.
pub(super) enum Step {
    /// Ask whether the position reaches this goal.
    Position(Verdict),
    /// Find the line's next move, in this position with this result.
    Line(Position, Verdict),
    /// Ask whether the move at this place in the list reaches this goal.
    Move(usize, Verdict),
}

impl Solution {
    /// One on which no work has been done, for [`Solver::work_on`](super::Solver::work_on).
    pub fn new(query: impl Into<Query>) -> Self {
        let query = query.into();
        let position = &query.position;
        let of_move = |&square| (square, !Bounds::by_the_rules(&position.after(square)));
        let wanted = if query.wants_all_moves { &position.legal_moves()[..] } else { &[] };
        Self {
            query,
            bounds: Bounds::by_the_rules(position),
            witness: None,
            line: Vec::new(),
            moves: wanted.iter().map(of_move).collect(),
            nodes: 0,
            time: Duration::ZERO,
        }
    }

    /// The result of perfect play, once it is proven.
    pub fn result(&self) -> Option<Verdict> {
        self.bounds.result()
    }

    /// What is proven of the result.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// A move that keeps the result, or else the lower bound if that is a draw. In a lost position
    /// it is the move that the engine likes best. A finished game has none.
    pub fn best_move(&self) -> Option<Square> {
        self.line().first().copied()
    }

    /// The best move, and play after it in which neither side gives anything away. It is not
    /// always the quickest win, and it stops short of the game's end if the work did.
    pub fn line(&self) -> &[Square] {
        if self.line.is_empty() {
            self.witness.as_slice()
        } else {
            &self.line
        }
    }

    /// With [`Query::all_moves`], what is proven of each legal move, for the side that plays it.
    /// They are in the order of [`Position::legal_moves`].
    pub fn moves(&self) -> &[(Square, Bounds)] {
        &self.moves
    }

    /// The positions searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time taken.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Whether all that the query asks has been answered.
    pub fn is_complete(&self) -> bool {
        self.next_step(false).is_none()
    }

    /// Adds its result to a store, if that took enough work. The prover adds each answer by itself, but
    /// of a result's two, one may have been cheap.
    pub(crate) fn keep_in(&self, store: &Store) -> anyhow::Result<()> {
        store.keep(self.position(), self.bounds, self.best_move(), self.nodes)
    }

    pub(crate) fn position(&self) -> &Position {
        &self.query.position
    }

    /// A win needs no question about the draw, and a loss none about the win. So the first question
    /// is about the draw if the position `looks_lost`.
    pub(super) fn next_step(&self, looks_lost: bool) -> Option<Step> {
        let mut goals = self.query.open_goals(self.bounds);
        let goal = if looks_lost { goals.last() } else { goals.next() };
        // The line comes before the moves, whose work would push its results out of the table.
        goal.map(Step::Position).or_else(|| self.line_step()).or_else(|| self.move_step())
    }

    fn line_step(&self) -> Option<Step> {
        if self.query.goal.is_some() {
            return None;
        }
        let (mut end, mut result) = (self.query.position, self.result()?);
        for &square in &self.line {
            (end, result) = (end.after(square), !result);
        }
        (!end.is_over()).then_some(Step::Line(end, result))
    }

    fn move_step(&self) -> Option<Step> {
        self.moves.iter().enumerate().find_map(|(index, &(_, bounds))| {
            Some(Step::Move(index, self.query.open_goals(bounds).next()?))
        })
    }

    /// Takes in the move that reaches `goal`, or that there is none.
    pub(super) fn learn(&mut self, goal: Verdict, witness: Option<Square>) {
        self.bounds.learn(goal, witness.is_some());
        self.witness = witness.or(self.witness);
        for (square, bounds) in &mut self.moves {
            bounds.upper = bounds.upper.min(self.bounds.upper);
            if witness == Some(*square) {
                bounds.lower = bounds.lower.max(goal);
            }
        }
    }
}
