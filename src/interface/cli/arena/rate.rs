//! `ninefold rate`, and `ninefold yardstick`, which plays its opponents.

use std::io;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};
use clap::value_parser;
use serde_json::json;

use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::strength::{self, RatedPair, Strength, Yardstick, RUNG_RATINGS};
use crate::arena::{
    check_players, Openings, Plan, PlayerSpec, Schedule, Setting, Shard, Tournament,
};
use crate::game::{Game, Position, Rules, Square};
use crate::interface::cli::solve::Progress;
use crate::interface::cli::INTERRUPTED;
use crate::interface::protocol::codingame::{self, Bot, Pace};
use crate::support::output::{note, print};
use crate::support::quoted::printable;
use crate::support::random::Random;

/// Without `--games`, play ends when the interval is this wide, or after so many games.
const WANTED_WIDTH: f64 = 100.0;
const MOST_GAMES: u64 = 400;
/// As in a match, unless the player has the key `margin`.
const MARGIN: Duration = Duration::from_millis(50);
const ABOVE_THE_SCALE: &str = "\
That is above every opponent, where ratings crowd together. To find its equal, vary the nodes in:
  ninefold match --engine KEYS --engine nodes=10000 --openings random";

/// The flags of `rate` and `suite` that give the player.
#[derive(clap::Args)]
pub struct OnePlayer {
    /// The player, by the keys of `match`: cmd, args, proto, movetime, nodes, option.NAME and so on
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    engine: Option<Vec<Setting>>,
    /// Copies of it to run at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub concurrency: u16,
    /// Chooses the order of a bot's actions, and the opponents' random moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl OnePlayer {
    pub fn is_given(&self) -> bool {
        self.engine.is_some()
    }

    /// A gauntlet from the empty board, with the player in the first seat.
    pub fn plan(&self, rules: Rules, mut opponents: Vec<PlayerSpec>) -> Result<Plan> {
        let settings = self.engine.as_ref().context("give a player by --engine")?;
        opponents.insert(0, PlayerSpec::new(&[Setting::Margin(MARGIN)], settings)?);
        let schedule =
            Schedule::new(opponents.len(), Tournament::Gauntlet, u32::MAX.into(), Shard::WHOLE);
        Plan::new(opponents, schedule, rules, Openings::Empty, self.seed)
    }
}

