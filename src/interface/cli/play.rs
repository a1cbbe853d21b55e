//! `ninefold play`

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;

use super::options::ChildEngineFlags;
use super::positions::PositionArgs;
use super::INTERRUPTED;
use crate::arena::client::{CtrlC, Supervisor};
use crate::engine::search::Limits;
use crate::engine::Level;
use crate::game::{Player, Rules};
use crate::interface::backend::MOVE_TIME;
use crate::interface::ui::{Opponent, TerminalGame};
use crate::record::{begins_with_games, Encoding};
use crate::support::output::{Files, Kind};

/// Games are added as UTF-8 PGN, which cannot follow UTF-16 or a replay's JSON.
const GAMES: Kind =
    Kind { name: "a file of games in UTF-8, not UTF-16 or JSON", begins: begins_with_games };

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    X,
    O,
}

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold play --level 2 --side o --pgn games.pgn")]
pub struct Play {
    /// From 1 (a beginner) to 8 (full strength)
    #[arg(long, value_name = "N", default_value_t = Level::CASUAL)]
    level: Level,
    /// Your side; X moves first
    #[arg(long, default_value = "x", ignore_case = true)]
    side: Side,
    /// standard, classic, open or tictacku [default: standard, unless the position names others]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    position: PositionArgs,
    /// The most time for a move or a hint
    #[arg(long, value_name = "MS", default_value_t = MOVE_TIME.as_millis() as u32, value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    /// Chooses the level's random moves [default: a new one each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add the game to this file, finished or not
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    engine: ChildEngineFlags,
}

impl Play {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let start = self.position.game(self.rules, Encoding::default())?;
        let file = self.pgn.map(|path| Files::default().append_shared(&path, GAMES)).transpose()?;
        let time = Duration::from_millis(self.movetime.into());
        let limits = Limits::default().movetime(time);
        let mut engine = self.engine.child(&limits, Supervisor::take_charge(None, CtrlC::Heed)?)?;
        engine.start(start.position().rules())?;

        let opponent = Opponent {
            level: self.level,
            time,
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        };
        let person = match self.side {
            Side::X => Player::X,
            Side::O => Player::O,
        };
        let mut game = TerminalGame::new(&mut engine, opponent, person, start);
        let played = game.run();
        let record = game.record();
        if let (Some(mut file), false) = (file, record.game.moves().is_empty()) {
            // The file's last line may lack its end.
            let gap = if file.size() > 0 { "\n" } else { "" };
            let saved = file.append(format!("{gap}{record}")).and_then(|()| file.sync());
            saved.with_context(|| format!("this game is not saved:\n\n{record}"))?;
        }
        played?;
        Ok(if engine.is_dismissed() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }
}
