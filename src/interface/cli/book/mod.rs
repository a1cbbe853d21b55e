//! `ninefold book`

mod build;
mod merge;
mod played;
mod show;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};

use super::positions::read_game;
use crate::engine::book::SIGNATURE;
use crate::game::{Game, Position, Rules};
use crate::support::output::Kind;
use crate::support::quoted::Quoted;

const BOOK: Kind = Kind { name: "a Ninefold book", begins: |head| head.starts_with(&SIGNATURE) };

/// Build an opening book, or look into one
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold book show e5 d6")]
pub struct BookCommand {
    #[command(subcommand)]
    part: Part,
}

#[derive(Subcommand)]
enum Part {
    Show(show::Show),
    Build(build::Build),
    Merge(merge::Merge),
}

impl BookCommand {
    pub fn run(self) -> Result<ExitCode> {
        match self.part {
            Part::Show(command) => command.run().map(|()| ExitCode::SUCCESS),
            Part::Build(command) => command.run(),
            Part::Merge(command) => command.run().map(|()| ExitCode::SUCCESS),
        }
    }
}

/// The game that a user's `moves` make, in any notation that needs no name.
fn game_of(rules: Rules, moves: &str) -> Result<Game> {
    let game = read_game(moves, Some(rules)).map_err(anyhow::Error::msg);
    let game = game.with_context(|| format!("cannot read the moves {}", Quoted(moves)))?;
    Ok(game.unwrap_or_else(|| Game::new(Position::new(rules))))
}
