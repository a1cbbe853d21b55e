//! Which move an iteration goes down, and what it brings back up.

use std::hint::select_unpredictable;

use super::tree::Node;
use super::tuning::Tuning;
use crate::engine::numbers::{as_float, rough_inverse_sqrt, rough_log2};
use crate::game::Verdict;

/// The ply from which `minimax_share_by_ply` counts.
const MIDDLE_PLY: f32 = 40.0;

/// The bonus that a move gets for being little tried. It has two terms, both scaled by its doubt.
#[derive(Clone, Copy)]
pub struct Exploration {
    /// The weight of PUCT's term, which follows the prior and falls as the move's visits rise.
    puct: f32,
    /// The weight of UCB's term, which is blind to the prior and falls only with their square root.
    ucb: f32,
    head_start: f32,
}

impl Exploration {
    /// Among the moves of a position that has had `visits`.
    #[inline]
    pub fn after(visits: u64, tuning: &Tuning) -> Self {
        let visits = as_float(visits);
        let doublings = rough_log2(visits + 1.0);
        Self {
            puct: (tuning.cpuct + tuning.cpuct_growth * doublings) * visits.sqrt(),
            ucb: tuning.blind_exploration * doublings.sqrt(),
            head_start: tuning.head_start,
        }
    }

    pub fn times(self, factor: f32) -> Self {
        Self { puct: self.puct * factor, ucb: self.ucb * factor, ..self }
    }

    #[inline]
    fn bonus(self, node: &Node) -> f32 {
        let novelty = rough_inverse_sqrt(as_float(node.visits()) + self.head_start);
        node.doubt() * novelty * (self.puct * node.prior() * novelty + self.ucb)
    }
}

/// The move with the highest value and bonus so far.
#[derive(Default)]
struct Leader<'n> {
    node: Option<&'n Node>,
    score: u32,
}

impl<'n> Leader<'n> {
    #[inline]
    fn challenge(&mut self, node: &'n Node, exploration: Exploration) {
        // Lifts every score above zero, where floats sort like their bits and need no branch.
        const LIFT: f32 = 8.0;
        let score = (node.value() + LIFT + exploration.bonus(node)).to_bits();
        self.node = select_unpredictable(score >= self.score, Some(node), self.node);
        self.score = self.score.max(score);
    }
}

/// Chooses by value and bonus among the moves that could still beat `alpha`, the result that
/// the mover is already sure of.
pub fn select(moves: &[Node], exploration: Exploration, alpha: Verdict) -> Option<&Node> {
    let mut leader = Leader::default();
    for node in moves.iter().filter(|node| node.proof().can_beat(alpha)) {
        leader.challenge(node, exploration);
    }
    leader.node
}

/// As `select`, but quicker, for the replies of a position that has had `visits`. Those are
/// tried in the order in which they lie, so none behind the first untried one can be chosen. Each
/// that is weighed is first shown to `on_reply`, which may prefetch its own replies.
#[inline]
pub fn select_reply<'n>(
    replies: &'n [Node],
    visits: u64,
    alpha: Verdict,
    tuning: &Tuning,
    on_reply: impl Fn(&Node),
) -> Option<&'n Node> {
    let first = replies.first()?;
    if first.visits() == 0 && first.proof().can_beat(alpha) {
        return Some(first);
    }
    let (mut leader, exploration) = (Leader::default(), Exploration::after(visits, tuning));
    for reply in replies {
        on_reply(reply);
        if reply.proof().can_beat(alpha) {
            leader.challenge(reply, exploration);
            if reply.visits() == 0 {
                break;
            }
        }
    }
    leader.node
}

/// How many iterations in a row `node` may be given.
pub fn batch_size(node: &Node, tuning: &Tuning) -> u64 {
    (tuning.smallest_batch + as_float(node.visits()) * tuning.batch_share) as i64 as u64
}

