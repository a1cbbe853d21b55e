//! An evaluator's opinion of a position, turned into a prior and a first-play urgency (FPU) for
//! each of its moves. The FPU is the value that a move is assumed to have until it is tried.

use super::evaluator::{Evaluator, Opinion};
use super::policy::{Policy, RankedMove};
use super::tree::Node;
use super::tuning::Tuning;
use crate::engine::numbers::{as_float, rough_exp2, rough_log2};
use crate::game::{Position, Square};

/// The number of moves at which a position has the doubt that its evaluator gives it.
const USUAL_MOVES: f32 = 5.0;

/// The latest position that a thread has evaluated.
#[derive(Default)]
pub struct Leaf {
    pub opinion: Opinion,
    policy: Policy,
}

impl Leaf {
    /// Evaluates a position that no move of the tree leads to, and makes `nodes` its moves.
    pub fn write_moves_of(
        position: &Position,
        nodes: &[Node],
        evaluator: &mut (impl Evaluator + ?Sized),
    ) -> Opinion {
        let (mut leaf, squares, tuning) =
            (Self::default(), position.legal_moves(), evaluator.tuning());
        leaf.evaluate(position, &squares, evaluator, &tuning);
        leaf.write_moves(&squares, nodes, &tuning);
        leaf.opinion
    }

    /// Asks the evaluator, and scales its doubt: the fewer the moves, the more one of them matters.
    #[inline]
    pub fn evaluate(
        &mut self,
        position: &Position,
        squares: &[Square],
        evaluator: &mut (impl Evaluator + ?Sized),
        tuning: &Tuning,
    ) {
        self.opinion = evaluator.evaluate(position, squares, self.policy.logits_for(squares.len()));
        let doubt = self.opinion.doubt + tuning.doubt_floor * (1.0 - self.opinion.doubt);
        let doublings = rough_log2(as_float(squares.len() as u64) * USUAL_MOVES.recip());
        self.opinion.doubt = (doubt * rough_exp2(-tuning.doubt_by_moves * doublings)).min(1.0);
    }

    /// Moves the value towards the FPU of `node`, the move that led here. The two err in different ways, so a blend beats either.
    #[inline]
    pub fn blend_with_fpu(&mut self, node: &Node, tuning: &Tuning) {
        let Opinion { value, doubt } = self.opinion;
        let fpu = -node.value().clamp(-1.0, 1.0);
        let weight = tuning.guess_weight * doubt;
        let share = weight / (weight + node.doubt());
        self.opinion.value = value + share * (fpu - value);
    }

    /// Lowers the value, which is the opponent's, so that the move that led here is tried again.
    #[inline]
    pub fn add_optimism(&mut self, tuning: &Tuning) {
        self.opinion.value -= tuning.optimism * self.opinion.doubt;
    }

    /// Makes `nodes` the untried moves `squares`, from the likeliest to the least likely. They have
    /// one doubt, so neither the FPU nor the bonus rises from one to the next.
    #[inline]
    pub fn write_moves(&mut self, squares: &[Square], nodes: &[Node], tuning: &Tuning) {
        let Opinion { value, doubt } = self.opinion;
        let reduction = tuning.fpu_reduction + tuning.fpu_reduction_by_doubt * doubt;
        let slope = tuning.fpu_slope + tuning.fpu_slope_by_doubt * doubt;
        let ranked_moves = self.policy.ranked_moves(tuning.prior_sharpness);
        for (RankedMove { rank, lag, prior }, &square) in ranked_moves.zip(squares) {
            let fpu = value - reduction - slope * lag;
            nodes[rank].reset(square, prior, if fpu > -2.0 { fpu } else { -2.0 }, doubt);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_moves_further_towards_a_less_doubtful_guess() {
        let tuning = Tuning { guess_weight: 1.0, ..Tuning::NETWORK };
        for (guess_doubt, expected) in [(0.2, -0.3), (0.6, -0.2), (1.0, -0.15)] {
            let (node, mut leaf) = (Node::default(), Leaf::default());
            node.reset(Square::new(4, 4), 1.0, 0.4, guess_doubt);
            leaf.opinion = Opinion { value: 0.0, doubt: 0.6 };
            leaf.blend_with_fpu(&node, &tuning);
            assert!((leaf.opinion.value - expected).abs() < 0.002, "{:?}", leaf.opinion);
        }
    }
}
