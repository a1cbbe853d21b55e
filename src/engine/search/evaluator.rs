//! What the search needs to know about a position that it has not seen before.

use super::leaf::Leaf;
use super::tree::Node;
use super::tuning::Tuning;
use crate::engine::endgame::{Answer, Goal};
use crate::game::{Position, Square};

/// Judges leaves for the search. Each worker owns one.
pub trait Evaluator {
    /// The search constants that suit this evaluator's strength and noise.
    fn tuning(&self) -> Tuning;

    /// Judges a position, and writes each move's logit: its log-odds of being best, up to a
    /// constant.
    ///
    /// The game is not over, and `moves` are its legal moves, as many as `logits`.
    fn evaluate(&mut self, position: &Position, moves: &[Square], logits: &mut [f32]) -> Opinion;

    /// Whether the side to move can force `goal`, in a game that is not over, if an exact search
    /// shows that within `nodes`. It takes from those what it has used. By default there is none.
    fn dive(&mut self, _: &Position, _goal: Goal, _nodes: &mut u64) -> Option<Answer> {
        None
    }

    /// As `dive`, without the move. The game may be over.
    fn can_force(&mut self, position: &Position, goal: Goal, nodes: &mut u64) -> Option<bool> {
        match position.outcome() {
            Some(outcome) => {
                Some(outcome.value_for(position.side_to_move()) >= i8::from(goal == Goal::Win))
            }
            None => self.dive(position, goal, nodes).map(Answer::is_yes),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Opinion {
    /// The expected result for the side to move, from -1 (a loss) to 1 (a win).
    pub value: f32,
    /// Grows with the distance that a search is likely to move the value. Above 0, and at most 1.
    pub doubt: f32,
}

impl Opinion {
    /// From an evaluator that cannot tell quiet positions from sharp ones.
    pub fn doubtful(value: f32) -> Self {
        Self { value, doubt: 1.0 }
    }
}

/// An evaluator with other constants in place of its own. It makes no dives.
#[derive(Clone)]
pub struct Tuned<E>(pub E, pub Tuning);

impl<E: Evaluator> Evaluator for Tuned<E> {
    fn tuning(&self) -> Tuning {
        self.1
    }

    fn evaluate(&mut self, position: &Position, moves: &[Square], logits: &mut [f32]) -> Opinion {
        self.0.evaluate(position, moves, logits)
    }
}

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
        let nodes: Vec<Node> = squares.iter().map(|_| Node::default()).collect();
        let value = Leaf::write_moves_of(position, &nodes, evaluator).value;
        let mut priors: Vec<_> = nodes.iter().map(|node| (node.square(), node.prior())).collect();
        // Back to the order of the legal moves.
        priors.sort_by_key(|(square, _)| square.index());
        Self { value: value.clamp(-1.0, 1.0), priors }
    }
}
