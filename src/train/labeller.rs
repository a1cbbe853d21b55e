//! What a network, and a search with it, think of a position.

use std::sync::Arc;
use std::time::Instant;

use crate::engine::endgame::{ProofTable, VectorLevel};
use crate::engine::network::{Network, NetworkEvaluator, Weights};
use crate::engine::search::{Evaluator, Limits, Score, Search, Signals, Tree, Tuned, Tuning};
use crate::engine::simd::Simd;
use crate::engine::Diving;
use crate::game::{Position, Square};

/// For the dives: enough for the leaves of one game, and quick to clear for the next.
const TABLE_BYTES: usize = 512 << 10;
/// The part of the root's priors that noise replaces, so that every move is sometimes looked at.
const NOISE_SHARE: f32 = 0.15;
/// Batches of visits save time in a long search, but waste too much of a short one. A label has no
/// use for the shortest win.
pub const SHORT_SEARCH: Tuning =
    Tuning { batch_share: 0.1, smallest_batch: 1.0, mate_budget: 0.0, ..Tuning::NETWORK };

/// The result of a search.
pub struct Label {
    /// For the side to move.
    pub value: f32,
    pub best: Square,
    /// The visits of each legal move. With a proof the best move has 1, or none has if all lose.
    pub weights: Vec<f32>,
}

/// What the network says without a search.
pub struct Glance {
    /// For the side to move.
    pub value: f32,
    /// Of each legal move against the likeliest.
    pub odds: Vec<f32>,
}

impl Glance {
    /// A `sharpness` below 1 evens out the odds.
    pub fn of(evaluator: &mut impl Evaluator, position: &Position, sharpness: f32) -> Self {
        let moves = position.legal_moves();
        let mut logits = vec![0.0; moves.len()];
        let value = evaluator.evaluate(position, &moves, &mut logits).value;
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        // The platforms' own `exp` differ in their last bits, and the games must not.
        let odds = logits.iter().map(|logit| libm::expf(sharpness * (logit - top))).collect();
        Self { value, odds }
    }
}

/// One thread's network, tree and table. The table serves a game's earlier positions with what its
/// later ones proved.
pub struct Labeller {
    pub evaluator: Diving<Tuned<NetworkEvaluator>>,
    tree: Tree,
}

impl Labeller {
    pub fn new(evaluator: NetworkEvaluator, most_nodes: u64) -> Self {
        let table = ProofTable::new(TABLE_BYTES).expect("the table is small").into();
        let evaluator = Diving {
            evaluator: Tuned(evaluator, Tuning::NETWORK),
            table,
            level: VectorLevel::new(),
        };
        Self { evaluator, tree: tree_for(most_nodes) }
    }

    /// Keeps a game's labels from depending on the games that this thread has had before.
    pub fn new_game(&mut self) {
        self.evaluator.table.clear();
        self.forget();
    }

    /// Keeps the next search from building on the last.
    pub fn forget(&mut self) {
        self.tree.clear();
    }

    /// `noise` has a share for each legal move.
    pub fn search(
        &mut self,
        position: &Position,
        nodes: u64,
        tuning: Tuning,
        noise: Option<&[f32]>,
    ) -> Label {
        let Self { evaluator, tree } = self;
        let Tuned(_, constants) = &mut evaluator.evaluator;
        *constants = tuning;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let signals = Signals::default();
        let search = Search::new(tree, position, &limits, &signals, Instant::now(), evaluator);
        if let Some(noise) = noise {
            search.add_noise(noise, NOISE_SHARE);
        }
        search.lead(evaluator, |_| {});
        let line = search.report().lines.swap_remove(0);
        let best = line.moves[0];
        let weight = |&square: &Square| match line.score {
            Score::Expected(_) => search.visits_unless_lost(square) as f32,
            Score::Loss(_) => 0.0,
            _ => f32::from(square == best),
        };
        let weights = position.legal_moves().iter().map(weight).collect();
        Label { value: line.score.expected(), best, weights }
    }
}

/// The weights as a file holds them: the largest is 255.
pub fn policy_bytes(weights: &[f32]) -> Vec<u8> {
    let most = weights.iter().copied().fold(f32::EPSILON, f32::max);
    weights.iter().map(|weight| (weight * 255.0 / most).round() as u8).collect()
}

pub fn evaluator_of(weights: &Weights) -> NetworkEvaluator {
    let network = Network::new(weights);
    network.warm_up();
    NetworkEvaluator::new(Arc::new(network), Simd::best())
}

/// A tree for searches of so many iterations.
pub fn tree_for(nodes: u64) -> Tree {
    Tree::with_mebibytes(2 + (nodes >> 10) as usize)
}
