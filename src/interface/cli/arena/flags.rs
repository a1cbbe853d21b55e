//! The flags that the commands which play games have in common.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure, Context};
use clap::{value_parser, Arg, ArgAction, ArgMatches, Command};

use crate::arena::client::{usable_cores, TrafficLog};
use crate::arena::{
    parse_seconds, Adjudicator, Limit, Openings, OpeningsFile, Plan, PlayerSpec, Schedule, Setting,
    StoredOpenings,
};
use crate::game::Rules;
use crate::interface::cli::encoding::EncodingFlag;
use crate::support::output::{note, Files};

#[derive(clap::Args)]
pub struct Conditions {
    /// A clock, in seconds: [MOVES/]TIME[+INCREMENT]
    #[arg(long, group = "limit", value_parser = Limit::parse_clock)]
    tc: Option<Limit>,
    /// Time for each move [default: 100]
    #[arg(long, group = "limit", value_name = "MS", value_parser = Limit::parse_move_time)]
    movetime: Option<Limit>,
    /// Nodes for each move
    #[arg(long, group = "limit", value_name = "N", value_parser = Limit::parse_nodes)]
    nodes: Option<Limit>,
    /// How far past its time a move is still taken [default: 50]
    #[arg(long, alias = "timemargin", value_name = "MS")]
    margin: Option<u32>,
    /// standard, classic, open or tictacku [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// End a game once the solver has proven its result
    #[arg(long)]
    adjudicate: bool,
    /// Pin each game to a core of its own, or share out these cores, as in 0-3,8. Linux only
    #[arg(long, value_name = "CORES", num_args = 0..=1, default_missing_value = "")]
    affinity: Option<String>,
    #[command(flatten)]
    pub openings: OpeningFlags,
    /// Chooses the openings
    #[arg(long, alias = "srand", value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub concurrency: u16,
    /// How long an engine may take to get ready [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    startup_timeout: Option<Duration>,
    /// How long a move under a node limit may take [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    node_timeout: Option<Duration>,
}

impl Conditions {
    /// `engines` has each player's own settings, and `each` those of all.
    pub fn plan(
        &self,
        each: &[Setting],
        engines: &[Vec<Setting>],
        schedule: Schedule,
    ) -> anyhow::Result<Plan> {
        let rules = self.rules.unwrap_or_default();
        let mut common = Vec::new();
        if self.margin.is_some() || !each.iter().any(|it| matches!(it, Setting::Margin(_))) {
            let margin = self.margin.map_or(DEFAULT_MARGIN, |ms| Duration::from_millis(ms.into()));
            common.push(Setting::Margin(margin));
        }
        common.extend(self.tc.or(self.movetime).or(self.nodes).map(Setting::Limit));
        common.extend_from_slice(each);
        let players = engines.iter().map(|own| PlayerSpec::new(&common, own));
        let players = players.collect::<anyhow::Result<Vec<_>>>()?;
        for (name, value) in players.iter().flat_map(|player| &player.options) {
            let differs = value.parse().is_ok_and(|named: Rules| named != rules);
            if differs && name.eq_ignore_ascii_case("Rules") {
                bail!("the games are judged by {rules} rules: give --rules {value}");
            }
        }

        let openings = self.openings.load(rules, self.seed)?;
        let mut plan = Plan::new(players, schedule, rules, openings, self.seed)?;
        plan.startup_timeout = self.startup_timeout.unwrap_or(plan.startup_timeout);
        plan.node_timeout = self.node_timeout.unwrap_or(plan.node_timeout);
        plan.are_rules_chosen = self.rules.is_some();
        plan.adjudicator = self.adjudicate.then(Adjudicator::default);
        if let Some(list) = &self.affinity {
            plan.cores = share_cores(list, self.concurrency.into()).context("--affinity")?;
        }
        Ok(plan)
    }
}

const DEFAULT_MARGIN: Duration = Duration::from_millis(50);
const RANDOM_PLIES: usize = 4;

