//! `ninefold book merge`

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use clap::Args;

use crate::engine::book::Findings;
use crate::support::output::{note, Files};

/// Join books into one, keeping the longest search of each position
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold book merge shard-*.book --out all.book")]
pub struct Merge {
    /// The books to join
    #[arg(required = true, value_name = "BOOK")]
    books: Vec<PathBuf>,
    /// The file to make
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Merge {
    pub fn run(self) -> Result<()> {
        let mut out = Files::reading(&self.books).create(&self.out)?;
        let mut all = Findings::read(&self.books[0])?;
        self.books[1..].iter().try_for_each(|path| add_file(&mut all, path))?;
        out.write(all.to_bytes())?;
        note!("{} positions", all.len());
        Ok(())
    }
}

pub fn add_file(all: &mut Findings, path: &Path) -> Result<()> {
    let more = Findings::read(path)?;
    let (name, found, wanted) = (path.display(), more.rules, all.rules);
    ensure!(found == wanted, "{name} is a book for {found} rules, not {wanted}");
    all.add_all(more);
    Ok(())
}
