//! `ninefold book`

mod build;
mod played;
mod show;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use clap::{Args, Subcommand};

use super::positions::read_game;
use crate::engine::book::{Findings, SIGNATURE};
use crate::game::{Game, Position, Rules};
use crate::support::output::{note, Files, Kind};
use crate::support::quoted::Quoted;

const BOOK: Kind = Kind { name: "a Ninefold book", begins: |head| head.starts_with(&SIGNATURE) };

/// Build an opening book, or look into one
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold book show e5 d6")]
pub struct BookCommand {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Show(show::Show),
    Build(build::Build),
    Merge(Merge),
}

impl BookCommand {
    pub fn run(self) -> Result<ExitCode> {
        match self.action {
            Action::Show(command) => command.run().map(|()| ExitCode::SUCCESS),
            Action::Build(command) => command.run(),
            Action::Merge(command) => command.run().map(|()| ExitCode::SUCCESS),
        }
    }
}

/// Join books into one, keeping the longest search of each position
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold book merge shard-*.book --out all.book")]
struct Merge {
    /// The books to join
    #[arg(required = true, value_name = "BOOK")]
    books: Vec<PathBuf>,
    /// The file to make
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Merge {
    fn run(self) -> Result<()> {
        let mut out = Files::reading(&self.books).create(&self.out)?;
        let mut all = Findings::read(&self.books[0])?;
        for path in &self.books[1..] {
            add_file(&mut all, path)?;
        }
        out.write(all.to_bytes())?;
        note!("{} positions", all.len());
        Ok(())
    }
}

fn add_file(all: &mut Findings, path: &Path) -> Result<()> {
    let more = Findings::read(path)?;
    let (name, found, wanted) = (path.display(), more.rules, all.rules);
    ensure!(found == wanted, "{name} is a book for {found} rules, not {wanted}");
    all.add_all(more);
    Ok(())
}

/// The game that a user's `moves` make, in any notation that needs no name.
fn game_of(rules: Rules, moves: &str) -> Result<Game> {
    let game = read_game(moves, Some(rules)).map_err(anyhow::Error::msg);
    let game = game.with_context(|| format!("cannot read the moves {}", Quoted(moves)))?;
    Ok(game.unwrap_or_else(|| Game::new(Position::new(rules))))
}
