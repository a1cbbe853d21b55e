//! The endgame's plain search, at the service of the tree search.

use std::sync::Arc;

use super::endgame::{Answer, Diver, Goal, ProofTable, Rulebook, VectorLevel};
use super::search::{Evaluator, Opinion, Tuning};
use crate::game::{Position, Square};

/// An evaluator that can also dive. Threads share one table, which serves one rule set only.
pub struct Diving<E> {
    pub evaluator: E,
    pub table: Arc<ProofTable>,
    pub level: VectorLevel,
}

impl<E: Evaluator> Evaluator for Diving<E> {
    fn tuning(&self) -> Tuning {
        self.evaluator.tuning()
    }

    fn evaluate(&mut self, position: &Position, moves: &[Square], logits: &mut [f32]) -> Opinion {
        self.evaluator.evaluate(position, moves, logits)
    }

    fn dive(&mut self, position: &Position, goal: Goal, nodes: &mut u64) -> Option<Answer> {
        let mut diver = Diver::new(self.level, Rulebook::of(position.rules()), &self.table);
        let answer = diver.answer(position, goal, *nodes);
        *nodes -= diver.nodes;
        answer
    }
}
