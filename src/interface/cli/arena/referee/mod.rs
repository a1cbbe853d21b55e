//! `ninefold referee`.

mod verdict;

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anyhow::{bail, ensure, Result};

use super::flags::OpeningFlags;
use super::INTERRUPTED;
use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::{
    self, Plan, PlayerSpec, Protocol, Schedule, Seat, Setting, Shard, Slot, Tournament,
};
use crate::game::Rules;
use crate::record::{Reader, Record, Tags};
use crate::support::output::{print, Files, Kind, Output};
use verdict::{verdict, Host};

/// Referee one game between two CodinGame bots, for cg-brutaltester, psyleague or cgarena
#[derive(clap::Args)]
#[command(
    override_usage = "ninefold referee --format <FORMAT> -p1 <COMMAND> -p2 <COMMAND> [OPTIONS]",
    mut_arg("openings", |flag| flag.help("empty, random, ladder, sharp, centre, or a file of move lists or games [default: empty]")),
    after_help = "Example:\n  ninefold referee --format psyleague -p1 ./bot -p2 'python3 bot.py'"
)]
pub struct Args {
    /// The tool that reads the result
    #[arg(long, ignore_case = true)]
    format: Host,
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
            claim_log(path, &plan.files().chain(self.openings.file()).collect::<Vec<&Path>>())?;
        }

        let supervisor = Supervisor::take_charge(None, CtrlC::Inherit)?;
        let mut seats = [0, 1].map(|player| Seat::new(&plan, player));
        let game = arena::play_game(&plan, Slot::of_pair(0)[0], &mut seats, &supervisor)?;
        let Some(record) = game else { return Ok(INTERRUPTED.into()) };
        let data = verdict::collect_data(seats.each_ref().map(|seat| seat.data_lines.as_slice()));
        let printed = print(verdict(self.format, &record, &data));
        self.log.as_deref().map_or(Ok(()), |path| write_log(path, record))?;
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

const EVENT: &str = "Ninefold referee";

const ONE_GAME: Kind = Kind {
    name: "the record of one refereed game",
    begins: |head| head.starts_with(format!("[Event \"{EVENT}\"]").as_bytes()),
};

/// The file is claimed anew, since a host's other games may use the same name for their latest.
fn write_log(path: &Path, mut record: Record) -> Result<()> {
    let mut tags = Tags::default();
    tags.push("Event", EVENT);
    for (name, value) in record.tags.iter() {
        if !["Event", "Round", "Seats", "Match"].contains(&name) {
            tags.push(name, value);
        }
    }
    record.tags = tags;
    claim_log(path, &[])?.write(record.to_string())
}

/// A file in which several games are gathered begins like that of one, so it is read on.
fn claim_log(path: &Path, inputs: &[&Path]) -> Result<Output> {
    let output = Files::reading(inputs).replace(path, ONE_GAME)?;
    ensure!(
        !path.is_file() || Reader::new(BufReader::new(File::open(path)?), None).nth(1).is_none(),
        "cannot write {}: it exists, and is not {}: name another file",
        path.display(),
        ONE_GAME.name
    );
    Ok(output)
}
