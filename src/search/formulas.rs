//! The arithmetic of the search. It uses no fused multiply-add and no platform `exp`, so that
//! every CPU gets the same bits.

use super::evaluator::{Evaluator, Opinion, Tuning};
use super::node::Node;
use super::proof::Bound;
use crate::game::{Position, Square};

/// A move with `n` visits may be given up to `1 + n / BATCH_DIVISOR` more before the choice among
/// its siblings is made again. So few hardly change that choice, and most iterations then start
/// deep in the tree, where threads seldom meet.
const BATCH_DIVISOR: u64 = 4;

/// The visits at which the minimax share has done half of its growing.
const HALF_GROWN: f32 = 16.0;

/// Through `i64`, which x86-64 converts in one instruction.
pub fn as_float(visits: u64) -> f32 {
    visits as i64 as f32
}

/// Chooses by PUCT among the moves that could still beat what is `secured`. Each move is first
/// shown to `on_move`, which may prefetch its replies.
#[inline]
pub fn select<'a>(
    moves: &'a [Node],
    parent_visits: u64,
    secured: Bound,
    tuning: &Tuning,
    on_move: impl Fn(&Node),
) -> Option<&'a Node> {
    // Lifts every score above zero, where floats sort like their bits and need no branch.
    const LIFT: f32 = 8.0;
    let exploration = tuning.exploration * as_float(parent_visits).sqrt();
    let (mut best, mut top) = (None, 0);
    for node in moves {
        on_move(node);
        if node.proof().can_beat(secured) {
            let bonus = exploration * node.promise() / as_float(node.visits() + 1);
            let score = (node.value() + LIFT + bonus).to_bits();
            best = std::hint::select_unpredictable(score >= top, Some(node), best);
            top = top.max(score);
        }
    }
    best
}

/// How many iterations in a row `node` may be given.
pub fn batch_size(node: &Node) -> u64 {
    1 + node.visits() / BATCH_DIVISOR
}

/// The value of `node`, from its own estimate and the replies that still matter.
///
/// It is computed afresh and not summed up over time. So it stays accurate after any number of
/// visits, and a refuted reply stops counting at once.
#[inline]
pub fn backed_up_value(node: &Node, replies: &[Node], tuning: &Tuning) -> f32 {
    let proof = node.proof();
    let secured = proof.secured_by_reply();
    let (mut all_visits, mut weight, mut sum, mut best) = (0, 0.0, 0.0, -1.0);
    for reply in replies {
        let (visits, value) = (reply.visits(), reply.value());
        all_visits += visits;
        if reply.proof().can_beat(secured) {
            weight += as_float(visits);
            sum += as_float(visits) * value;
            best = if value > best { value } else { best };
        }
    }
    let minimax = tuning.minimax_share + tuning.minimax_growth * weight / (weight + HALF_GROWN);
    let sum = sum + minimax * (best * weight - sum);
    // The estimate also stands for all visits to replies since forgotten.
    let forgotten = as_float(node.visits().saturating_sub(all_visits + 1));
    let own_weight = tuning.estimate_weight * node.doubt() + forgotten;
    proof.clamp((own_weight * node.estimate() - sum) / (own_weight + weight))
}

/// An evaluator's opinion of a position, turned into priors and first guesses for its moves.
pub struct Judgement {
    pub opinion: Opinion,
    logits: [f32; Square::COUNT],
    /// Scratch space for `reset_nodes`.
    odds: [f32; Square::COUNT],
    tuning: Tuning,
}

impl Judgement {
    pub fn new(tuning: Tuning) -> Self {
        Self {
            opinion: Opinion::default(),
            logits: [0.0; Square::COUNT],
            odds: [0.0; Square::COUNT],
            tuning,
        }
    }

    /// Judges another position in the same buffer.
    #[inline]
    pub fn of(
        &mut self,
        position: &Position,
        squares: &[Square],
        evaluator: &mut (impl Evaluator + ?Sized),
    ) -> &mut Self {
        self.opinion = evaluator.evaluate(position, squares, &mut self.logits[..squares.len()]);
        self
    }

    /// Makes `nodes` the untried moves `squares`.
    #[inline]
    pub fn reset_nodes(&mut self, squares: &[Square], nodes: &[Node]) {
        let logits = &self.logits[..squares.len()];
        let top = logits.iter().fold(f32::MIN, |top, &logit| if logit > top { logit } else { top });
        let mut total = 0.0;
        for (odds, logit) in self.odds.iter_mut().zip(logits) {
            *odds = exp((logit - top) * self.tuning.prior_sharpness);
            total += *odds;
        }
        let scale = total.recip();
        let Opinion { value, doubt } = self.opinion;
        let first_play = value - self.tuning.first_play_reduction;
        let opinions = logits.iter().zip(&self.odds);
        for ((node, &square), (logit, odds)) in nodes.iter().zip(squares).zip(opinions) {
            let guess = first_play + self.tuning.first_play_slope * (logit - top);
            node.reset(square, odds * scale, if guess > -2.0 { guess } else { -2.0 }, doubt);
        }
    }
}

/// Within 5% of `e^x` for `x` from -5 to 0, and falling smoothly to nothing below.
fn exp(x: f32) -> f32 {
    let base = 1.0 + x * (1.0 / 256.0);
    // The floor keeps the result clear of subnormal numbers, which are slow.
    let base = if base > 0.9 { base } else { 0.9 };
    (0..8).fold(base, |power, _| power * power)
}