/// The cores of each of the games in play: an equal share of those listed in `text`, or else one.
fn share_cores(text: &str, games: usize) -> anyhow::Result<Vec<Vec<usize>>> {
    let usable = usable_cores().context("games can be pinned only on Linux")?;
    let mut cores = Vec::new();
    for part in text.split(',').filter(|part| !part.trim().is_empty()) {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let range = first.trim().parse::<usize>().ok().zip(last.trim().parse::<usize>().ok());
        let Some((first, last)) = range.filter(|(first, last)| first <= last) else {
            bail!("a list of cores is such as 0-3,8, not {part:?}")
        };
        for core in first..=last {
            ensure!(
                usable.contains(&core),
                "core {core} is not among those in use here, {usable:?}"
            );
            ensure!(!cores.contains(&core), "core {core} is listed twice");
            cores.push(core);
        }
    }
    if cores.is_empty() {
        cores.extend(usable.into_iter().take(games));
    }
    let count = cores.len();
    ensure!(
        count >= games,
        "each of the {games} games at once needs a core, and there are {count}"
    );
    Ok(cores.chunks_exact(count / games).map(Vec::from).collect())
}

#[derive(clap::Args)]
pub struct OpeningFlags {
    /// random, ladder, sharp, centre, empty, or a file of FENs, move lists or games [default: random]
    #[arg(long, value_name = "SET")]
    openings: Option<PathBuf>,
    /// The length of random openings [default: 4], or the most moves to take from listed ones
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=40))]
    plies: Option<u8>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

enum Set<'a> {
    Random,
    Stored(StoredOpenings),
    Centre,
    Empty,
    File(&'a Path),
}

impl<'a> Set<'a> {
    fn named(name: &'a Path) -> Self {
        match name.to_string_lossy().to_lowercase().as_str() {
            "random" => Self::Random,
            "centre" | "center" => Self::Centre,
            "empty" | "startpos" => Self::Empty,
            "ladder" => Self::Stored(StoredOpenings::LADDER),
            "sharp" => Self::Stored(StoredOpenings::SHARP),
            _ => Self::File(name),
        }
    }
}

impl OpeningFlags {
    /// The file that the openings are read from, if they are.
    pub fn file(&self) -> Option<&Path> {
        match Set::named(self.openings.as_deref()?) {
            Set::File(path) => Some(path),
            _ => None,
        }
    }

    pub fn load(&self, rules: Rules, seed: u64) -> anyhow::Result<Openings> {
        self.load_or("random", rules, seed)
    }

    /// Loads the set named `default` if the user has named none.
    pub fn load_or(&self, default: &str, rules: Rules, seed: u64) -> anyhow::Result<Openings> {
        let name = self.openings.as_deref().unwrap_or(default.as_ref());
        let (plies, encoding) = (self.plies.map(usize::from), self.encoding.get());
        let mut openings = match Set::named(name) {
            Set::Random => return Ok(Openings::Random(plies.unwrap_or(RANDOM_PLIES))),
            Set::Stored(set) => Openings::stored(set, rules, seed),
            Set::Centre => Openings::Centre,
            Set::Empty => Openings::Empty,
            Set::File(path) => {
                Openings::read(&OpeningsFile { path, encoding, rules, plies }, seed)?
            }
        };
        if let Some(plies) = plies {
            let before = openings.listed().len();
            if !openings.cut(plies) {
                note!("warning: --plies {plies} changes nothing in --openings {}", name.display());
            } else if openings.listed().len() < before {
                let after = openings.listed().len();
                note!("With --plies {plies}, {after} of the {before} openings differ.");
            }
        }
        Ok(openings)
    }
}

#[derive(clap::Args)]
pub struct LogFlags {
    /// Append all traffic with the players to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// The most that this command adds to the log
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..))]
    log_limit: u32,
}

impl LogFlags {
    pub fn open(&self, files: &mut Files) -> anyhow::Result<Option<TrafficLog>> {
        self.log.as_deref().map(|path| TrafficLog::open(files, path, self.log_limit)).transpose()
    }
}

/// The repeated `--engine` flag, whose groups of words clap's derive cannot keep apart.
pub struct Engines(pub Vec<Vec<Setting>>);

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let groups = matches.get_occurrences::<Setting>("engine").into_iter().flatten();
        Ok(Self(groups.map(|group| group.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        command.arg(
            Arg::new("engine")
                .long("engine")
                .help("A player; give two or more")
                .value_name("KEY=VALUE")
                .value_parser(value_parser!(Setting))
                .num_args(0..)
                .action(ArgAction::Append),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
