//! `ninefold referee`.

mod data;
mod log;
mod verdict;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anyhow::bail;

use super::opening_flags::OpeningFlags;
use super::INTERRUPTED;
use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::{
    self, Plan, PlayerSpec, Protocol, Schedule, Seat, Setting, Shard, Slot, Tournament,
};
use crate::game::Rules;
use crate::support::output::print;
use verdict::{verdict, Format};

/// Referee one game between two CodinGame bots, for cg-brutaltester, psyleague or cgarena
#[derive(clap::Args)]
#[command(
    override_usage = "ninefold referee --format <FORMAT> -p1 <COMMAND> -p2 <COMMAND> [OPTIONS]",
    mut_arg("openings", |flag| flag.help("empty, random, ladder, centre, or a file of move lists or games [default: empty]")),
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
    /// Chooses the opening and shuffles the listed actions [default: from the time]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// The seed, as cg-brutaltester gives it
    #[arg(short = 'd', value_name = "seed=N", value_parser = parse_seed, conflicts_with = "seed")]
    data: Option<u64>,
    #[command(flatten)]
    openings: OpeningFlags,
    /// Write the game's record to this file, in place of an earlier game's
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
        let openings = self.openings.load_or("empty", Rules::Standard, seed)?;
        let plan = Plan::new(self.bots()?, schedule, Rules::Standard, openings, seed)?;
        if let Some(path) = &self.log {
            log::check(path, &plan.files().chain(self.openings.file()).collect::<Vec<&Path>>())?;
        }

        let supervisor = Supervisor::take_charge(None, CtrlC::Inherit)?;
        let mut seats = [0, 1].map(|player| Seat::new(&plan, player));
        let game = arena::play_game(&plan, Slot::of_pair(0)[0], &mut seats, &supervisor)?;
        let Some(record) = game else { return Ok(INTERRUPTED.into()) };
        let data = data::collect(seats.each_ref().map(|seat| seat.data_lines.as_slice()));
        let printed = print(verdict(self.format, &record, &data));
        self.log.as_deref().map_or(Ok(()), |path| log::write(path, record))?;
        printed?;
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
