//! `ninefold tune`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context};
use clap::{value_parser, ArgAction};

use super::flags::{Conditions, LogFlags};
use super::progress::GameProgress;
use super::INTERRUPTED;
use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::tune::{self, Journal, Parameter, Spsa, SpsaSettings, ValuesFormat};
use crate::arena::{self, Plan, Schedule, Setting, Shard, Tournament};
use crate::support::output::{self, note, Files, Output};
use crate::support::quoted::printable;

const MAX_GAMES: u64 = 100_000_000;
/// How often the plot is redrawn, and the state is made safe from a power cut.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// Tune the constants of an engine or a CodinGame bot, by SPSA
#[derive(clap::Args)]
#[command(after_help = "\
A line of the parameter file, as for OpenBench:
  NAME, int|float, START, MIN, MAX, C_END, R_END
  Exploration, float, 1.25, 0.5, 3, 0.125, 0.002

A value goes in place of {NAME} in cmd, args or env.NAME, or else to the UGI option NAME.

Example:
  ninefold tune search.txt --engine cmd=./engine option.Hash=16 \\
      --games 20000 --movetime 10 --openings ladder --concurrency 4
  ninefold tune bot.txt --engine cmd=./bot proto=codingame args='--c {Exploration}'")]
pub struct Args {
    /// The parameters to tune, one a line
    parameters: PathBuf,
    /// The engine, with the keys of `match --engine` [default: this program]
    #[arg(long, alias = "each", num_args = 0.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    engine: Vec<Setting>,
    /// Hold an option at a value, such as Hash=16. May be repeated.
    #[arg(long = "option", value_name = "NAME=VALUE")]
    #[arg(value_parser = |text: &str| format!("option.{text}").parse::<Setting>())]
    options: Vec<Setting>,
    /// Games to play in all
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// Iterations to play, in place of --games
    #[arg(long, alias = "rounds", value_name = "N", conflicts_with = "games")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES / 2))]
    iterations: Option<u64>,
    /// Pairs of games in an iteration
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=1000))]
    pairs_per: u64,
    #[command(flatten)]
    conditions: Conditions,
    /// How fast the steps shrink
    #[arg(long, value_name = "X", default_value_t = 0.602, value_parser = parse_fraction)]
    alpha: f64,
    /// How fast the shifts between the two sides shrink
    #[arg(long, value_name = "X", default_value_t = 0.101, value_parser = parse_fraction)]
    gamma: f64,
    /// SPSA's A, which damps the first steps, as a share of the iterations
    #[arg(long, value_name = "X", default_value_t = 0.1, value_parser = parse_fraction)]
    a_ratio: f64,
    /// Save the run to this new file [default: the parameter file's name, with .state]
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Play only what the state file lacks
    #[arg(long)]
    resume: bool,
    /// Keep a page of each parameter's path here [default: the state file's name, with .html]
    #[arg(long, alias = "html", value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    log: LogFlags,
    /// How to print the tuned values
    #[arg(long, default_value = "table", ignore_case = true)]
    format: ValuesFormat,
    /// Print them as one JSON object
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let encoding = self.conditions.openings.encoding.get();
        let parameters = tune::read_parameters(&self.parameters, encoding)?;
        let mut plan = self.plan(&parameters)?;
        let mut spsa = Spsa::new(parameters, self.settings(plan.seed));
        spsa.templates = plan.players[0].templates();

        let inputs = [self.parameters.as_path()].into_iter().chain(self.conditions.openings.file());
        let mut files = Files::reading(inputs.chain(plan.files()));
        let state = self.state.clone().unwrap_or_else(|| self.parameters.with_extension("state"));
        let mut journal = Journal::open(&mut files, &state, &plan, &spsa)?;
        ensure!(
            self.resume || journal.is_empty(),
            "{} holds a run: add --resume to go on with it, or name another --state",
            state.display()
        );
        let plot = self.plot.clone().unwrap_or_else(|| state.with_extension("html"));
        let mut plot = files.replace(&plot, tune::PLOT)?;
        let log = self.log.open(&mut files)?;
        journal.resume(&mut spsa, &mut plan)?;

        let supervisor = Supervisor::take_charge(log, CtrlC::Heed)?;
        let mut played = Ok(());
        if !spsa.is_finished() {
            let mut warnings = arena::check_players(&plan, &supervisor)?;
            warnings.extend(tune::check_options(&spsa.parameters, &plan, &supervisor)?);
            for warning in warnings {
                note!("warning: {}", printable(&warning));
            }
            note!("Saving to {}, with a plot in {}", state.display(), plot.path().display());
            played = self.play(&mut spsa, &plan, &supervisor, &mut journal, &mut plot);
        }
        if spsa.games() > 0 {
            let printed = output::print(self.results(&spsa, supervisor.was_interrupted()));
            let saved = journal.sync().and_then(|()| plot.write(tune::plot(&spsa)));
            played = played.and(saved).and(printed.map_err(Into::into));
        }
        played?;
        if supervisor.was_interrupted() {
            note!("Interrupted. Add --resume to finish the run.");
            return Ok(INTERRUPTED.into());
        }
        Ok(ExitCode::SUCCESS)
    }

    fn results(&self, spsa: &Spsa, interrupted: bool) -> String {
        if self.json {
            format!("{}\n", spsa.json(interrupted))
        } else {
            spsa.format(self.format)
        }
    }

    fn settings(&self, seed: u64) -> SpsaSettings {
        let Self { pairs_per, alpha, gamma, a_ratio, .. } = *self;
        let iterations = self.iterations.unwrap_or(self.games.div_ceil(2 * pairs_per));
        SpsaSettings { iterations, pairs_per, alpha, gamma, a_ratio, seed }
    }

    /// A match of the engine against itself.
    fn plan(&self, parameters: &[Parameter]) -> anyhow::Result<Plan> {
        let schedule = Schedule::new(2, Tournament::RoundRobin, MAX_GAMES, Shard::WHOLE);
        let engines = [self.engine.clone(), self.engine.clone()];
        let mut plan = self.conditions.plan(&self.options, &engines, schedule)?;
        for player in &mut plan.players {
            tune::place_parameters(parameters, player)?;
        }
        Ok(plan)
    }

    fn play(
        &self,
        spsa: &mut Spsa,
        plan: &Plan,
        supervisor: &Supervisor,
        journal: &mut Journal,
        plot: &mut Output,
    ) -> anyhow::Result<()> {
        let SpsaSettings { pairs_per, .. } = spsa.settings;
        let (games, done) = (spsa.settings.games() as usize, spsa.games() as usize);
        let (mut progress, mut saved) = (GameProgress::new(games, done, None), Instant::now());
        let concurrency = self.conditions.concurrency.into();
        tune::run(spsa, plan, concurrency, supervisor, |spsa, outcome, faults| {
            journal.append(outcome)?;
            for reason in faults {
                progress.say(&format!("iteration {}: {reason}", outcome.iteration + 1));
            }
            (0..2 * pairs_per).for_each(|_| progress.count_game(|| spsa.brief()));
            if saved.elapsed() >= SAVE_INTERVAL {
                journal.sync()?;
                plot.write(tune::plot(spsa))?;
                saved = Instant::now();
            }
            Ok(())
        })
    }
}

fn parse_fraction(text: &str) -> anyhow::Result<f64> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.context("expected a number from 0 to 1")
}
