//! The whole loop of self-play and fitting, kept in a folder from which it can resume.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use indicatif::ProgressBar;

use super::checkpoint::Checkpoint;
use super::fit::{Fitter, Fitting};
use super::games::Games;
use super::heads::Loss;
use super::optimiser::{quantise, Optimiser};
use super::random::Random;
use super::samples::{Samples, Window};
use super::selfplay::SelfPlay;
use crate::game::Rules;
use crate::network::{Network, NetworkFile, Shape};
use crate::output::{Files, Kind};

/// Fitting draws on the newest part of all positions, since older ones came from weaker play.
const WINDOW_PART: f64 = 0.5;

/// What each generation does.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub games: u64,
    pub nodes: u64,
    /// The most positions that fitting draws on.
    pub window: usize,
    pub fitting: Fitting,
}

pub struct Run {
    folder: PathBuf,
    schedule: Schedule,
    state: Checkpoint,
    window: Window,
    fitter: Fitter,
    /// Keeps a second run out of the folder, for as long as this process lives.
    _lock: File,
}

impl Run {
    /// Resumes from the folder's checkpoint if there is one. Otherwise it starts from the network
    /// `start` or from random weights, under `rules`, those of `start` or the default ones.
    pub fn open(
        folder: &Path,
        rules: Option<Rules>,
        start: Option<&NetworkFile>,
        schedule: Schedule,
    ) -> Result<Self> {
        let name = folder.display();
        let lock = lock(folder).with_context(|| format!("cannot use {name}"))?;

        let checkpoint = checkpoint_path(folder);
        let state = if checkpoint.exists() {
            Checkpoint::read(&checkpoint)?
        } else {
            let is_used = games_path(folder, 1).exists() || network_path(folder).exists();
            ensure!(
                !is_used,
                "{name} holds games or a network but no checkpoint; use a new folder"
            );
            let random = &mut Random::new(schedule.fitting.seed, 0);
            let optimiser = match start {
                Some(start) => Optimiser::from_weights(&start.weights),
                None => Optimiser::random(Shape::FIRST, random),
            };
            let rules = rules.or(start.map(|network| network.rules)).unwrap_or_default();
            Checkpoint { rules, generations: 0, positions: 0, optimiser }
        };
        let same_rules = rules.is_none_or(|rules| rules == state.rules);
        ensure!(same_rules, "the run in {name} is for {} rules", state.rules);

        let (window, fitter) =
            (Window::default(), Fitter::new(state.optimiser.shape, schedule.fitting.batch));
        let mut run = Self { folder: folder.into(), schedule, state, window, fitter, _lock: lock };
        run.load_window()?;
        run.save()?;
        Ok(run)
    }

    pub fn generations(&self) -> u64 {
        self.state.generations
    }

    pub fn positions(&self) -> u64 {
        self.state.positions
    }

    pub fn network_path(&self) -> PathBuf {
        network_path(&self.folder)
    }

    /// Plays one generation's games, fits to the window, and saves everything.
    pub fn advance(&mut self, progress: &ProgressBar) -> Result<Loss> {
        let Schedule { games, nodes, fitting, .. } = self.schedule;
        let generation = self.state.generations + 1;
        let random = &mut Random::new(fitting.seed, generation);

        progress.reset();
        progress.set_length(games);
        let self_play = SelfPlay { rules: self.state.rules, nodes, games, seed: random.seed() };
        let games = self_play.play(Network::new(&self.network().weights), || progress.inc(1));
        replace(&games_path(&self.folder, generation), &games.to_bytes())?;
        let samples = Samples::of(&games, fitting.result_share);
        let new_positions = samples.len();
        self.window.0.push_back(samples);
        self.state.positions += new_positions as u64;
        self.window.trim(self.window_size());

        let optimiser = &mut self.state.optimiser;
        for _ in 0..fitting.steps(new_positions) {
            let gradient = self.fitter.gradient(&optimiser.weights, &self.window, random);
            optimiser.step(&gradient, fitting.rate);
        }
        self.state.generations = generation;
        self.save()?;
        Ok(std::mem::take(&mut self.fitter.loss))
    }

    fn network(&self) -> NetworkFile {
        NetworkFile {
            rules: self.state.rules,
            weights: quantise(self.state.optimiser.shape, &self.state.optimiser.average),
        }
    }

    /// The checkpoint goes first: the network can be made from it again.
    fn save(&self) -> Result<()> {
        replace(&checkpoint_path(&self.folder), &self.state.to_bytes())?;
        replace(&self.network_path(), &self.network().to_bytes())
    }

    fn window_size(&self) -> usize {
        self.schedule.window.min((self.state.positions as f64 * WINDOW_PART) as usize)
    }

    /// Reads the newest games until the window is full. Old files may have been deleted.
    fn load_window(&mut self) -> Result<()> {
        let newest_first =
            (1..=self.state.generations).rev().map(|at| games_path(&self.folder, at));
        for path in newest_first.take_while(|path| path.exists()) {
            if self.window.len() >= self.window_size() {
                break;
            }
            self.window
                .0
                .push_front(Samples::of(&Games::read(&path)?, self.schedule.fitting.result_share));
        }
        Ok(())
    }
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let kind = Kind { name: "a file of a run", begins: |head| head.starts_with(b"9FOLD") };
    Files::default().replace(path, kind)?.write(bytes)
}

fn lock(folder: &Path) -> Result<File> {
    std::fs::create_dir_all(folder)?;
    let file = File::options().create(true).append(true).open(folder.join("lock"))?;
    // Some network file systems have no locks, which is no reason to stop.
    ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another run is using it");
    Ok(file)
}

fn checkpoint_path(folder: &Path) -> PathBuf {
    folder.join("checkpoint")
}

fn network_path(folder: &Path) -> PathBuf {
    folder.join("latest.net")
}

fn games_path(folder: &Path, generation: u64) -> PathBuf {
    folder.join(format!("{generation:06}.games"))
}
