//! `ninefold train` with no subcommand: the loop of self-play, fitting and matches.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::{value_parser, Args};
use indicatif::ProgressBar;

use super::flags::{positive, Common, Fitting, COUNTS};
use crate::game::Rules;
use crate::support::output::note;
use crate::train::{Budget, Labels, Overrides, Run, Schedule, Start};

/// Short generations let the games keep up with the network. Much shorter ones would spend their
/// time on building its table and on saving.
const GAMES_PER_THREAD: u64 = 300;

#[derive(Args)]
pub struct Loop {
    /// The folder of the run: best.net, latest.net, its checkpoint and games. A run that is there
    /// resumes, with the flags that are given now
    #[arg(long, required = true)]
    dir: Option<PathBuf>,
    /// The time budget. After the first generation, none starts that would overrun it
    #[arg(long, default_value_t = 60.0, value_parser = positive)]
    minutes: f64,
    /// Stop when the run has this many generations
    #[arg(long)]
    generations: Option<u64>,
    /// The most positions that fitting draws on, at about 70 bytes each
    #[arg(long, default_value_t = 10_000_000)]
    window: usize,
    /// The rule set [default: that of the run or the network, else standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// Games to play for each generation [default: 300 for each thread]
    #[arg(long, value_parser = value_parser!(u64).range(COUNTS))]
    games: Option<u64>,
    /// The positions to learn from [default: by the network's experience]
    #[arg(long, ignore_case = true)]
    labels: Option<Labels>,
    /// Iterations for each of them [default: by the network's experience]
    #[arg(long, value_parser = value_parser!(u64).range(COUNTS))]
    nodes: Option<u64>,
    #[command(flatten)]
    fitting: Fitting,
    #[command(flatten)]
    common: Common,
}

impl Loop {
    pub fn run(self, progress: &ProgressBar) -> Result<()> {
        let budget = Budget {
            started: Instant::now(),
            minutes: self.minutes,
            generations: self.generations,
        };
        self.common.start_threads()?;
        let schedule = Schedule {
            games: self.games.unwrap_or(GAMES_PER_THREAD * rayon::current_num_threads() as u64),
            window: self.window,
            overrides: Overrides {
                labels: self.labels,
                nodes: self.nodes,
                ..self.fitting.overrides()
            },
            budget,
            seed: self.common.seed,
        };
        let (folder, start) =
            (self.dir.expect("required without a subcommand"), self.fitting.start());
        let mut run = Run::open(&folder, self.rules, &start, schedule)?;
        if run.generations() > 0 {
            let unused = if matches!(start, Start::Network(_)) { ", not from --from" } else { "" };
            note!("resuming from generation {}{unused}", run.generations());
        }

        // The minutes that the last generation took.
        let mut pace = None;
        while budget.allows(run.generations() + 1, pace) {
            if run.is_match_due() {
                hold_match(&mut run, false, progress)?;
            } else {
                pace = Some(advance(&mut run, &budget, progress)?);
            }
        }
        if run.has_learnt_since_match() {
            hold_match(&mut run, true, progress)?;
        }
        progress.finish_and_clear();
        let [best, latest] = [run.best_path(), run.latest_path()].map(|path| path.display());
        note!("the best network is {best}, and the latest {latest}");
        Ok(())
    }
}

/// Returns the minutes that it took.
fn advance(run: &mut Run, budget: &Budget, progress: &ProgressBar) -> Result<f64> {
    let (before, recipe) = (budget.minutes_spent(), run.recipe());
    let rate = recipe.rate * budget.heat(run.generations() as f64);
    let loss = run.advance(progress)?;
    let (generation, positions, minutes) =
        (run.generations(), run.positions(), budget.minutes_spent());
    progress.suspend(|| {
        note!(
            "generation {generation}: {positions} positions, {loss}, {minutes:.1} minutes, \
             {} nodes, rate {rate:.1e}",
            recipe.nodes
        );
    });
    Ok(minutes - before)
}

fn hold_match(run: &mut Run, is_last: bool, progress: &ProgressBar) -> Result<()> {
    match run.hold_match(is_last, progress)? {
        Some(contest) => progress.suspend(|| note!("match: {contest}")),
        None => progress.suspend(|| note!("no match: no weight differs from the best network's")),
    }
    Ok(())
}
