//! What a search has found, as plain values.

use std::time::Duration;

use super::root::Root;
use super::score::{Chances, Score};
use super::tree::{Node, View};
use crate::game::{Bounds, Position, Square};

/// A move of the root, and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// For the side that makes the first move.
    pub score: Score,
    /// What is proven of that side's result. It may be half of a proof: at least a draw, say.
    pub bounds: Bounds,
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

impl Line {
    /// The chances of a win, a draw and a loss for the side that makes the first move. `position`
    /// is the one that was searched.
    pub fn chances(&self, position: &Position) -> Chances {
        Chances::estimate(position, self.score, self.bounds)
    }

    /// A line that was found without the tree search.
    pub(crate) fn new(score: Score, moves: Vec<Square>) -> Self {
        Self { score, bounds: score.bounds(), visits: 1, prior: 1.0, moves }
    }

    pub(super) fn starting_with(first: &Node, root: &Root, view: &View) -> Self {
        let (mut moves, mut end) = (Vec::new(), root.position);
        for node in root.principal_variation(first, view) {
            moves.push(node.square());
            end.play(node.square());
        }
        // A win in one has no node.
        moves.extend(end.winning_move());
        let (score, bounds) = (Score::of(first), first.proof().bounds());
        Self { score, bounds, visits: first.visits(), prior: first.prior(), moves }
    }
}
