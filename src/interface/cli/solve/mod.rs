//! `ninefold solve`

mod flags;
mod json;
mod parts;
mod progress;
mod proof;
mod text;
mod work;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{anyhow, Context, Result};
use clap::value_parser;

use super::encoding::EncodingFlag;
use super::positions::read_game;
use crate::game::{Position, Rules};
use crate::record::read_position;
use crate::solver::{Solution, Verdict};
use crate::support::output;
pub use flags::SolverFlags;
pub use progress::Progress;

/// Prove whether a position is won, drawn or lost
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold solve --fen \"$FEN\" --all\n  \
                        ninefold solve positions.txt --seconds 10 --json\n  \
                        ninefold solve --fen \"$FEN\" --proof my.proof && ninefold solve --check my.proof")]
pub struct Solve {
    /// Solve one position a line: a FEN, a list of moves, or both; - for standard input
    #[arg(conflicts_with_all = ["fen", "moves", "proof", "check", "split", "merge"])]
    file: Option<PathBuf>,
    /// The position [default: the empty board]
    #[arg(long)]
    fen: Option<String>,
    /// The moves to play from it first, such as "e5 d6"
    #[arg(long)]
    moves: Option<String>,
    /// The rule set: standard, classic, open or tictacku [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// Give the result of every move too
    #[arg(long)]
    all: bool,
    /// Ask only whether the side to move can force a win, or at least a draw
    #[arg(long, value_name = "win|draw", value_parser = parse_goal,
          conflicts_with_all = ["check", "split", "merge"])]
    goal: Option<Verdict>,
    /// Write one JSON object a position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverFlags,
    /// Write the strategy that proves the result. It replaces only such a file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check", "split", "merge"])]
    proof: Option<PathBuf>,
    /// Verify a proof by the rules alone; - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "split", "merge"])]
    check: Option<PathBuf>,
    /// List the positions this many plies ahead, to be solved apart. With --merge, only those that
    /// are still needed
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u8).range(1..=8), conflicts_with = "json")]
    split: Option<u8>,
    /// Work out the result from those of its parts, as --json wrote them
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(path) = &self.check {
            self.check(path)
        } else if self.split.is_some() || !self.merge.is_empty() {
            self.split_or_merge()
        } else if let Some(path) = &self.file {
            self.solve_file(path)
        } else {
            self.solve_one()
        }
    }

    fn names_position(&self) -> bool {
        self.fen.is_some() || self.moves.is_some()
    }

    /// That of `--fen` and `--moves`.
    fn position(&self, rules: Option<Rules>) -> Result<Position> {
        let read = |text: &str, rules| {
            let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let game = read_game(&words, rules).map_err(|why| anyhow!(why))?;
            game.map(|game| *game.position()).context("it is empty")
        };
        // Of text that is no game either, the reader of positions says best what is wrong.
        let read_fen = |fen: &String| {
            read(fen, rules).or_else(|_| read_position(fen, rules.unwrap_or_default()))
        };
        let start = self.fen.as_ref().map(read_fen).transpose().context("--fen")?;
        match (start, self.moves.as_ref().filter(|moves| !moves.trim().is_empty())) {
            (Some(start), Some(moves)) => {
                read(&format!("{} moves {moves}", start.fen()), Some(start.rules()))
            }
            (None, Some(moves)) => read(moves, rules),
            (start, None) => Ok(start.unwrap_or_else(|| Position::new(rules.unwrap_or_default()))),
        }
        .context("--moves")
    }

    /// `input` is the number of the position's line, if it came from a file.
    fn print(&self, solution: &Solution, input: Option<u64>) -> Result<()> {
        if self.json {
            json::print(&json::Solved::new(solution, self.goal, self.all), input)
        } else {
            Ok(output::print(text::describe(solution, self.goal, input))?)
        }
    }
}

fn parse_goal(text: &str) -> Result<Verdict, &'static str> {
    Verdict::named(text.trim()).filter(|&goal| goal > Verdict::Loss).ok_or("it is win or draw")
}
