//! `ninefold codingame`

use std::io;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::options::EngineFlags;
use crate::engine::search::Limits;
use crate::engine::{BuiltIn, Engine, Options, OwnBook};
use crate::game::{Game, Position, Rules, Square};
use crate::interface::protocol::codingame::{self, Bot, Pace};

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
        let mut options = self.engine.applied_to(Options::default())?;
        // A larger network would take much of the first turn to fill its table.
        if options.rules == Rules::Standard && options.network.is_none() {
            options.network = Some(BuiltIn::Codingame.network());
        }
        let (rules, book) = (options.rules, OwnBook::in_force(&options));
        let engine = Engine::new(Options { book: OwnBook::default(), ..options })?;
        let pace = self
            .movetime
            .map(Duration::from_millis)
            .map_or(Pace::CODINGAME, |time| Pace { first_turn: time, later_turns: time });
        codingame::play(
            &mut EngineBot { engine, book },
            rules,
            pace,
            io::stdin().lock(),
            io::stdout().lock(),
        )?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The turn loop asks the book itself, and the engine only for searches.
struct EngineBot {
    engine: Engine,
    book: OwnBook,
}

impl Bot for EngineBot {
    fn book_move(&self, position: &Position, actions: &[Square]) -> Option<Square> {
        self.book.choose(position, actions, self.engine.options().seed)
    }

    fn choose(
        &mut self,
        game: &Game,
        actions: &[Square],
        start: Instant,
        time: Duration,
    ) -> Square {
        let limits = Limits::default().movetime(time.saturating_sub(start.elapsed()));
        let report = self.engine.search(game.clone(), limits.moves(actions.iter().copied()));
        report.best_move().expect("the actions are legal")
    }
}