/// Brings the value and the doubt of `node` up to date from the replies that still matter. They are
/// played at `ply`.
///
/// The value is computed afresh and not summed up over time. So it stays accurate after any number
/// of visits, and a refuted reply stops counting at once.
#[inline]
pub fn back_up(node: &Node, replies: &[Node], ply: usize, tuning: &Tuning) {
    let proof = node.proof();
    let alpha = proof.alpha_of_replies();
    let (mut all_visits, mut weight, mut sum, mut best) = (0, 0.0, 0.0, -1.0);
    let mut best_reply = node;
    for reply in replies {
        let (visits, value) = (reply.visits(), reply.value());
        all_visits += visits;
        if reply.proof().can_beat(alpha) {
            weight += as_float(visits);
            sum += as_float(visits) * value;
            best_reply = select_unpredictable(value > best, reply, best_reply);
            best = if value > best { value } else { best };
            // The rest are untried too, and are guessed to be no better.
            if visits == 0 {
                break;
            }
        }
    }
    let growth = tuning.minimax_growth * weight / (weight + tuning.minimax_visits);
    let lateness = tuning.minimax_share_by_ply * (ply as f32 - MIDDLE_PLY);
    let minimax = (tuning.minimax_share + lateness + growth).clamp(0.0, 1.0);
    let sum = sum + minimax * (best * weight - sum);
    // The estimate also stands for all visits to replies since forgotten.
    let forgotten = as_float(node.visits().saturating_sub(all_visits + 1));
    let doubt = node.doubt();
    let own_weight = tuning.estimate_weight * doubt + forgotten;
    node.set_value(proof.clamp((own_weight * node.estimate() - sum) / (own_weight + weight)));
    let step = tuning.doubt_step * tuning.doubt_visits / (tuning.doubt_visits + weight);
    node.set_doubt(doubt + step * (best_reply.doubt() - doubt));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::proof::Proof;
    use crate::game::Square;

    fn node(prior: f32, value: f32, doubt: f32, visits: u64) -> Node {
        let node = Node::default();
        node.reset(Square::new(4, 4), prior, value, doubt);
        node.add_visits(visits);
        node
    }

    #[test]
    fn a_doubt_follows_the_best_reply_and_does_not_drift() {
        let replies = [node(0.5, -0.3, 0.2, 3), node(0.5, 0.1, 0.8, 1)];
        let doubt_after = |backups, doubt_step| {
            let tuning = Tuning { doubt_step, doubt_visits: 4.0, ..Tuning::NETWORK };
            let parent = node(1.0, 0.0, 0.4, 5);
            (0..backups).for_each(|_| back_up(&parent, &replies, 40, &tuning));
            parent.doubt()
        };
        assert!((doubt_after(1, 0.5) - 0.5).abs() < 0.003);
        assert!((doubt_after(100, 0.0) - 0.4).abs() < 0.003);
    }

    #[test]
    fn an_untried_reply_with_a_proof_does_not_hide_those_behind_it() {
        let replies = [node(0.5, -1.0, 0.3, 0), node(0.3, 0.1, 0.3, 0), node(0.2, 0.0, 0.3, 0)];
        replies[0].set_proof(Proof::loss(3));
        let choice = select_reply(&replies, 1, Verdict::Loss, &Tuning::NETWORK, |_| {});
        assert!(std::ptr::eq(choice.unwrap(), &raw const replies[1]));
    }

    #[test]
    fn the_bonus_is_the_documented_one() {
        let tuning = Tuning {
            cpuct: 1.0,
            cpuct_growth: 0.1,
            blind_exploration: 0.2,
            head_start: 2.0,
            ..Tuning::NETWORK
        };
        for (prior, visits) in [(0.0, 0), (0.1, 7), (0.9, 1000)] {
            let tries = visits as f32 + 2.0;
            let exact = 0.4 * (2.0 * prior * 1023f32.sqrt() / tries + 0.2 * (10.0 / tries).sqrt());
            let bonus = Exploration::after(1023, &tuning).bonus(&node(prior, 0.0, 0.4, visits));
            assert!((bonus / exact - 1.0).abs() < 0.08, "{bonus} for {exact}");
        }
    }
}
