//! An evaluator's opinion of a position, turned into priors and first guesses for its moves.

use super::evaluator::{Evaluator, Opinion};
use super::node::Node;
use super::numbers::{as_float, rough_exp2, rough_log2};
use super::ranking::{Ranking, Standing};
use super::tuning::Tuning;
use crate::game::{Position, Square};

/// The number of moves at which a position has the doubt that its evaluator gives it.
const USUAL_MOVES: f32 = 5.0;

pub struct Judgement {
    pub opinion: Opinion,
    ranking: Ranking,
}

impl Judgement {
    pub fn new() -> Self {
        Self { opinion: Opinion::default(), ranking: Ranking::default() }
    }

    /// Judges another position in the same buffer.
    #[inline]
    pub fn of(
        &mut self,
        position: &Position,
        squares: &[Square],
        evaluator: &mut (impl Evaluator + ?Sized),
        tuning: &Tuning,
    ) -> &mut Self {
        self.opinion =
            evaluator.evaluate(position, squares, self.ranking.logits_for(squares.len()));
        let doubt = self.opinion.doubt + tuning.doubt_floor * (1.0 - self.opinion.doubt);
        let doublings = rough_log2(as_float(squares.len() as u64) * USUAL_MOVES.recip());
        self.opinion.doubt = (doubt * rough_exp2(-tuning.doubt_by_moves * doublings)).min(1.0);
        self
    }

    /// Moves the value towards what was thought so far of `node`, the move that led here. That is
    /// mostly a guess from its logit. The two err in different ways, so a blend beats either.
    #[inline]
    pub fn heed_guess(&mut self, node: &Node, tuning: &Tuning) {
        let Opinion { value, doubt } = self.opinion;
        let guess = -node.value().clamp(-1.0, 1.0);
        let weight = tuning.guess_weight * doubt;
        let share = weight / (weight + node.doubt());
        self.opinion.value = value + share * (guess - value);
    }

    /// Lowers the value, which is the opponent's, so that the move that led here is tried again.
    #[inline]
    pub fn favour_last_move(&mut self, tuning: &Tuning) {
        self.opinion.value -= tuning.optimism * self.opinion.doubt;
    }

    /// Makes `nodes` the untried moves `squares`, from the likeliest to the least likely. They have
    /// one doubt, so neither the guess nor the bonus rises from one to the next.
    #[inline]
    pub fn reset_nodes(&mut self, squares: &[Square], nodes: &[Node], tuning: &Tuning) {
        let Opinion { value, doubt } = self.opinion;
        let reduction = tuning.first_play_reduction + tuning.first_play_reduction_by_doubt * doubt;
        let slope = tuning.first_play_slope + tuning.first_play_slope_by_doubt * doubt;
        let standings = self.ranking.standings(tuning.prior_sharpness);
        for (Standing { rank, lag, prior }, &square) in standings.zip(squares) {
            let guess = value - reduction - slope * lag;
            nodes[rank].reset(square, prior, if guess > -2.0 { guess } else { -2.0 }, doubt);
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
            let (node, mut judgement) = (Node::default(), Judgement::new());
            node.reset(Square::new(4, 4), 1.0, 0.4, guess_doubt);
            judgement.opinion = Opinion { value: 0.0, doubt: 0.6 };
            judgement.heed_guess(&node, &tuning);
            assert!((judgement.opinion.value - expected).abs() < 0.002, "{:?}", judgement.opinion);
        }
    }
}
