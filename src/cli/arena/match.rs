//! `ninefold match`.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Context};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::conditions::Conditions;
use super::engines::Engines;
use super::{note, print_summary, INTERRUPTED};
use crate::arena::{
    self, printable, Archive, CtrlC, Plan, Schedule, Setting, Shard, Sprt, Summary, Supervisor,
    Tally, Tournament, TrafficLog,
};
use crate::record::Record;

const DEFAULT_GAMES: u64 = 100;
/// A test should end by its verdict.
const DEFAULT_SPRT_GAMES: u64 = 100_000;
const MAX_GAMES: u64 = 100_000_000;

/// Play a match or a tournament between engines and bots
#[derive(clap::Args)]
#[command(after_help = "\
Keys of --engine and --each:
  cmd=COMMAND        the program; without it, this binary
  args=WORDS         its arguments, split as by a shell; arg=WORD adds one as it is
  dir=DIRECTORY      where it runs
  name=NAME          its name in the results
  proto=PROTOCOL     ugi (the default) or codingame
  option.NAME=VALUE  a UGI option
  tc=, movetime=, nodes=, margin=   as the flags, for this player alone

Example:
  ninefold match --engine cmd=./new name=new option.Hash=64 \\
      --engine cmd=./rival proto=codingame movetime=90 \\
      --games 400 --tc 0.5+0.01 --concurrency 2 --pgn games.pgn")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
    /// Settings for every player that does not have its own
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    each: Vec<Setting>,
    /// Games for each pairing [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Pairs of games for each pairing, in place of --games
    #[arg(long, value_name = "N", conflicts_with = "games")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES / 2))]
    rounds: Option<u64>,
    #[command(flatten)]
    conditions: Conditions,
    /// Who plays whom, among more than two
    #[arg(long, value_name = "KIND", default_value = "roundrobin", ignore_case = true)]
    tournament: Tournament,
    /// Stop at a verdict: elo0=E elo1=E [alpha=0.05] [beta=0.05] [model=normalised|logistic]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE", conflicts_with = "shard")]
    sprt: Option<Vec<String>>,
    /// Save each game to this new file as it ends
    #[arg(long, alias = "pgnout", value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Play only the games that the --pgn file lacks
    #[arg(long, requires = "pgn")]
    resume: bool,
    /// Play the Kth of N shares of the schedule
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Append all traffic with the players to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let plan = self.plan()?;
        let sprt = self.sprt.as_deref().map(Sprt::parse).transpose()?;
        ensure!(sprt.is_none() || plan.players.len() == 2, "--sprt compares exactly two engines");
        let supervisor = Supervisor::take_charge(self.open_log()?, CtrlC::Heed)?;
        for warning in arena::check_players(&plan, &supervisor)? {
            note(&format!("warning: {}", printable(&warning)));
        }

        let mut tally = Tally::of(plan.players.iter().map(|player| player.name.as_str()));
        let (mut archive, done) = match &self.pgn {
            Some(path) if self.resume => {
                let (archive, done) = Archive::resume(path, &plan, |record| tally.add(record))?;
                (Some(archive), done)
            }
            path => (path.as_deref().map(Archive::create).transpose()?, HashSet::new()),
        };
        let mut repeats = arena::Repeats::default();
        if !Summary::new(&tally, sprt).is_decided() {
            let bar = progress_bar(plan.schedule.slots().count(), done.len());
            let concurrency = self.conditions.concurrency.into();
            let played = arena::run(&plan, &done, concurrency, &supervisor, |record| {
                archive.as_mut().map_or(Ok(()), |archive| archive.append(record))?;
                tally.add(record);
                repeats.add(record);
                let summary = Summary::new(&tally, sprt);
                show_progress(&bar, record, &summary);
                Ok(if summary.is_decided() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            });
            bar.finish_and_clear();
            if let (Err(_), Some(archive)) = (&played, archive) {
                archive.discard_if_empty();
            }
            played?;
        }

        let mut summary = Summary::new(&tally, sprt);
        summary.interrupted = supervisor.was_interrupted();
        print_summary(&summary, self.json)?;
        if let Some(warning) = repeats.warning() {
            note(&warning);
        }
        if summary.interrupted {
            let hint = if self.pgn.is_some() { " Add --resume to finish the match." } else { "" };
            note(&format!("Interrupted.{hint}"));
            return Ok(INTERRUPTED.into());
        }
        Ok(ExitCode::SUCCESS)
    }

    fn plan(&self) -> anyhow::Result<Plan> {
        ensure!(
            self.engines.0.len() >= 2,
            "a match needs two players or more: give --engine for each"
        );
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let games = self.games.or(self.rounds.map(|rounds| 2 * rounds)).unwrap_or(default_games);
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let schedule = Schedule::new(self.engines.0.len(), self.tournament, games, shard);
        self.conditions.plan(&self.each, &self.engines.0, schedule)
    }

    fn open_log(&self) -> anyhow::Result<Option<TrafficLog>> {
        let Some(path) = &self.log else { return Ok(None) };
        let in_full = |path: &PathBuf| std::path::absolute(path).ok();
        ensure!(
            in_full(path) != self.pgn.as_ref().and_then(in_full),
            "--log and --pgn need a file each"
        );
        TrafficLog::open(path).map(Some).with_context(|| format!("cannot open {}", path.display()))
    }
}

/// Shows only where standard error is a terminal.
fn progress_bar(games: usize, done: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:16} {pos}/{len} {eta:>3} {wide_msg}");
    let bar = ProgressBar::new(games as u64).with_position(done as u64);
    bar.set_style(style.expect("the template is valid"));
    bar.reset_eta();
    bar.tick();
    bar
}

fn show_progress(bar: &ProgressBar, record: &Record, summary: &Summary) {
    if let Some((round, reason)) = record.tags.get("Round").zip(record.tags.get("Reason")) {
        bar.suspend(|| note(&format!("round {round}: {}", printable(reason))));
    }
    bar.set_message(summary.headline());
    bar.inc(1);
}
