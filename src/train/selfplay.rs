//! Games of the engine against itself, with enough variety to learn from.

use std::sync::Arc;
use std::time::Instant;

use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::game::{Position, Rules, Square};
use crate::network::{Network, NetworkEvaluator, Weights};
use crate::random::Random;
use crate::search::{Limits, Score, Search, Signals, Tree, Tuned, Tuning};
use crate::selfplay_file::{Choice, Games, Ply};
use crate::simd::Simd;

/// Serious games start in the very centre. Without this share the network hardly learns why.
const CENTRE_SHARE: f32 = 0.4;
/// Then come up to this many random plies.
const MOST_RANDOM_PLIES: usize = 5;
/// For this many plies, and later now and then, moves are drawn in proportion to their visits.
const SAMPLED_PLIES: usize = 10;
const LATE_SAMPLING: f32 = 0.15;
/// The part of the root's priors that is noise, so that every move is sometimes looked at.
const NOISE_SHARE: f32 = 0.15;
/// A search that tries more moves than one that plays to win, since the network has to learn from it
/// which of its priors are wrong.
const BROAD_SEARCH: Tuning = Tuning {
    prior_sharpness: 0.45,
    first_play_reduction: -0.25,
    batch_share: 0.1,
    smallest_batch: 1.0,
    ..Tuning::NETWORK
};

/// How to play. The games depend on these and the network alone, not on the number of threads.
#[derive(Clone, Copy, Debug)]
pub struct SelfPlay {
    pub rules: Rules,
    /// Iterations a move.
    pub nodes: u64,
    pub games: u64,
    pub seed: u64,
}

impl SelfPlay {
    /// Plays on rayon's threads.
    pub fn play(&self, weights: &Weights, progress: &ProgressBar) -> Games {
        progress.reset();
        progress.set_length(self.games);
        let evaluator = Tuned(evaluator_of(weights), BROAD_SEARCH);
        let equip = || (tree_for(self.nodes), evaluator.clone());
        let play = |(tree, evaluator): &mut (Tree, Tuned<NetworkEvaluator>), game: u64| {
            let game = self.play_one(tree, evaluator, &mut Random::for_training(self.seed, game));
            progress.inc(1);
            game
        };
        let games = (0..self.games).into_par_iter().map_init(equip, play);
        games.reduce(|| Games::new(self.rules), Games::followed_by)
    }

    fn play_one(
        &self,
        tree: &mut Tree,
        evaluator: &mut Tuned<NetworkEvaluator>,
        random: &mut Random,
    ) -> Games {
        let mut game = Games::new(self.rules);
        let mut position = self.play_opening(&mut game, random);
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        let signals = Signals::default();
        tree.clear();
        while !position.is_over() {
            let moves = position.legal_moves();
            let search = Search::new(tree, &position, &limits, &signals, Instant::now(), evaluator);
            search.add_noise(&noise(moves.len(), random), NOISE_SHARE);
            search.lead(evaluator, |_| {});
            let line = search.report().lines.swap_remove(0);
            let best = line.moves[0];

            let weights: Vec<f32> = match line.score {
                Score::Expected(_) => {
                    moves.iter().map(|&at| search.visits_unless_lost(at) as f32).collect()
                }
                Score::Loss(_) => vec![0.0; moves.len()],
                _ => moves.iter().map(|&square| f32::from(square == best)).collect(),
            };
            let most = weights.iter().copied().fold(0.0, f32::max);
            let samples = position.ply() < SAMPLED_PLIES || random.chance(LATE_SAMPLING);
            let square =
                if samples && most > 0.0 { moves[random.weighted(&weights)] } else { best };
            let policy: Vec<u8> = weights
                .iter()
                .map(|weight| (weight * 255.0 / most.max(1.0)).round() as u8)
                .collect();
            let choice = if square == best { Choice::Best } else { Choice::Exploratory };
            game.push(&Ply {
                position,
                square,
                choice,
                value: line.score.expected(),
                policy: &policy,
            });
            position.play(square);
        }
        game
    }

    fn play_opening(&self, game: &mut Games, random: &mut Random) -> Position {
        let mut position = Position::new(self.rules);
        let in_centre = random.chance(CENTRE_SHARE);
        // The lesser of two draws: short openings are the more common.
        let plies = random.below(MOST_RANDOM_PLIES + 1).min(random.below(2 * MOST_RANDOM_PLIES));
        for ply in 0..plies + usize::from(in_centre) {
            let moves = position.legal_moves();
            let square = if in_centre && ply == 0 {
                Square::new(4, 4)
            } else {
                moves[random.below(moves.len())]
            };
            game.push(&Ply { position, square, choice: Choice::Opening, value: 0.0, policy: &[] });
            position.play(square);
        }
        position
    }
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

/// Shares that add up to 1, any such split being as likely as any other.
fn noise(count: usize, random: &mut Random) -> Vec<f32> {
    let mut cuts: Vec<f32> = (1..count).map(|_| random.unit()).chain([0.0, 1.0]).collect();
    cuts.sort_by(f32::total_cmp);
    cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
}
