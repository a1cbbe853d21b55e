//! Games of the engine against itself, with enough variety to learn from.

use clap::ValueEnum;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::labeller::{evaluator_of, policy_bytes, Label, Labeller, SHORT_SEARCH};
use super::leaves::with_leaves;
use crate::engine::network::Weights;
use crate::engine::search::Tuning;
use crate::game::{Position, Rules, Square};
use crate::record::selfplay::{Choice, Games, Ply};
use crate::support::random::Random;

/// Serious games start in the very centre. Without this share the network hardly learns why.
const CENTRE_SHARE: f32 = 0.4;
/// Then come up to this many random plies.
const MOST_RANDOM_PLIES: usize = 5;
/// For this many plies, and later now and then, moves are drawn in proportion to their visits.
const SAMPLED_PLIES: usize = 10;
const LATE_SAMPLING: f32 = 0.15;
/// The iterations a move of a game that only serves to find leaves.
const QUICK_NODES: u64 = 24;
/// A search that tries more moves than one that plays to win, since the network has to learn from it
/// which of its priors are wrong. A dive would leave it no visits to learn from.
const BROAD_SEARCH: Tuning =
    Tuning { prior_sharpness: 0.45, fpu_reduction: -0.25, dive_share: 0.0, ..SHORT_SEARCH };

/// The positions that self-play searches in earnest, for a network to learn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Labels {
    /// Those of the games. Best for a young network
    Plies,
    /// Some beside the games, such as a search asks about. Best for a trained network
    Leaves,
}

/// How to play. The games depend on these and the network alone, not on the number of threads.
#[derive(Clone, Copy, Debug)]
pub struct SelfPlay {
    pub rules: Rules,
    pub labels: Labels,
    /// Iterations for each of those positions.
    pub nodes: u64,
    /// Side lines to leaves start no earlier than this.
    pub first_ply: usize,
    pub games: u64,
    pub seed: u64,
}

impl SelfPlay {
    /// Plays on rayon's threads, and starts no more games once it `is_stopped`.
    pub fn play(
        &self,
        weights: &Weights,
        is_stopped: impl Fn() -> bool + Sync,
        progress: &ProgressBar,
    ) -> Games {
        progress.reset();
        progress.set_length(self.games);
        let evaluator = evaluator_of(weights);
        let equip = || Labeller::new(evaluator.clone(), self.nodes);
        let play = |labeller: &mut Labeller, game: u64| {
            let random = &mut Random::for_training(self.seed, game);
            let game = match self.labels {
                Labels::Plies => self.play_one(labeller, self.nodes, random),
                Labels::Leaves => {
                    let game = self.play_one(labeller, self.nodes.min(QUICK_NODES), random);
                    with_leaves(game, self, labeller, random)
                }
            };
            progress.inc(1);
            game
        };
        let numbers = (0..self.games).into_par_iter().filter(|_| !is_stopped());
        let games = numbers.map_init(equip, play);
        games.reduce(|| Games::new(self.rules), Games::followed_by)
    }

    fn play_one(&self, labeller: &mut Labeller, nodes: u64, random: &mut Random) -> Games {
        let mut game = Games::new(self.rules);
        let mut position = self.play_opening(&mut game, random);
        labeller.new_game();
        while !position.is_over() {
            let moves = position.legal_moves();
            let noise = noise(moves.len(), random);
            let Label { value, best, weights } =
                labeller.search(&position, nodes, BROAD_SEARCH, Some(&noise));
            let samples = position.ply() < SAMPLED_PLIES || random.chance(LATE_SAMPLING);
            let can_sample = weights.iter().any(|&weight| weight > 0.0);
            let square =
                if samples && can_sample { moves[random.weighted(&weights)] } else { best };
            let choice = if square == best { Choice::Best } else { Choice::Exploratory };
            game.push(&Ply { position, square, choice, value, policy: &policy_bytes(&weights) });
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

/// Shares that add up to 1, any such split being as likely as any other.
fn noise(count: usize, random: &mut Random) -> Vec<f32> {
    let mut cuts: Vec<f32> = (1..count).map(|_| random.unit()).chain([0.0, 1.0]).collect();
    cuts.sort_by(f32::total_cmp);
    cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
}
