//! `ninefold codingame`

use std::io;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::options::EngineFlags;
use crate::engine::{Engine, Options};
use crate::game::{Game, Square};
use crate::protocol::codingame::{self, Bot, Pace};
use crate::search::Limits;

/// Play one game over CodinGame's turn protocol.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold codingame --movetime 90 --option Hash=64")]
pub struct Codingame {
    /// Answer within this many milliseconds on every turn [default: CodinGame's limits]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Codingame {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        // The first turn's clock may already be running, so there is no time to prepare.
        let mut engine = self.engine.start(Options::default())?;
        let pace = self
            .movetime
            .map(Duration::from_millis)
            .map_or(Pace::CODINGAME, |time| Pace { first_turn: time, later_turns: time });
        let rules = engine.options().rules;
        codingame::play(&mut engine, rules, pace, io::stdin().lock(), io::stdout().lock())?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Bot for Engine {
    fn choose(
        &mut self,
        game: &Game,
        actions: &[Square],
        start: Instant,
        time: Duration,
    ) -> Square {
        let limits = Limits::default().movetime(time.saturating_sub(start.elapsed()));
        let report = self.search(game.clone(), limits.moves(actions.iter().copied()));
        report.best_move().expect("the actions are legal")
    }
}
