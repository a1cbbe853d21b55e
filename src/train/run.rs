//! The whole loop of self-play and fitting, kept in a folder from which it can resume.

use std::cmp::Ordering;
use std::fmt;
use std::path::Path;

use anyhow::{ensure, Result};
use indicatif::ProgressBar;

use super::budget::Budget;
use super::checkpoint::Checkpoint;
use super::duel::{Duel, DuelResult};
use super::fit::Fitter;
use super::folder::Folder;
use super::heads::Loss;
use super::optimiser::{quantise, Optimiser};
use super::recipe::{Overrides, Recipe};
use super::samples::{Samples, Window};
use super::selfplay::SelfPlay;
use super::start::{Learner, Start};
use crate::engine::network::{NetworkFile, Weights};
use crate::game::Rules;
use crate::record::selfplay::Games;
use crate::support::random::Random;

/// Fitting draws on the newest part of all positions, since older ones came from weaker play.
const WINDOW_PART: f64 = 0.5;
/// Gains come ever more slowly. So matches grow rarer and longer, and keep one share of the work.
const FIRST_MATCH_POSITIONS: u64 = 100_000;
const GROWTH_BETWEEN_MATCHES: f64 = 1.5;
const POSITIONS_PER_PAIR: u64 = 1000;
const LEAST_PAIRS: u64 = 20;
/// A match has half the nodes of self-play, up to these.
const MOST_NODES: u64 = 1000;
/// After a defeat the network counts as this many times as experienced, which halves its rate.
const CAUTION: u64 = 4;

/// What a run is asked to do.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// For each generation.
    pub games: u64,
    /// The most positions that fitting draws on.
    pub window: usize,
    pub overrides: Overrides,
    pub budget: Budget,
    pub seed: u64,
}

pub struct Run {
    folder: Folder,
    schedule: Schedule,
    state: Checkpoint,
    /// The start, or the last network that proved itself stronger than the best before it.
    best: Weights,
    window: Window,
    fitter: Fitter,
}

impl Run {
    /// Resumes from the folder's checkpoint if there is one, and otherwise begins at `start`.
    pub fn open(
        path: &Path,
        rules: Option<Rules>,
        start: &Start,
        schedule: Schedule,
    ) -> Result<Self> {
        let Learner { rules: first_rules, optimiser, experience } =
            start.learner(rules, &mut Random::for_training(schedule.seed, 0))?;
        let folder = Folder::open(path, start.path())?;
        let state = folder.read_checkpoint()?.unwrap_or(Checkpoint {
            rules: first_rules,
            generations: 0,
            positions: 0,
            experience,
            positions_at_match: 0,
            optimiser,
        });
        let (name, shape) = (path.display(), state.optimiser.shape);
        let has_rules = rules.is_none_or(|rules| rules == state.rules);
        ensure!(has_rules, "the run in {name} is for {} rules", state.rules);
        let has_shape = !matches!(*start, Start::Random(Some(asked)) if asked != shape);
        ensure!(has_shape, "the run in {name} has the shape {shape}");

        let kept = folder.read_best(state.rules)?;
        let has_best = kept.is_some();
        let best = kept.unwrap_or_else(|| quantise(shape, &state.optimiser.average));
        let (window, fitter) = (Window::default(), Fitter::new(shape));
        let mut run = Self { folder, schedule, state, best, window, fitter };
        run.load_window()?;
        run.save()?;
        if !has_best {
            run.save_best()?;
        }
        Ok(run)
    }

    pub fn generations(&self) -> u64 {
        self.state.generations
    }

    pub fn positions(&self) -> u64 {
        self.state.positions
    }

    pub fn best_path(&self) -> &Path {
        self.folder.best.path()
    }

    pub fn latest_path(&self) -> &Path {
        self.folder.latest.path()
    }

    /// That of the next generation.
    pub fn recipe(&self) -> Recipe {
        let (overrides, experience) = (self.schedule.overrides, self.state.experience);
        let labels = overrides.labels.unwrap_or(Recipe::labels_at(experience));
        overrides.applied_to(Recipe::at(experience, labels))
    }

    /// Plays one generation's games, fits to the window, and saves everything.
    pub fn advance(&mut self, progress: &ProgressBar) -> Result<Loss> {
        let (recipe, done) = (self.recipe(), self.state.generations);
        let random = &mut Random::for_training(self.schedule.seed, done + 1);

        let samples = Samples::of(&self.games_of(done + 1, random.seed(), progress)?);
        let new_positions = samples.len();
        self.window.0.push_back(samples);
        self.state.positions += new_positions as u64;
        self.state.experience = self.state.experience.saturating_add(new_positions as u64);
        self.window.trim(self.window_size());

        let (optimiser, steps) = (&mut self.state.optimiser, recipe.steps(new_positions));
        for step in 0..steps {
            let batch = self.window.draw(recipe.batch, recipe.result_share, random);
            let heat = self.schedule.budget.heat(done as f64 + step as f64 / steps as f64);
            optimiser.step(&self.fitter.gradient(&optimiser.weights, &batch), heat * recipe.rate);
        }
        self.state.generations += 1;
        self.save()?;
        Ok(std::mem::take(&mut self.fitter.loss))
    }

