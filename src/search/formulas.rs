//! The arithmetic of the search. It uses no fused multiply-add and no platform `exp`, so that
//! every CPU gets the same bits.

use super::evaluator::{Evaluator, Opinion};
use super::node::Node;
use super::proof::Bound;
use super::tuning::Tuning;
use crate::game::{Position, Square};

/// Through `i64`, which x86-64 converts in one instruction.
pub fn as_float(visits: u64) -> f32 {
    visits as i64 as f32
}

/// The weight of the exploration term among the moves of a position that has had `visits`.
pub fn exploration(visits: u64, tuning: &Tuning) -> f32 {
    let visits = as_float(visits);
    (tuning.exploration + tuning.exploration_growth * rough_log2(visits.max(1.0))) * visits.sqrt()
}

/// Chooses by PUCT among the moves that could still beat what is `secured`. Each move is first
/// shown to `on_move`, which may prefetch its replies.
#[inline]
pub fn select(
    moves: &[Node],
    exploration: f32,
    secured: Bound,
    on_move: impl Fn(&Node),
) -> Option<&Node> {
    // Lifts every score above zero, where floats sort like their bits and need no branch.
    const LIFT: f32 = 8.0;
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
pub fn batch_size(node: &Node, tuning: &Tuning) -> u64 {
    1 + (as_float(node.visits()) * tuning.batch_share) as u64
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
    let growth = tuning.minimax_growth * weight / (weight + tuning.minimax_visits);
    let minimax = (tuning.minimax_share + growth).min(1.0);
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
}

impl Judgement {
    pub fn new() -> Self {
        Self { opinion: Opinion::default(), logits: [0.0; _], odds: [0.0; _] }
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
        self.opinion = evaluator.evaluate(position, squares, &mut self.logits[..squares.len()]);
        self.opinion.doubt += tuning.doubt_floor * (1.0 - self.opinion.doubt);
        self
    }

    /// Makes `nodes` the untried moves `squares`.
    #[inline]
    pub fn reset_nodes(&mut self, squares: &[Square], nodes: &[Node], tuning: &Tuning) {
        let logits = &self.logits[..squares.len()];
        let top = logits.iter().fold(f32::MIN, |top, &logit| if logit > top { logit } else { top });
        let mut total = 0.0;
        for (odds, logit) in self.odds.iter_mut().zip(logits) {
            *odds = exp((logit - top) * tuning.prior_sharpness);
            total += *odds;
        }
        let scale = total.recip();
        let Opinion { value, doubt } = self.opinion;
        let reduction = tuning.first_play_reduction + tuning.first_play_reduction_by_doubt * doubt;
        let slope = tuning.first_play_slope + tuning.first_play_slope_by_doubt * doubt;
        let opinions = logits.iter().zip(&self.odds);
        for ((node, &square), (logit, odds)) in nodes.iter().zip(squares).zip(opinions) {
            let guess = value - reduction + slope * (logit - top);
            node.reset(square, odds * scale, if guess > -2.0 { guess } else { -2.0 }, doubt);
        }
    }
}

/// Within 0.09 of the logarithm of a positive number: its bits, read as a whole number.
pub fn rough_log2(x: f32) -> f32 {
    (x.to_bits() as i32 - 1f32.to_bits() as i32) as f32 / (1 << 23) as f32
}

/// The inverse of `rough_log2`, for powers from -100 to 100. It stays the same beyond those.
pub fn rough_exp2(power: f32) -> f32 {
    let bits = (power.clamp(-100.0, 100.0) * (1 << 23) as f32) as i32 + 1f32.to_bits() as i32;
    f32::from_bits(bits as u32)
}

/// Within 5% of `e^x` for `x` from -5 to 0, and falling smoothly to nothing below.
fn exp(x: f32) -> f32 {
    let base = 1.0 + x * (1.0 / 256.0);
    // The floor keeps the result clear of subnormal numbers, which are slow.
    let base = if base > 0.9 { base } else { 0.9 };
    (0..8).fold(base, |power, _| power * power)
}
