//! Teaching the solver's cost network, from the solver's own work with that network.

mod examiner;

use std::collections::VecDeque;

use anyhow::{ensure, Context, Result};
use rayon::prelude::*;

use super::budget::Budget;
use super::fit::Fitter;
use super::heads::Loss;
use super::labeller::evaluator_of;
use super::optimiser::{quantise, Optimiser};
use super::rounding::Rounding;
use super::samples::Sample;
use crate::engine::prover::CostNetwork;
use crate::game::{Position, Rules, Symmetry};
use crate::support::random::Random;
use examiner::Examiner;

/// How often each of `CostNetwork::RULES` is played.
const RULE_SHARES: [f32; 3] = [0.78, 0.14, 0.08];
/// Of each round. Its batches draw each label so many times, from those of so many rounds.
const STEPS: usize = 48;
const PASSES: usize = 3;
const RECENT_ROUNDS: usize = 8;

/// What a cost network is taught. It forgets some of the rest.
#[derive(Clone, Copy)]
pub enum Subject {
    /// The positions of any game, under these rules or under all that it serves.
    Games(Option<Rules>),
    /// Those in the proof of one, whose game is not over.
    Proof(Position),
}

/// Each round makes labels with the network as it is, and fits it to the recent ones.
pub struct CostTraining {
    optimiser: Optimiser,
    rounding: Rounding,
    fitter: Fitter,
    subject: Subject,
    /// The labels of the latest rounds.
    recent: VecDeque<Vec<Sample<'static>>>,
    random: Random,
    pub rounds: u64,
    pub labels: usize,
}

impl CostTraining {
    /// The bytes of the large matrices become multiples of `coarseness`.
    pub fn new(
        CostNetwork(start): &CostNetwork,
        subject: Subject,
        coarseness: u8,
        seed: u64,
    ) -> Self {
        let mut random = Random::for_training(seed, 0);
        Self {
            optimiser: Optimiser::from_weights(start),
            rounding: Rounding::new(start.shape, coarseness, &mut random),
            fitter: Fitter::new(start.shape),
            subject,
            recent: VecDeque::new(),
            random,
            rounds: 0,
            labels: 0,
        }
    }

    /// One round of so many `walks`, at a `rate` that the `budget` anneals. Returns the loss.
    pub fn advance(&mut self, walks: u64, rate: f32, budget: &Budget) -> Result<Loss> {
        let fresh = self.label(walks);
        self.labels += fresh.len();
        if !fresh.is_empty() {
            self.recent.push_front(fresh);
            self.recent.truncate(RECENT_ROUNDS);
        }
        let latest = self.recent.front();
        let latest =
            latest.context("the position takes no search, so there is nothing to learn")?;
        let batch_size = (PASSES * latest.len()).div_ceil(STEPS);
        let recent: Vec<_> = self.recent.iter().flatten().collect();
        for step in 0..STEPS {
            let heat = budget.heat(self.rounds as f64 + step as f64 / STEPS as f64);
            let random = &mut self.random;
            let draw = |_| Sample {
                symmetry: Symmetry::ALL[random.below(Symmetry::ALL.len())],
                ..*recent[random.below(recent.len())]
            };
            let batch: Vec<_> = (0..batch_size).map(draw).collect();
            self.fitter.rounded_step(&mut self.optimiser, &mut self.rounding, &batch, rate, heat);
        }
        self.rounds += 1;
        ensure!(self.optimiser.is_finite(), "the fit has diverged; use a lower --rate");
        Ok(std::mem::take(&mut self.fitter.loss))
    }

    fn network(&self) -> CostNetwork {
        CostNetwork(quantise(self.optimiser.shape, &self.optimiser.weights))
    }

    pub fn finish(mut self) -> CostNetwork {
        self.rounding.apply(&mut self.optimiser.weights, 0.0);
        self.network()
    }

    fn label(&mut self, walks: u64) -> Vec<Sample<'static>> {
        let (forecaster, seed) = (evaluator_of(&self.network().0), self.random.seed());
        let equip = || Examiner::new(forecaster.clone());
        let walk = |examiner: &mut Examiner, number: u64| {
            let random = &mut Random::for_training(seed, number);
            let root = match self.subject {
                Subject::Games(rules) => {
                    let rules =
                        rules.unwrap_or_else(|| CostNetwork::RULES[random.weighted(&RULE_SHARES)]);
                    examiner.middle_game(rules, random)
                }
                Subject::Proof(root) => root,
            };
            examiner.walk(root, random)
        };
        (0..walks).into_par_iter().map_init(equip, walk).flatten_iter().collect()
    }
}
