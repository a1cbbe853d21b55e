//! What a search has found, as plain values.

use std::time::Duration;

use super::chances::Chances;
use super::node::Node;
use super::pool::View;
use super::proof::Proof;
use super::root::Root;
use crate::game::{Bounds, Position, Square, Verdict};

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
    /// What is proven of that side's result. It may be half of a proof: at least a draw, say.
    pub bounds: Bounds,
    /// That side's chances of a win, a draw and a loss.
    pub chances: Chances,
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
    /// What is proven of the position itself, for the side to move. The best line's score does not
    /// tell that: its move may be a proven draw while another could still win.
    pub bounds: Bounds,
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

    fn bounds(self) -> Bounds {
        match self {
            Self::Expected(_) => Bounds::UNKNOWN,
            Self::Draw => Bounds::exactly(Verdict::Draw),
            Self::Win(_) => Bounds::exactly(Verdict::Win),
            Self::Loss(_) => Bounds::exactly(Verdict::Loss),
        }
    }

    pub(super) fn of(node: &Node) -> Self {
        let proof = node.proof();
        match (proof.lower(), proof.plies()) {
            (Verdict::Win, Some(plies)) => Self::Win(plies + 1),
            (_, Some(plies)) => Self::Loss(plies + 1),
            _ if proof == Proof::DRAW => Self::Draw,
            _ => Self::Expected(proof.clamp(node.value()).clamp(-1.0, 1.0)),
        }
    }
}

impl Line {
    /// A line from `position` that was found without the tree search.
    pub(crate) fn new(_position: &Position, score: Score, moves: Vec<Square>) -> Self {
        let bounds = score.bounds();
        let chances = Chances::estimate(score.expected(), bounds);
        Self { score, bounds, chances, visits: 1, prior: 1.0, moves }
    }

    pub(super) fn starting_with(first: &Node, root: &Root, view: &View) -> Self {
        let searched = |node: &&Node| node.visits() > 0 || node.proof().is_exact();
        let next = |node: &&Node| root.best(view.peek(node)?).filter(searched);
        let mut moves: Vec<_> =
            std::iter::successors(Some(first), next).map(Node::square).collect();
        // A win in one is seen at a glance, and has no node.
        let end = moves.iter().fold(root.position, |position, &square| position.after(square));
        moves.extend(end.winning_move());
        let (score, bounds) = (Score::of(first), first.proof().bounds());
        let chances = Chances::estimate(score.expected(), bounds);
        Self { score, bounds, chances, visits: first.visits(), prior: first.prior(), moves }
    }
}
