//! The evaluators and random streams of one game.

use std::sync::{Arc, Mutex, MutexGuard};

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::assistant::Assistant;
use super::networks;
use super::options::Options;
use crate::engine::network::NetworkEvaluator;
use crate::engine::playout::PlayoutEvaluator;
use crate::engine::search::{Evaluator, Tuned};
use crate::engine::simd::Simd;
use crate::engine::sparring::RandomPlayer;
use crate::support::lock::held;

type AnyEvaluator = Box<dyn Evaluator + Send>;

pub struct Team {
    pub leader: AnyEvaluator,
    pub helpers: Vec<AnyEvaluator>,
    pub assistant: Assistant,
    pub random: RandomPlayer,
    /// Until its first search, the tree holds the work of another team.
    pub owns_tree: bool,
}

impl Team {
    pub fn shared(options: &Options) -> Arc<Mutex<Self>> {
        let mut seeds = SplitMix64::seed_from_u64(options.seed);
        Arc::new(Mutex::new(Self {
            random: RandomPlayer::new(seeds.next_u64()),
            leader: evaluator(options, seeds.next_u64()),
            helpers: (1..options.threads).map(|_| evaluator(options, seeds.next_u64())).collect(),
            assistant: Assistant::new(options),
            owns_tree: false,
        }))
    }

    /// Waits for the search that has the team.
    pub fn lock(shared: &Mutex<Self>) -> MutexGuard<'_, Self> {
        held(shared.lock())
    }
}

fn evaluator(options: &Options, seed: u64) -> AnyEvaluator {
    let simd = options.simd.unwrap_or_else(Simd::best);
    let tuning = options.tuning();
    match networks::chosen(options) {
        Some(network) => Box::new(Tuned(NetworkEvaluator::new(network, simd), tuning)),
        None => Box::new(Tuned(PlayoutEvaluator::new(simd, seed), tuning)),
    }
}
