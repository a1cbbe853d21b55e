//! `ninefold puzzles`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{ensure, Result};

use super::encoding::EncodingFlag;
use super::options::SolverFlags;
use super::solve::Progress;
use super::INTERRUPTED;
use crate::arena::client::{CtrlC, Supervisor};
use crate::game::{Game, Rules};
use crate::record::GameFile;
use crate::solver::puzzles::{select, Finder, PositionBudget, Puzzle};
use crate::support::output::{self, note};

const DEFAULT_NODES: u64 = 1_000_000;

/// Find the positions of games in which exactly one move wins, or holds the draw
///
/// It writes one JSON object a puzzle. Each game is searched from its end back to the first position
/// that takes too long, which by default means 1,000,000 nodes.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold puzzles games.pgn --pick 100 > puzzles.jsonl")]
pub struct Puzzles {
    /// PGN, move lists, CodinGame replays or uttt.ai links; - for standard input
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Write only this many, varied in difficulty and the easiest first [default: all, as they are found]
    #[arg(long, value_name = "N")]
    pick: Option<usize>,
    /// The rules of games that name none [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Puzzles {
    pub fn run(self) -> Result<ExitCode> {
        let games = self.read_games()?;
        let supervisor = Supervisor::heed_signals(CtrlC::Heed)?;
        let mut finder =
            Finder::new(self.solver.start(self.rules.unwrap_or_default())?, self.budget())?;
        let (mut progress, mut held) = (Progress::new(), Vec::new());
        let (mut searched, mut found) = (0, 0);
        for game in games.iter().take_while(|_| !supervisor.was_interrupted()) {
            let puzzles = finder.search(game, &|| supervisor.was_interrupted())?;
            (searched, found) = (searched + 1, found + puzzles.len());
            match self.pick {
                Some(_) => held.extend(puzzles),
                None => progress.suspend(|| puzzles.iter().try_for_each(print))?,
            }
            progress.show(|| format!("{found} puzzles in {searched} of {} games", games.len()));
        }
        drop(progress);
        select(held, self.pick.unwrap_or_default()).iter().try_for_each(print)?;
        note!("found {found} puzzles in {searched} games");
        Ok(if supervisor.was_interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    fn read_games(&self) -> Result<Vec<Game>> {
        let mut games = Vec::new();
        for path in &self.files {
            let mut file = GameFile::open(path, self.encoding.get(), self.rules)?;
            let before = games.len();
            while let Some(record) = file.next_sound()? {
                games.push(record.game);
            }
            if games.len() == before {
                note!("warning: {}: there is no game in it", file.name());
            }
        }
        ensure!(!games.is_empty(), "there are no games to search");
        Ok(games)
    }

    fn budget(&self) -> PositionBudget {
        let SolverFlags { nodes, seconds, .. } = self.solver;
        let usual = if seconds.is_some() { u64::MAX } else { DEFAULT_NODES };
        PositionBudget { nodes: nodes.unwrap_or(usual), time: seconds.unwrap_or(Duration::MAX) }
    }
}

fn print(puzzle: &Puzzle) -> Result<()> {
    Ok(output::print(puzzle.to_json() + "\n")?)
}
