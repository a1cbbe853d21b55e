//! `ninefold referee`.

use std::collections::HashSet;
use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anyhow::{bail, Context};
use serde_json::json;

use super::{print, INTERRUPTED};
use crate::arena::{
    self, CtrlC, FaultKind, Openings, Plan, PlayerSpec, Protocol, Schedule, Setting, Shard,
    Supervisor, Tournament,
};
use crate::game::{Outcome, Player, Rules};
use crate::record::Record;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Brutaltester,
    Psyleague,
    Cgarena,
}

/// Referee one game between two CodinGame bots, for cg-brutaltester, psyleague or cgarena
#[derive(clap::Args)]
#[command(
    override_usage = "ninefold referee --format <FORMAT> -p1 <COMMAND> -p2 <COMMAND> [OPTIONS]",
    after_help = "Example:\n  ninefold referee --format psyleague -p1 ./bot -p2 'python3 bot.py'"
)]
pub struct Args {
    /// The tool that reads the result
    #[arg(long, ignore_case = true)]
    format: Format,
    // To clap, the hosts' `-p1 COMMAND` is `-p` with the value 1, and then a free word.
    /// The bots: -p1 COMMAND plays X, and -p2 COMMAND plays O
    #[arg(short = 'p', value_name = "1|2 COMMAND")]
    seats: Vec<String>,
    #[arg(hide = true)]
    commands: Vec<String>,
    /// Shuffles the listed actions [default: from the time]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// The seed, as cg-brutaltester gives it
    #[arg(short = 'd', value_name = "seed=N", value_parser = parse_seed, conflicts_with = "seed")]
    data: Option<u64>,
    /// Write the game's record to this file, in place of what it holds
    #[arg(short, long, visible_alias = "replay", value_name = "FILE")]
    log: Option<PathBuf>,
    /// Time allowed beyond CodinGame's 1000 ms for a first turn and 100 ms for the others
    #[arg(long, value_name = "MS", default_value_t = 0)]
    margin: u32,
}

/// Hosts' seeds are signed.
fn parse_seed(text: &str) -> Result<u64, &'static str> {
    let number = text.trim().trim_start_matches("seed=");
    let seed = number.parse().or_else(|_| number.parse().map(i64::cast_unsigned));
    seed.map_err(|_| "a seed is a whole number of 64 bits")
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let seed = self.seed.or(self.data).unwrap_or_else(now);
        let schedule = Schedule::new(2, Tournament::RoundRobin, 1, Shard::WHOLE);
        let plan = Plan::new(self.bots()?, schedule, Rules::Standard, Openings::Empty, seed)?;
        let mut game = None;
        arena::run(
            &plan,
            &HashSet::new(),
            1,
            &Supervisor::take_charge(None, CtrlC::Inherit)?,
            |record| {
                game = Some(record.clone());
                Ok(ControlFlow::Continue(()))
            },
        )?;
        let Some(record) = game else { return Ok(INTERRUPTED.into()) };
        print(&verdict(self.format, &record))?;
        if let Some(path) = &self.log {
            let written = fs::write(path, record.to_string());
            written.with_context(|| format!("cannot write to {}", path.display()))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn bots(&self) -> anyhow::Result<Vec<PlayerSpec>> {
        let seats: Vec<&str> = self.seats.iter().map(String::as_str).collect();
        let commands = match (&seats[..], &self.commands[..]) {
            (["1", "2"], [x, o]) | (["2", "1"], [o, x]) => [x, o],
            _ => bail!("give two bots, as -p1 COMMAND -p2 COMMAND, with each command in quotes"),
        };
        let margin = Duration::from_millis(self.margin.into());
        let shared = [Setting::Protocol(Protocol::CodinGame), Setting::Margin(margin)];
        let bot = |command: &String| {
            PlayerSpec::new(
                &shared,
                &[Setting::Command(command.clone()), Setting::Name(command.clone())],
            )
        };
        commands.into_iter().map(bot).collect()
    }
}

fn verdict(format: Format, record: &Record) -> String {
    let has_lost = |side: Player| record.result == Some(Outcome::Win(!side));
    let is_at_fault = |side| has_lost(side) && FaultKind::of(record).is_some();
    let ranks = Player::BOTH.map(|side| u8::from(has_lost(side)));
    let errors = Player::BOTH.map(|side| u8::from(is_at_fault(side)));
    let plies = record.game.moves().len();
    let text = match format {
        Format::Brutaltester => {
            let score = |side| if is_at_fault(side) { -1 } else { i8::from(has_lost(!side)) };
            format!("{}\n{}", score(Player::X), score(Player::O))
        }
        Format::Psyleague => {
            let data = json!({ "plies": plies });
            json!({ "ranks": ranks, "errors": errors, "test_data": data, "player_data": [{}, {}] })
                .to_string()
        }
        Format::Cgarena => {
            let attributes = json!([{ "name": "plies", "value": plies.to_string() }]);
            json!({ "ranks": ranks, "errors": errors, "attributes": attributes }).to_string()
        }
    };
    text + "\n"
}