    pub fn is_match_due(&self) -> bool {
        let due = (self.state.positions_at_match as f64 * GROWTH_BETWEEN_MATCHES) as u64;
        self.state.positions >= due.max(FIRST_MATCH_POSITIONS)
    }

    pub fn has_learnt_since_match(&self) -> bool {
        self.state.positions > self.state.positions_at_match
    }

    /// Plays the latest network against the best, unless they are the same. The last match of a run
    /// is twice as long as others, if time allows.
    pub fn hold_match(&mut self, is_last: bool, progress: &ProgressBar) -> Result<Option<Contest>> {
        let contest = (self.latest() != self.best).then(|| self.contest(is_last, progress));
        let contest = contest.transpose()?;
        self.state.positions_at_match = self.state.positions;
        self.save()?;
        Ok(contest)
    }

    fn contest(&mut self, is_last: bool, progress: &ProgressBar) -> Result<Contest> {
        let pairs = self.state.positions / POSITIONS_PER_PAIR * if is_last { 2 } else { 1 };
        let duel = Duel {
            rules: self.state.rules,
            nodes: self.recipe().nodes.div_ceil(2).min(MOST_NODES),
            pairs: pairs.max(LEAST_PAIRS),
            // The generations take their streams from the other end.
            seed: Random::for_training(self.schedule.seed, !self.state.generations).seed(),
        };
        let (latest, budget) = (self.latest(), self.schedule.budget);
        let result = duel.play([&latest, &self.best], || budget.is_spent(), progress);
        // A rate that the user fixed would only lead to the same defeat again.
        let can_restart = self.schedule.overrides.rate.is_none() && self.best.shape == latest.shape;
        let consequence = match result.verdict() {
            Ordering::Greater => {
                self.best = latest;
                self.save_best()?;
                Consequence::Promoted
            }
            Ordering::Less if can_restart => {
                self.state.optimiser = Optimiser::from_weights(&self.best);
                self.state.experience = self.state.experience.saturating_mul(CAUTION);
                Consequence::Restarted
            }
            Ordering::Less => Consequence::Defeated,
            Ordering::Equal => Consequence::Undecided,
        };
        Ok(Contest { nodes: duel.nodes, result, consequence })
    }

    /// Games that are there already, as after a kill during the fitting, are not played again.
    fn games_of(&self, generation: u64, seed: u64, progress: &ProgressBar) -> Result<Games> {
        let rules = self.state.rules;
        if let Some(games) = self.folder.read_games(generation, rules)? {
            return Ok(games);
        }
        let Recipe { labels, nodes, .. } = self.recipe();
        let self_play =
            SelfPlay { rules, labels, nodes, first_ply: 0, games: self.schedule.games, seed };
        let games = self_play.play(&self.latest(), || false, progress);
        self.folder.write_games(generation, &games)?;
        Ok(games)
    }

    fn latest(&self) -> Weights {
        quantise(self.state.optimiser.shape, &self.state.optimiser.average)
    }

    /// The checkpoint goes first: the network can be made from it again.
    fn save(&mut self) -> Result<()> {
        self.folder.write_checkpoint(&self.state)?;
        let file = NetworkFile { rules: self.state.rules, weights: self.latest() };
        self.folder.latest.write(file.to_bytes())
    }

    fn save_best(&mut self) -> Result<()> {
        let file = NetworkFile { rules: self.state.rules, weights: self.best.clone() };
        self.folder.best.write(file.to_bytes())
    }

    fn window_size(&self) -> usize {
        self.schedule.window.min((self.state.positions as f64 * WINDOW_PART) as usize)
    }

    /// Reads the newest games until the window is full. Old files may have been deleted.
    fn load_window(&mut self) -> Result<()> {
        for generation in (1..=self.state.generations).rev() {
            if self.window.len() >= self.window_size() {
                break;
            }
            let Some(games) = self.folder.read_games(generation, self.state.rules)? else { break };
            self.window.0.push_front(Samples::of(&games));
        }
        Ok(())
    }
}

/// A match, and its consequence.
pub struct Contest {
    nodes: u64,
    result: DuelResult,
    consequence: Consequence,
}

enum Consequence {
    Promoted,
    Undecided,
    Defeated,
    /// Defeated, and replaced by the best network.
    Restarted,
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let consequence = match self.consequence {
            Consequence::Promoted => "stronger, so it is the new best",
            Consequence::Undecided => "too close to call, so the best stays",
            Consequence::Defeated => "weaker, so the best stays",
            Consequence::Restarted => "weaker, so training goes back to the best, more gently",
        };
        write!(f, "latest against best at {} nodes: {}; {consequence}", self.nodes, self.result)
    }
}
