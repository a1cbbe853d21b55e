//! `ninefold match`.

use std::collections::HashSet;
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use clap::value_parser;

use super::flags::{Conditions, Engines, LogFlags};
use super::progress::GameProgress;
use super::report::Outputs;
use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::report::Reporter;
use crate::arena::{
    self, parse_seconds, Archive, Plan, Rebuilds, Schedule, Setting, Shard, Slot, Sprt, Tournament,
};
use crate::interface::cli::INTERRUPTED;
use crate::record::Record;
use crate::support::output::{note, Files};
use crate::support::quoted::printable;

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
    #[command(flatten)]
    log: LogFlags,
    /// Without a terminal, print the standing this often, or with 0 never [default: from 10 to 300]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    progress: Option<Duration>,
    #[command(flatten)]
    outputs: Outputs,
}

impl Args {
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

    pub fn run(self) -> anyhow::Result<ExitCode> {
        let plan = self.plan()?;
        let sprt = self.sprt.as_deref().map(Sprt::parse).transpose()?;
        ensure!(sprt.is_none() || plan.players.len() == 2, "--sprt compares exactly two engines");
        let mut files = Files::reading(plan.files().chain(self.conditions.openings.file()));
        let archive = self.pgn.as_deref().map(|path| Archive::open(&mut files, path, self.resume));
        let mut archive = archive.transpose()?;
        let names: Vec<_> = plan.players.iter().map(|player| player.name.as_str()).collect();
        let mut report = self.outputs.open(&names, sprt, &mut files)?;
        let supervisor = Supervisor::take_charge(self.log.open(&mut files)?, CtrlC::Heed)?;
        for warning in arena::check_players(&plan, &supervisor)? {
            note!("warning: {}", printable(&warning));
        }

        let resumed = archive.as_mut().map(|it| it.resume(&plan, |record| report.add(record)));
        let done = resumed.transpose()?.unwrap_or_default();
        let mut games = done.len();
        let played = self.play(&plan, &done, &supervisor, &mut report, |record| {
            games += 1;
            archive.as_mut().map_or(Ok(()), |archive| archive.append(record))
        });
        let played = played.and(archive.as_mut().map_or(Ok(()), Archive::sync));

        // Whatever has gone wrong, the games that were played are reported.
        let is_interrupted = supervisor.was_interrupted();
        let reported =
            if played.is_ok() || games > 0 { report.finish(is_interrupted) } else { Ok(()) };
        if is_interrupted || (played.is_err() && games > 0) {
            let hint = if self.pgn.is_some() { " Add --resume to finish the match." } else { "" };
            note!("{}.{hint}", if is_interrupted { "Interrupted" } else { "Stopped early" });
        }
        // As text, so that a broken pipe to the record does not pass for a reader who has left.
        played.map_err(|error| anyhow!("{error:#}"))?;
        let reader_left = |error: &anyhow::Error| {
            error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
        };
        reported.or_else(|error| if reader_left(&error) { Ok(()) } else { Err(error) })?;
        Ok(if is_interrupted { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    /// Plays the games that are not `done`, until the last or until a verdict.
    fn play(
        &self,
        plan: &Plan,
        done: &HashSet<Slot>,
        supervisor: &Supervisor,
        report: &mut Reporter,
        mut save: impl FnMut(&Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        if report.is_decided() {
            return Ok(());
        }
        let mut progress =
            GameProgress::new(plan.schedule.slots().count(), done.len(), self.progress);
        let mut rebuilds = Rebuilds::watch(plan);
        arena::run(plan, done, self.conditions.concurrency.into(), supervisor, |record| {
            report.add(record);
            save(record)?;
            if let Some((round, reason)) = record.tags.get("Round").zip(record.tags.get("Reason")) {
                progress.say(&format!("round {round}: {reason}"));
            }
            for warning in rebuilds.warnings() {
                progress.say(&format!("warning: {warning}"));
            }
            progress.count_game(report.headline());
            Ok(if report.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }
}
