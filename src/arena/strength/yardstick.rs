//! The opponents that define the scale of `ninefold rate`.
//!
//! They must play the same moves in every release, so they share neither the engine's search nor
//! its networks. A test pins their games. Do not improve them.

use std::sync::Arc;

use crate::engine::network::{Network, NetworkEvaluator, NetworkFile};
use crate::engine::search::Evaluator;
use crate::engine::simd::Simd;
use crate::game::{Position, Square};
use crate::support::random::Random;

/// Each rung's random moves in a hundred, and the nodes that it searches otherwise.
const RUNGS: [(usize, u32); 11] = [
    (100, 0),
    (80, 8),
    (60, 8),
    (40, 8),
    (22, 16),
    (8, 16),
    (0, 32),
    (0, 128),
    (0, 512),
    (0, 2048),
    (0, 8192),
];
/// Before this ply a move is drawn by the network's priors, so that games differ.
const SAMPLED_PLIES: usize = 6;
const EXPLORATION: f32 = 1.0;

/// One of a ladder of players, from random play upwards: plain PUCT on a fixed network, with lapses.
pub struct Yardstick {
    lapses: usize,
    nodes: u32,
    evaluator: NetworkEvaluator,
}

/// A move, and the search after it.
struct Branch {
    square: Square,
    prior: f32,
    visits: f32,
    /// The sum of the visits' results, for the side that made the move.
    total: f32,
    replies: Vec<Branch>,
}

impl Yardstick {
    pub const RUNGS: usize = RUNGS.len();

    pub fn new(rung: usize) -> Self {
        let file = NetworkFile::from_bytes(include_bytes!("../../../networks/yardstick.net"));
        let network = Network::new(&file.expect("the tests play with it").weights);
        let (lapses, nodes) = RUNGS[rung];
        Self { lapses, nodes, evaluator: NetworkEvaluator::new(Arc::new(network), Simd::best()) }
    }

    /// One of `moves`, which are legal.
    pub fn choose(&mut self, position: &Position, moves: &[Square], random: &mut Random) -> Square {
        if random.below(100) < self.lapses {
            return moves[random.below(moves.len())];
        }
        if let Some(square) = position.winning_move().filter(|square| moves.contains(square)) {
            return square;
        }
        let (mut branches, value) = self.expand(position);
        branches.retain(|branch| moves.contains(&branch.square));
        if position.ply() < SAMPLED_PLIES {
            let priors: Vec<_> = branches.iter().map(|branch| branch.prior).collect();
            return branches[random.weighted(&priors)].square;
        }
        for _ in 0..self.nodes {
            self.visit(position, &mut branches, value);
        }
        let best = branches
            .iter()
            .max_by(|a, b| a.visits.total_cmp(&b.visits).then(a.total.total_cmp(&b.total)));
        best.expect("there is a move").square
    }

    /// The moves of a position, and its value for the side to move.
    fn expand(&mut self, position: &Position) -> (Vec<Branch>, f32) {
        let moves = position.legal_moves();
        let mut odds = vec![0.0; moves.len()];
        let value = self.evaluator.evaluate(position, &moves, &mut odds).value;
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        for logit in &mut odds {
            *logit = libm::expf(*logit - top);
        }
        let sum: f32 = odds.iter().sum();
        let branch = |(&square, odds): (&Square, f32)| Branch {
            square,
            prior: odds / sum,
            visits: 0.0,
            total: 0.0,
            replies: Vec::new(),
        };
        (moves.iter().zip(odds).map(branch).collect(), value)
    }

    /// One iteration. Returns its result for the side to move, whose `untried` moves are worth that.
    fn visit(&mut self, position: &Position, branches: &mut [Branch], untried: f32) -> f32 {
        let weight = EXPLORATION * (1.0 + branches.iter().map(|it| it.visits).sum::<f32>()).sqrt();
        let urgency = |it: &Branch| {
            let mean = if it.visits > 0.0 { it.total / it.visits } else { untried };
            mean + weight * it.prior / (1.0 + it.visits)
        };
        let branch = branches.iter_mut().max_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        let branch = branch.expect("there is a move");
        let next = position.after(branch.square);
        let result = if let Some(outcome) = next.outcome() {
            outcome.value_for(position.side_to_move()).into()
        } else if next.winning_move().is_some() {
            -1.0
        } else if branch.replies.is_empty() {
            let (replies, value) = self.expand(&next);
            branch.replies = replies;
            -value
        } else {
            -self.visit(&next, &mut branch.replies, -branch.total / branch.visits)
        };
        branch.visits += 1.0;
        branch.total += result;
        result
    }
}
