//! `ninefold review`

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{ensure, Context};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::options::AnalystFlags;
use super::INTERRUPTED;
use crate::arena::{CtrlC, Supervisor};
use crate::game::Rules;
use crate::record::{open_text, Reader, Record};
use crate::ui::{self, Effort};

/// Score every move of a game, and list its mistakes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold review games.pgn --game 7 --html review.html")]
pub struct Review {
    /// PGN, a move list, or CodinGame's `row col` lines
    #[arg(value_name = "GAME.pgn")]
    file: PathBuf,
    /// Which game of the file, counted from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// The time for each position
    #[arg(long, value_name = "MS", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    /// The nodes for each position, in place of a time: the review then repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "movetime", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Also write the review as one page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The rules of a game that names none [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    engine: AnalystFlags,
}

impl Review {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let record = self.read().with_context(|| self.file.display().to_string())?;
        let cannot_write = |page: &Path| format!("cannot write to {}", page.display());
        if let Some(page) = &self.html {
            self.check_target(page).with_context(|| cannot_write(page))?;
        }
        let time = self.nodes.is_none().then(|| Duration::from_millis(self.movetime.into()));
        let effort = Effort { nodes: self.nodes, time, lines: 1 };
        let mut analyst = self.engine.hire(Supervisor::take_charge(None, CtrlC::Heed)?)?;

        let style = ProgressStyle::with_template("{bar:32} {pos}/{len} positions, {eta} left")?;
        let bar = ProgressBar::new(record.game.moves().len() as u64 + 1).with_style(style);
        let review = ui::Review::new(record, &mut analyst, effort, || bar.inc(1));
        bar.finish_and_clear();
        if analyst.is_dismissed() {
            return Ok(INTERRUPTED.into());
        }
        let review = review?;
        // Neither output is lost to trouble with the other.
        let printed = io::stdout().write_all(review.to_string().as_bytes());
        if let Some(page) = &self.html {
            fs::write(page, review.html()).with_context(|| cannot_write(page))?;
        }
        printed?;
        Ok(ExitCode::SUCCESS)
    }

    fn read(&self) -> anyhow::Result<Record> {
        let mut games = Reader::new(open_text(&self.file)?, self.rules);
        let record = games.pick(self.game.unwrap_or(1))?;
        if self.game.is_none() && games.next().is_some() {
            eprintln!("note: this is the file's first game; --game N picks another");
        }
        ensure!(!record.game.moves().is_empty(), "the game has no moves");
        Ok(record)
    }

    /// Finds before the search what would spoil it afterwards.
    fn check_target(&self, page: &Path) -> anyhow::Result<()> {
        ensure!(!page.is_dir(), "it is a folder");
        ensure!(path::absolute(page)?.parent().is_some_and(Path::is_dir), "its folder is missing");
        let is_input =
            page.canonicalize().is_ok_and(|it| Some(it) == self.file.canonicalize().ok());
        ensure!(!is_input, "it is the game's own file");
        Ok(())
    }
}
