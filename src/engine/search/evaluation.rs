//! An evaluator's opinion of one position, with no search behind it.

use super::evaluator::Evaluator;
use super::judgement::Judgement;
use super::node::Node;
use crate::game::{Position, Square};

/// What the engine makes of a position at first sight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The expected result for the side to move, from -1 (a loss) to 1 (a win). It is exact in a
    /// finished game, and when a move wins at once.
    pub value: f32,
    /// Each legal move, with the share of its attention that a search would first give it.
    pub priors: Vec<(Square, f32)>,
}

impl Evaluation {
    pub(crate) fn of(position: &Position, evaluator: &mut (impl Evaluator + ?Sized)) -> Self {
        let squares = position.legal_moves();
        if let Some(outcome) = position.outcome() {
            let value = outcome.value_for(position.side_to_move()).into();
            return Self { value, priors: Vec::new() };
        }
        // A search never asks about such a position, so no network has learnt it.
        if let Some(winner) = position.winning_move() {
            let priors = squares.iter().map(|&square| (square, f32::from(square == winner)));
            return Self { value: 1.0, priors: priors.collect() };
        }
        let (mut judgement, tuning) = (Judgement::new(), &evaluator.tuning());
        let nodes: Vec<Node> = squares.iter().map(|_| Node::default()).collect();
        judgement.of(position, &squares, evaluator, tuning).reset_nodes(&squares, &nodes, tuning);
        let mut priors: Vec<_> = nodes.iter().map(|node| (node.square(), node.prior())).collect();
        // Back to the order of the legal moves.
        priors.sort_by_key(|(square, _)| square.index());
        Self { value: judgement.opinion.value.clamp(-1.0, 1.0), priors }
    }
}
