//! `ninefold match`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{anyhow, bail, ensure, Context};
use clap::builder::NonEmptyStringValueParser;
use clap::{value_parser, Args as _, Command, FromArgMatches};

use super::config;
use super::flags::{Conditions, Engines, LogFlags};
use super::progress::GameProgress;
use super::report::Outputs;
use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::report::Reporter;
use crate::arena::{
    self, parse_seconds, Archive, Plan, Schedule, Setting, Shard, Slot, Sprt, Tournament,
};
use crate::game::Outcome;
use crate::interface::cli::INTERRUPTED;
use crate::record::Record;
use crate::support::lock::held;
use crate::support::output::{note, Files};
use crate::support::quoted::printable;

const DEFAULT_GAMES: u64 = 100;
/// A test should end by its verdict.
const DEFAULT_SPRT_GAMES: u64 = 100_000;
const MAX_GAMES: u64 = 100_000_000;
const PAGE_INTERVAL: Duration = Duration::from_secs(1);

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
  env.NAME=VALUE     an environment variable
  memory=MIB         it loses a game in which it uses more. Linux only
  output=FILE        a file that it writes, which is then no part of what it is
  tc=, movetime=, nodes=, margin=   as the flags, for this player alone

Example:
  ninefold match --engine cmd=./new name=new option.Hash=64 \\
      --engine cmd=./rival proto=codingame movetime=90 \\
      --games 400 --tc 0.5+0.01 --concurrency 2 --pgn games.pgn
  ninefold match --config club.toml --resume")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
    /// Read the players and any other flags from this TOML file. Flags given here go first
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The event's name, for the records and the page
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    event: Option<String>,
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
    /// Play only the games that the --pgn file lacks. Late entrants may follow the other players
    #[arg(long)]
    resume: bool,
    /// Leave command lines and standard error out of the records
    #[arg(long)]
    public: bool,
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
        let mut plan = self.conditions.plan(&self.each, &self.engines.0, schedule)?;
        plan.event = self.event.clone().unwrap_or(plan.event);
        plan.is_public = self.public;
        if let (true, Some(player)) =
            (self.public, plan.players.iter().find(|it| it.is_named_by_command()))
        {
            bail!("--public leaves out command lines, so {:?} needs a name=", player.name);
        }
        Ok(plan)
    }

    /// The flags of the `--config` file, and after them those of the command line.
    fn with_config(self) -> anyhow::Result<Self> {
        let Some(path) = &self.config else { return Ok(self) };
        let name = path.display();
        let stored = config::read_words(path).with_context(|| name.to_string())?;
        let typed = std::env::args_os().skip_while(|word| word != "match").skip(1);
        let matches = Self::augment_args(Command::new("match"))
            .no_binary_name(true)
            .args_override_self(true)
            .try_get_matches_from(stored.into_iter().map(OsString::from).chain(typed));
        matches.and_then(|matches| Self::from_arg_matches(&matches)).map_err(|error| {
            // What follows the cause is about the command line, and not about the file.
            let text = error.to_string();
            let cause = text.split("\n\nUsage").flat_map(|it| it.split("\n\nFor more")).next();
            anyhow!("{name}: {}", cause.unwrap_or_default().trim_start_matches("error: "))
        })
    }

    pub fn run(self) -> anyhow::Result<ExitCode> {
        self.with_config()?.hold_match()
    }

    fn hold_match(self) -> anyhow::Result<ExitCode> {
        ensure!(!self.resume || self.pgn.is_some(), "--resume needs --pgn, the match's record");
        let mut plan = self.plan()?;
        let sprt = self.sprt.as_deref().map(Sprt::parse).transpose()?;
        ensure!(sprt.is_none() || plan.players.len() == 2, "--sprt compares exactly two engines");
        let inputs =
            plan.files().chain(self.conditions.openings.file()).chain(self.config.as_deref());
        let mut files = Files::reading(inputs);
        let archive = self.pgn.as_deref().map(|path| Archive::open(&mut files, path, self.resume));
        let mut archive = archive.transpose()?;
        let names: Vec<_> = plan.players.iter().map(|player| player.name.clone()).collect();
        let mut report = self.outputs.open(&names, Vec::new(), sprt, &mut files)?;
        let supervisor = Supervisor::take_charge(self.log.open(&mut files)?, CtrlC::Heed)?;
        for warning in arena::check_players(&plan, &supervisor)? {
            note!("warning: {}", printable(&warning));
        }

        let resumed = archive
            .as_mut()
            .map(|it| it.resume(&mut plan, |record, number| report.add(record, number)));
        let done = resumed.transpose()?.unwrap_or_default();
        let mut games = done.len();
        let (report, first_number) =
            (Mutex::new(report), archive.as_ref().map_or(0, |it| it.games) + 1);
        let played = thread::scope(|scope| {
            scope.spawn(|| keep_page_fresh(&report, &supervisor));
            let played = self.play(&plan, &done, first_number, &supervisor, &report, |record| {
                games += 1;
                archive.as_mut().map_or(Ok(()), |archive| archive.append(record))
            });
            supervisor.stop.set();
            played
        });
        let report = held(report.into_inner());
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

    /// Plays the games that are not `done`, until the last or until a verdict. A game's number is
    /// its place in the record, and the next one gets `number`.
    fn play(
        &self,
        plan: &Plan,
        done: &HashSet<Slot>,
        mut number: u64,
        supervisor: &Supervisor,
        report: &Mutex<Reporter>,
        mut save: impl FnMut(&Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        if held(report.lock()).is_decided() {
            return Ok(());
        }
        let mut progress =
            GameProgress::new(plan.schedule.slots().count(), done.len(), self.progress);
        arena::run(plan, done, self.conditions.concurrency.into(), supervisor, |record| {
            let mut report = held(report.lock());
            report.add(record, number);
            save(record)?;
            if let Some(reason) = record.tags.get("Reason") {
                progress.say(&format!("game {number}: {reason}"));
                if let Some(command) = self.input_command(record, number) {
                    progress.say(&format!("  what it was sent: {command}"));
                }
            }
            number += 1;
            progress.count_game(|| report.headline());
            Ok(if report.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }

    /// How to get the input of a bot that has lost by a fault.
    fn input_command(&self, record: &Record, number: u64) -> Option<String> {
        let Some(Outcome::Win(winner)) = record.result else { return None };
        if !arena::is_bot(record, !winner)? {
            return None;
        }
        let Some(pgn) = self.pgn.as_ref().filter(|path| path.is_file()) else {
            return Some("kept only with --pgn FILE".into());
        };
        let pgn = pgn.to_string_lossy();
        let (pgn, name) = (shell_words::quote(&pgn), shell_words::quote(record.name(!winner)?));
        Some(format!("ninefold convert {pgn} --game {number} --to input --player {name}"))
    }
}

/// Writes the page of `--html` again after each new game, until the match stops.
fn keep_page_fresh(report: &Mutex<Reporter>, supervisor: &Supervisor) {
    let mut shown = None;
    while held(report.lock()).has_page() {
        let (mut report, start) = (held(report.lock()), Instant::now());
        if shown.replace(report.games) != Some(report.games) {
            if let Err(error) = report.write_live_page() {
                return note!("warning: {error:#}; the page is written again when the match ends");
            }
        }
        drop(report);
        // A large page takes a while, and may have no more than a fiftieth of the time.
        if supervisor.stop.is_set_within(PAGE_INTERVAL.max(50 * start.elapsed())) {
            return;
        }
    }
}
