//! What a search has found, as plain values.

use std::time::Duration;

use super::node::Node;
use super::pool::View;
use super::proof::{Bound, Proof};
use super::root::Root;
use crate::game::Square;

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// The expected result, from -1 (a loss) to 1 (a win). It is too high for a move with only a
    /// few visits.
    Expected(f32),
    /// A proven draw.
    Draw,
    /// A proven win in at most this many plies.
    Win(u8),
    /// A proven loss in at most this many plies.
    Loss(u8),
}

/// A move of the root, and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// For the side that makes the first move.
    pub score: Score,
    /// The iterations spent on the move, in earlier searches too.
    pub visits: u64,
    /// The share of its attention that the search first gave the move.
    pub prior: f32,
    /// The move and what follows. Never empty.
    pub moves: Vec<Square>,
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The iterations of this search.
    pub nodes: u64,
    /// Their mean depth, rounded down.
    pub depth: u32,
    /// Their greatest depth.
    pub seldepth: u32,
    /// The share of the memory that has been used, in thousandths.
    pub hashfull: u32,
    /// The time so far.
    pub time: Duration,
    /// One for each move that could be chosen, the best first; none in a finished game. Only the
    /// first `MultiPV` of them are searched enough to be trusted. A move that was chosen without
    /// the tree search, as at a low `Level`, stands alone.
    pub lines: Vec<Line>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Option<Square> {
        self.lines.first().map(|line| line.moves[0])
    }
}

impl Score {
    /// The expected result from -1 to 1, proven or not.
    pub fn expected(self) -> f32 {
        match self {
            Self::Expected(value) => value,
            Self::Draw => 0.0,
            Self::Win(_) => 1.0,
            Self::Loss(_) => -1.0,
        }
    }

    pub(super) fn of(node: &Node) -> Self {
        let proof = node.proof();
        match (proof.lower(), proof.plies()) {
            (Bound::Win, Some(plies)) => Self::Win(plies + 1),
            (_, Some(plies)) => Self::Loss(plies + 1),
            _ if proof == Proof::DRAW => Self::Draw,
            _ => Self::Expected(proof.clamp(node.value()).clamp(-1.0, 1.0)),
        }
    }
}

impl Line {
    pub(super) fn starting_with(first: &Node, root: &Root, view: &View) -> Self {
        let searched = |node: &&Node| node.visits() > 0 || node.proof().is_exact();
        let next = |node: &&Node| root.best(view.peek(node)?).filter(searched);
        let mut moves: Vec<_> =
            std::iter::successors(Some(first), next).map(Node::square).collect();
        // A win in one is seen at a glance, and has no node.
        let end = moves.iter().fold(root.position, |position, &square| position.after(square));
        moves.extend(end.winning_move());
        Self { score: Score::of(first), visits: first.visits(), prior: first.prior(), moves }
    }
}
