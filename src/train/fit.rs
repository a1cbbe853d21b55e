//! Fitting weights to samples.

use std::path::PathBuf;

use anyhow::{ensure, Context, Result};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::games::Games;
use super::gradient::Workspace;
use super::heads::Loss;
use super::matrix::add_scaled;
use super::optimiser::{quantise, Optimiser};
use super::random::Random;
use super::samples::{Samples, Window};
use crate::network::{Layout, NetworkFile, Shape};

/// A thread's share of a batch is at least this large, since each thread encodes every pattern.
const LEAST_SHARE: usize = 1024;
/// For this last part of a fit the gradient is taken at the rounded weights, which lets the
/// weights make up for each other's rounding.
const ROUNDED_PART: f32 = 0.1;

/// Takes gradients on rayon's threads.
pub struct Fitter {
    batch: usize,
    workspaces: Vec<Workspace>,
    /// Of all batches since it was last taken.
    pub loss: Loss,
}

impl Fitter {
    pub fn new(shape: Shape, batch: usize) -> Self {
        let shares = rayon::current_num_threads().min(batch.div_ceil(LEAST_SHARE));
        Self {
            batch,
            workspaces: (0..shares).map(|_| Workspace::new(shape)).collect(),
            loss: Loss::default(),
        }
    }

    /// The mean gradient of a random batch.
    pub fn gradient(&mut self, weights: &[f32], window: &Window, random: &mut Random) -> Vec<f32> {
        let samples = window.draw(self.batch, random);
        let shares = samples.par_chunks(self.batch.div_ceil(self.workspaces.len()));
        shares
            .zip(&mut self.workspaces)
            .for_each(|(share, workspace)| workspace.run(weights, share));
        let mut gradient = vec![0.0; weights.len()];
        for workspace in &self.workspaces {
            add_scaled(&mut gradient, (self.batch as f32).recip(), &workspace.gradient);
            self.loss.add(workspace.loss);
        }
        gradient
    }
}

/// How to fit.
#[derive(Clone, Copy, Debug)]
pub struct Fitting {
    /// How often each position is used, on average.
    pub passes: f64,
    pub batch: usize,
    pub rate: f32,
    /// The part of each value target that is the game's result. Without it, news of the endings
    /// reaches the openings of a fresh network only over many generations.
    pub result_share: f32,
    pub seed: u64,
}

impl Fitting {
    pub(super) fn steps(&self, positions: usize) -> u64 {
        (self.passes * positions as f64 / self.batch as f64).ceil() as u64
    }
}

/// Fits a network to all these self-play files together, with a rate that falls to zero. Also
/// returns the loss over the last steps.
pub fn fit_files(
    paths: &[PathBuf],
    start: Option<&NetworkFile>,
    fitting: &Fitting,
    progress: &ProgressBar,
) -> Result<(NetworkFile, Loss)> {
    let mut window = Window::default();
    let mut rules = None;
    for path in paths {
        let games = Games::read(path)?;
        let first = *rules.get_or_insert(games.rules);
        ensure!(
            games.rules == first,
            "{} has {} rules, and the files before it {first}",
            path.display(),
            games.rules
        );
        window.0.push_back(Samples::of(&games, fitting.result_share));
    }
    let rules = rules.filter(|_| window.len() > 0).context("the files hold no positions")?;

    let random = &mut Random::new(fitting.seed, 0);
    let mut optimiser = match start {
        Some(start) => Optimiser::from_weights(&start.weights),
        None => Optimiser::random(Shape::FIRST, random),
    };
    let shape = optimiser.shape;
    let mut fitter = Fitter::new(shape, fitting.batch);
    let steps = fitting.steps(window.len());
    let rounded_steps = (steps as f32 * ROUNDED_PART).ceil() as u64;
    progress.set_length(steps);
    for steps_left in (1..=steps).rev() {
        if steps_left == rounded_steps {
            fitter.loss = Loss::default();
        }
        let rounded = (steps_left <= rounded_steps)
            .then(|| Layout::of(shape).floats_of(&quantise(shape, &optimiser.weights).bytes));
        let gradient =
            fitter.gradient(rounded.as_ref().unwrap_or(&optimiser.weights), &window, random);
        optimiser.step(&gradient, fitting.rate * steps_left as f32 / steps as f32);
        progress.inc(1);
    }
    Ok((NetworkFile { rules, weights: quantise(shape, &optimiser.weights) }, fitter.loss))
}
