//! `ninefold book export`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{parse_side, read_book};
use crate::engine::book::{Book, Repertoire};
use crate::game::{Game, Player, Position, Symmetry};
use crate::record::{Notation, Record, Writer};
use crate::support::output::{note, print};

/// Write one side's moves as text, for a bot of your own. Each line is a game whose last move is the one to play
#[derive(Args)]
#[command(
    after_help = "Example:\n  ninefold book export --side o --entries 500 --to rowcol --mirrors"
)]
pub struct ExportEntries {
    /// Whose moves to write
    #[arg(long, value_name = "x|o", value_parser = parse_side)]
    side: Player,
    /// Write only this many: the prepared ones, and then those that most games meet [default: all]
    #[arg(long, value_name = "N")]
    entries: Option<usize>,
    /// The book: a file, or builtin
    #[arg(long, value_name = "BOOK", default_value = "builtin")]
    book: PathBuf,
    /// How to write the moves
    #[arg(long, value_name = "NOTATION", ignore_case = true, default_value = "moves",
          value_parser = ["moves", "rowcol", "indices", "openspiel", "utttai"])]
    to: String,
    /// Write each entry's mirror images too, a line each
    #[arg(long)]
    mirrors: bool,
}

impl ExportEntries {
    pub fn run(self) -> Result<()> {
        let book = Book::new(read_book(&self.book)?);
        let notation = Notation::named(&self.to).expect("each of those names is a notation");
        let mut entries = Repertoire::new(&book, self.side).moves();
        let all = entries.len();
        entries.truncate(self.entries.unwrap_or(all));
        for entry in &entries {
            let mut written = Vec::new();
            for symmetry in &Symmetry::ALL[..if self.mirrors { 8 } else { 1 }] {
                let mut game = Game::new(Position::new(book.rules()));
                for &square in &entry.line {
                    game.try_play(symmetry.square(square))?;
                }
                let text = Writer::new(notation).write(&Record::new(game))?;
                let line = text.lines().collect::<Vec<_>>().join(", ");
                if !written.contains(&line) {
                    print(format!("{line}\n"))?;
                    written.push(line);
                }
            }
        }
        note!("{} of {all} entries for {}", entries.len(), self.side);
        Ok(())
    }
}
