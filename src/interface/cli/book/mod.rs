//! `ninefold book`

mod build;
mod builder;
mod export;
mod played;
mod preparation;
mod show;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Result};
use clap::{Args, Subcommand};

use crate::engine::book::{Findings, NetworkId, SIGNATURE};
use crate::game::{Player, Rules};
use crate::support::output::{note, Files, Kind};

const BOOK: Kind = Kind { name: "a Ninefold book", begins: |head| head.starts_with(&SIGNATURE) };

/// Build an opening book, look into one, or write one out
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
    Export(export::ExportEntries),
}

impl BookCommand {
    pub fn run(self) -> Result<ExitCode> {
        match self.action {
            Action::Show(command) => command.run().map(|()| ExitCode::SUCCESS),
            Action::Build(command) => command.run(),
            Action::Export(command) => command.run().map(|()| ExitCode::SUCCESS),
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
        let mut all = read_book(&self.books[0])?;
        for path in &self.books[1..] {
            all.add_all(with_rules(read_book(path)?, all.rules, path)?, None);
        }
        note_networks(&all, None);
        out.write(all.to_bytes())?;
        note!("{} positions", all.len());
        Ok(())
    }
}

/// A file, or the book inside the binary for the name `builtin`.
fn read_book(name: &Path) -> Result<Findings> {
    if name.as_os_str().eq_ignore_ascii_case("builtin") {
        Ok(Findings::built_in())
    } else {
        Findings::read(name)
    }
}

/// Passes a book on if it is for the `wanted` rules.
fn with_rules(book: Findings, wanted: Rules, path: &Path) -> Result<Findings> {
    let (name, found) = (path.display(), book.rules);
    ensure!(found == wanted, "{name} is a book for {found} rules, not {wanted}");
    Ok(book)
}

/// Says so if a book has, or is about to have, the searches of several networks.
fn note_networks(book: &Findings, searcher: Option<NetworkId>) {
    let mut networks = book.networks();
    if let Some(searcher) = searcher {
        networks.remove(&searcher);
        let others: usize = networks.values().sum();
        if others > 0 {
            note!(
                "warning: {others} positions were searched by another network, or by an unknown one. \
                 Their values are kept apart, and each is searched again when its turn comes."
            );
        }
    } else if networks.len() > 1 {
        note!(
            "warning: {} networks searched these books. Their values are kept apart.",
            networks.len()
        );
    }
}

fn parse_side(name: &str) -> Result<Player, &'static str> {
    let is_named = |side: &Player| name.trim().eq_ignore_ascii_case(&side.to_string());
    Player::BOTH.into_iter().find(is_named).ok_or("the sides are x and o")
}