/// Rate a player on a fixed scale, on which random play is 0
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold rate --engine cmd=./bot proto=codingame")]
pub struct Rate {
    #[command(flatten)]
    player: OnePlayer,
    /// Play this many games, in pairs [default: until the rating is within 50 either way, or 400]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(2..=1_000_000))]
    games: Option<u64>,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

impl Rate {
    pub fn run(self) -> Result<ExitCode> {
        let opponents = (0..Yardstick::RUNGS).map(opponent).collect::<Result<_>>()?;
        let plan = self.player.plan(Rules::Standard, opponents)?;
        let supervisor = Supervisor::take_charge(None, CtrlC::Heed)?;
        for warning in check_players(&plan, &supervisor)? {
            note!("warning: {}", printable(&warning));
        }
        let mut progress = Progress::new();
        let pairs =
            strength::play(&plan, self.player.concurrency.into(), &supervisor, |pairs, begun| {
                let Strength { value, low, high } = Strength::of(pairs);
                progress
                    .show(|| format!("{value} [{low}, {high}] after {} games", 2 * pairs.len()));
                let is_known = self.games.is_none() && high - low <= WANTED_WIDTH;
                2 * begun < self.games.unwrap_or(MOST_GAMES) && !is_known
            })?;
        drop(progress);
        ensure!(!pairs.is_empty(), "no pair of games was finished");
        self.report(&plan.players[0].name, &pairs)?;
        Ok(if supervisor.was_interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    fn report(&self, name: &str, pairs: &[RatedPair]) -> io::Result<()> {
        let strength = Strength::of(pairs);
        let (level, nodes, games) =
            (strength.equal_level(), strength.equal_nodes(), 2 * pairs.len());
        let faults: Vec<_> = pairs.iter().flat_map(|pair| &pair.faults).collect();
        let mut opponents = Vec::new();
        for (rung, rating) in RUNG_RATINGS.into_iter().enumerate() {
            let results =
                pairs.iter().filter(|pair| pair.rung == rung).flat_map(|pair| pair.results);
            let counts =
                [1, 0, -1].map(|result| results.clone().filter(|&it| it == result).count());
            if counts != [0; 3] {
                opponents.push((rung, rating, counts));
            }
        }
        if self.json {
            let opponents = opponents.iter().map(|(rung, rating, [wins, draws, losses])| {
                json!({ "rung": rung, "rating": rating, "wins": wins, "draws": draws, "losses": losses })
            });
            let summary = json!({
                "name": name,
                "games": games,
                "rating": strength,
                "equal": { "level": level, "nodes": nodes },
                "above_scale": strength.is_above_the_scale(),
                "faults": faults.len(),
                "opponents": opponents.collect::<Vec<_>>(),
            });
            return print(format!("{summary}\n"));
        }
        let Strength { value, low, high } = strength;
        let mut lines = vec![format!("{name} is rated {value} [{low}, {high}] after {games} games under standard rules. Random play is 0.")];
        lines.extend(
            level.map(|level| format!("It is about as strong as Ninefold at level {level}.")),
        );
        lines
            .extend(nodes.map(|nodes| {
                format!("It is about as strong as Ninefold at {nodes} nodes a move.")
            }));
        if strength.is_above_the_scale() {
            lines.extend(ABOVE_THE_SCALE.lines().map(String::from));
        }
        if let Some(first) = faults.first() {
            lines.push(format!("It lost {} games by a fault. The first: {first}", faults.len()));
            lines.push("`ninefold match --pgn FILE` keeps such a game, with what the player was sent and its last errors.".into());
        }
        lines.extend([String::new(), "opponent  rating   wins  draws  losses".into()]);
        for (rung, rating, [wins, draws, losses]) in opponents {
            lines.push(format!("rung {rung:<3} {rating:7} {wins:6} {draws:6} {losses:7}"));
        }
        lines.iter().try_for_each(|line| print(format!("{}\n", printable(line))))
    }
}

/// It counts nodes, so it has time enough for any machine.
fn opponent(rung: usize) -> Result<PlayerSpec> {
    let binary = std::env::current_exe()?;
    let words = [
        format!("cmd={}", binary.display()),
        format!("args=yardstick {rung}"),
        format!("name=rung {rung}"),
        "proto=codingame".into(),
        "movetime=600000".into(),
    ];
    let settings: Result<Vec<Setting>, _> = words.iter().map(|word| word.parse()).collect();
    PlayerSpec::new(&[], &settings.map_err(anyhow::Error::msg)?)
}

/// Play one game over CodinGame's protocol as one of the fixed opponents of `rate`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold referee -p1 ./bot -p2 'ninefold yardstick 7'")]
pub struct PlayYardstick {
    /// From 0, which plays at random, to 10
    #[arg(value_parser = value_parser!(u8).range(..Yardstick::RUNGS as i64))]
    rung: u8,
}

impl PlayYardstick {
    pub fn run(self) -> Result<ExitCode> {
        let mut bot =
            YardstickBot { yardstick: Yardstick::new(self.rung.into()), random: Random::new(0, 0) };
        codingame::play(
            &mut bot,
            Rules::Standard,
            Pace::CODINGAME,
            io::stdin().lock(),
            io::stdout().lock(),
        )?;
        Ok(ExitCode::SUCCESS)
    }
}

struct YardstickBot {
    yardstick: Yardstick,
    random: Random,
}

impl Bot for YardstickBot {
    /// The referee's shuffling is its seed, so its games differ, and repeat with the referee's own.
    fn prepare(&mut self, actions: &[Square], _: Instant, _: Duration) {
        for action in actions {
            self.random = Random::new(self.random.seed(), action.index() as u64);
        }
    }

    fn choose(&mut self, game: &Game, actions: &[Square], _: Instant, _: Duration) -> Square {
        self.yardstick.choose(game.position(), actions, &mut self.random)
    }

    fn book_move(&self, _: &Position, _: &[Square]) -> Option<Square> {
        None
    }
}
