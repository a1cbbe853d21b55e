//! `ninefold match`: its flags, and the plan that they make.

mod run;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;

use super::conditions::Conditions;
use super::engines::Engines;
use super::log_flags::LogFlags;
use super::report::Outputs;
use crate::arena::{parse_seconds, Plan, Schedule, Setting, Shard, Tournament};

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
}
