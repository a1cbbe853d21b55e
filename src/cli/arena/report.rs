//! `ninefold report`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::{note, print_summary};
use crate::arena::{Merger, Sprt, Summary};
use crate::game::Rules;

/// Merge game records into the statistics of one match
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold report shard-*.pgn --sprt elo0=0 elo1=10")]
pub struct Args {
    /// PGN files, move lists, or CodinGame's `row col` lines
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The rules of games that name none [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// Test the first engine: elo0=E elo1=E [alpha=0.05] [beta=0.05] [model=normalised|logistic]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    sprt: Option<Vec<String>>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let sprt = self.sprt.as_deref().map(Sprt::parse).transpose()?;
        let mut merger = Merger::default();
        for path in &self.files {
            merger.add_file(path, self.rules)?;
        }
        let skipped = merger.skipped;
        for (count, what) in [
            (skipped.repeated, "repeated games (same settings, seed and round)"),
            (skipped.unfinished, "unfinished games"),
            (skipped.cut_short, "games that are cut short"),
        ] {
            if count > 0 {
                note(&format!("warning: left out {what}: {count}"));
            }
        }
        let mut summary = Summary::new(&merger.tally, sprt);
        summary.skipped = skipped;
        ensure!(summary.games + skipped.unfinished + skipped.cut_short > 0, "there are no games");
        ensure!(
            sprt.is_none() || summary.engine_count() == 2,
            "--sprt compares exactly two engines"
        );
        print_summary(&summary, self.json)?;
        Ok(ExitCode::SUCCESS)
    }
}
