//! Fitting weights to samples.

use std::path::PathBuf;

use anyhow::{ensure, Result};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::gradient::Workspace;
use super::heads::Loss;
use super::matrix::add_scaled;
use super::optimiser::{quantise, Optimiser, WARM_UP_STEPS};
use super::recipe::{Overrides, Recipe};
use super::rounding::Rounding;
use super::samples::{shuffled_passes, Sample, Samples, Window};
use super::start::{Learner, Start};
use crate::engine::network::{NetworkFile, Shape};
use crate::game::Rules;
use crate::record::selfplay::Games;
use crate::support::random::Random;

/// A thread's share of a batch is at least this large, since each thread encodes every pattern.
const LEAST_SHARE: usize = 1024;
/// The loss that a fit reports is that of its last steps, one in so many of all.
const LOSS_DIVISOR: u64 = 10;

/// Takes gradients on rayon's threads.
pub struct Fitter {
    shape: Shape,
    workspaces: Vec<Workspace>,
    /// Of all batches since it was last taken.
    pub loss: Loss,
}

impl Fitter {
    pub fn new(shape: Shape) -> Self {
        Self { shape, workspaces: Vec::new(), loss: Loss::default() }
    }

    /// The mean gradient of a batch.
    pub fn gradient(&mut self, weights: &[f32], batch: &[Sample]) -> Vec<f32> {
        let threads = rayon::current_num_threads().min(batch.len().div_ceil(LEAST_SHARE));
        let shares = batch.par_chunks(batch.len().div_ceil(threads));
        self.workspaces.resize_with(shares.len(), || Workspace::new(self.shape));
        shares
            .zip(&mut self.workspaces)
            .for_each(|(share, workspace)| workspace.run(weights, share));
        let mut gradient = vec![0.0; weights.len()];
        for workspace in &self.workspaces {
            add_scaled(&mut gradient, (batch.len() as f32).recip(), &workspace.gradient);
            self.loss.add(workspace.loss);
        }
        gradient
    }

    /// One step of a fit whose weights are rounded by degrees. The `rate` falls with the part of the
    /// fit that is left.
    pub fn rounded_step(
        &mut self,
        optimiser: &mut Optimiser,
        rounding: &mut Rounding,
        batch: &[Sample],
        rate: f32,
        part_left: f32,
    ) {
        rounding.apply(&mut optimiser.weights, part_left);
        let mut gradient = self.gradient(&optimiser.weights, batch);
        rounding.mask(&mut gradient);
        optimiser.step(&gradient, rate * part_left);
    }
}

pub struct Fitted {
    pub network: NetworkFile,
    pub positions: usize,
    pub steps: u64,
    /// Over the last steps.
    pub loss: Loss,
    /// The weights whose byte is no longer what it was at the start.
    pub changed: usize,
}

impl Fitted {
    /// Whether the fit ended before it could do much.
    pub fn was_too_short(&self) -> bool {
        self.changed == 0 || self.steps < WARM_UP_STEPS
    }
}

/// Fits a network to all these self-play files together, with a rate that falls to zero. The bytes
/// of its large matrices become multiples of `coarseness`.
pub fn fit_files(
    paths: &[PathBuf],
    start: &Start,
    overrides: Overrides,
    coarseness: u8,
    seed: u64,
    progress: &ProgressBar,
) -> Result<Fitted> {
    let (rules, window) = read_files(paths)?;
    let random = &mut Random::for_training(seed, 0);
    let Learner { mut optimiser, experience, .. } = start.learner(Some(rules), random)?;
    let usual =
        if experience == 0 { Recipe::FIRST_FIT } else { Recipe::at(experience, window.labels()) };
    let (shape, recipe) = (optimiser.shape, overrides.applied_to(usual));
    let before = quantise(shape, &optimiser.weights);

    let mut fitter = Fitter::new(shape);
    let mut rounding = Rounding::new(shape, coarseness, random);
    let mut order = shuffled_passes(window.len(), Random::for_training(seed, 1));
    let steps = recipe.steps(window.len());
    progress.set_length(steps);
    for steps_left in (1..=steps).rev() {
        if steps_left == steps.div_ceil(LOSS_DIVISOR) {
            fitter.loss = Loss::default();
        }
        let part_left = steps_left as f32 / steps as f32;
        let indices = order.by_ref().take(recipe.batch);
        let batch = window.samples_at(indices, recipe.result_share, random);
        fitter.rounded_step(&mut optimiser, &mut rounding, &batch, recipe.rate, part_left);
        progress.inc(1);
    }
    ensure!(optimiser.is_finite(), "the fit has diverged; use a lower --rate");

    rounding.apply(&mut optimiser.weights, 0.0);
    let weights = quantise(shape, &optimiser.weights);
    let changed = weights.bytes.iter().zip(&before.bytes).filter(|(new, old)| new != old).count();
    let network = NetworkFile { rules, weights };
    Ok(Fitted { network, positions: window.len(), steps, loss: fitter.loss, changed })
}

fn read_files(paths: &[PathBuf]) -> Result<(Rules, Window)> {
    let (mut rules, mut window) = (None, Window::default());
    for path in paths {
        let games = Games::read(path)?;
        let (name, own, first) = (path.display(), games.rules, *rules.get_or_insert(games.rules));
        ensure!(own == first, "{name} has {own} rules, and the files before it {first}");
        window.0.push_back(Samples::of(&games));
    }
    ensure!(window.len() > 0, "the files hold no positions");
    Ok((rules.unwrap_or_default(), window))
}
