//! Exact labels: the result of perfect play in a position, and the moves that keep it.

use crate::engine::network::NetworkEvaluator;
use crate::engine::prover::{Answer, Goal, Prover};
use crate::game::{Position, Square};

/// Enough for the leaves of one game, and quick to clear for the next.
const TABLE_MEBIBYTES: usize = 2;
/// What a move keeps of its odds if it is too hard to tell whether it keeps the result.
const UNSURE: f32 = 0.25;

pub struct ExactLabel {
    /// For the side to move: -1, 0 or 1.
    pub value: f32,
    /// For each legal move: 1 if it keeps the result, 0 if it does not, or else `UNSURE`.
    pub keeps: Vec<f32>,
}

/// One thread's prover. Its table serves a game's earlier positions with what the later ones proved.
pub struct ExactLabeller(Prover);

impl ExactLabeller {
    pub fn new(evaluator: NetworkEvaluator) -> Self {
        let prover = Prover::new(TABLE_MEBIBYTES, vec![Box::new(evaluator)]);
        Self(prover.expect("the table is small"))
    }

    /// Keeps a game's labels from depending on the games that this thread has had before.
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// `None` if the result takes more than about so many `nodes`. The moves get as many again.
    pub fn label(&mut self, position: &Position, nodes: u64) -> Option<ExactLabel> {
        let end = self.0.nodes() + nodes;
        // A move keeps a win unless the opponent can then force a draw, and a draw unless a win.
        let (value, witness, refutation) = match self.ask(position, Goal::Win, end)? {
            Answer::Yes(square) => (1.0, square, Goal::Draw),
            Answer::No => match self.ask(position, Goal::Draw, end)? {
                Answer::Yes(square) => (0.0, square, Goal::Win),
                Answer::No => {
                    let keeps = vec![1.0; position.legal_moves().len()];
                    return Some(ExactLabel { value: -1.0, keeps });
                }
            },
        };
        let end = self.0.nodes() + nodes;
        let keeps = |&square: &Square| {
            if square == witness {
                return 1.0;
            }
            let is_refuted = self.can_force(&position.after(square), refutation, end);
            is_refuted.map_or(UNSURE, |is_refuted| f32::from(!is_refuted))
        };
        Some(ExactLabel { value, keeps: position.legal_moves().iter().map(keeps).collect() })
    }

    /// The game may be over.
    fn can_force(&mut self, position: &Position, goal: Goal, end: u64) -> Option<bool> {
        self.0.known(position, goal).or_else(|| self.ask(position, goal, end).map(Answer::is_yes))
    }

    /// Gives up once the prover's count of nodes reaches `end`.
    fn ask(&mut self, position: &Position, goal: Goal, end: u64) -> Option<Answer> {
        if self.0.nodes() >= end {
            return None;
        }
        self.0.ask(position, goal, &mut |nodes| nodes < end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::network::tests::released;
    use crate::game::Rules;
    use crate::support::random::Random;
    use crate::train::labeller::evaluator_of;

    fn minimax(position: &Position) -> i8 {
        if let Some(outcome) = position.outcome() {
            return outcome.value_for(position.side_to_move());
        }
        let moves = position.legal_moves();
        moves.iter().map(|&square| -minimax(&position.after(square))).max().unwrap()
    }

    #[test]
    fn labels_are_those_of_a_plain_minimax_under_all_rules() {
        let mut labeller = ExactLabeller::new(evaluator_of(&released()));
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
            let ExactLabel { value, keeps } = labeller.label(&position, 1_000_000).unwrap();
            let result = minimax(&position);
            let is_kept = |&square| f32::from(-minimax(&position.after(square)) == result);
            let expected: Vec<_> = position.legal_moves().iter().map(is_kept).collect();
            assert_eq!((value as i8, keeps), (result, expected), "{}", position.fen());
            values.push(result);
        }
        assert!([-1, 0, 1].iter().all(|result| values.contains(result)));
        assert!(labeller.label(&Position::new(Rules::Standard), 1000).is_none());
    }
}
