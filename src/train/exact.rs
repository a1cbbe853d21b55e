//! Exact labels: the result of perfect play in a position, and the moves that keep it.

use super::labeller::Glance;
use crate::engine::endgame::{Answer, Goal};
use crate::engine::search::Evaluator;
use crate::game::{Position, Square};

/// A position is tried with at most so many cells to play, and two more for each doubling of the nodes.
const BASE_CELLS: usize = 10;
/// The likeliest move gets this share of the nodes to show that it keeps the result, and others less.
const MOVE_SHARE: f32 = 0.08;
/// What a move keeps of its odds if it is too hard to tell whether it keeps the result.
const UNSURE: f32 = 0.4;

pub struct ExactLabel {
    /// For the side to move: -1, 0 or 1.
    pub value: f32,
    /// For each legal move: 1 if it keeps the result, 0 if it does not, or else `UNSURE`.
    pub keeps: Vec<f32>,
}

impl ExactLabel {
    /// `None` if the result takes the `diver` more than so many `nodes`, or looks as if it would.
    pub fn of(
        position: &Position,
        glance: &Glance,
        diver: &mut impl Evaluator,
        nodes: u64,
    ) -> Option<Self> {
        if position.playable_cells() > BASE_CELLS + 2 * nodes.ilog2() as usize {
            return None;
        }
        let (mut best, mut nodes_left) = (None, nodes);
        for goal in Goal::in_order_for(glance.value) {
            let answer = diver.dive(position, goal, &mut nodes_left)?;
            best = answer.square().map(|square| (goal, square)).or(best);
            if let (Answer::Yes(_), Goal::Win) | (Answer::No, Goal::Draw) = (answer, goal) {
                break;
            }
        }
        let Some((goal, witness)) = best else {
            return Some(Self { value: -1.0, keeps: vec![1.0; glance.odds.len()] });
        };
        let keeps = |(&square, odds): (&Square, &f32)| {
            if square == witness {
                return 1.0;
            }
            let nodes = &mut (1 + (odds * MOVE_SHARE * nodes as f32) as u64);
            let is_refuted = diver.can_force(&position.after(square), goal.opponents(), nodes);
            is_refuted.map_or(UNSURE, |is_refuted| f32::from(!is_refuted))
        };
        let keeps = position.legal_moves().iter().zip(&glance.odds).map(keeps).collect();
        Some(Self { value: f32::from(goal == Goal::Win), keeps })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::network::tests::released;
    use crate::game::Rules;
    use crate::support::random::Random;
    use crate::train::labeller::{evaluator_of, Labeller};

    fn minimax(position: &Position) -> i8 {
        if let Some(outcome) = position.outcome() {
            return outcome.value_for(position.side_to_move());
        }
        let moves = position.legal_moves();
        moves.iter().map(|&square| -minimax(&position.after(square))).max().unwrap()
    }

    #[test]
    fn labels_are_those_of_a_plain_minimax_under_all_rules() {
        let mut labeller = Labeller::new(evaluator_of(&released()), 1);
        let glance = |position: &Position, value| Glance {
            value,
            odds: vec![1.0; position.legal_moves().len()],
        };
        let (mut random, mut values) = (Random::new(1, 0), Vec::new());
        for rules in Rules::ALL.repeat(60) {
            let mut position = Position::new(rules);
            while !position.is_over() && position.playable_cells() > 8 {
                let moves = position.legal_moves();
                position.play(moves[random.below(moves.len())]);
            }
            if position.is_over() {
                continue;
            }
            labeller.new_game();
            let glance = glance(&position, random.unit() - 0.5);
            let ExactLabel { value, keeps } =
                ExactLabel::of(&position, &glance, &mut labeller.evaluator, 1_000_000).unwrap();
            let result = minimax(&position);
            let is_kept = |&square| f32::from(-minimax(&position.after(square)) == result);
            let expected: Vec<_> = position.legal_moves().iter().map(is_kept).collect();
            assert_eq!((value as i8, keeps), (result, expected), "{}", position.fen());
            values.push(result);
        }
        assert!([-1, 0, 1].iter().all(|result| values.contains(result)));
        let start = Position::new(Rules::Standard);
        assert!(
            ExactLabel::of(&start, &glance(&start, 0.0), &mut labeller.evaluator, 1000).is_none()
        );
    }
}
