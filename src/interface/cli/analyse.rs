//! `ninefold analyse`: the library's search, for programs in any language.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use serde::Serialize;

use super::encoding::EncodingFlag;
use super::options::EngineFlags;
use super::positions::{open_lines, read_game};
use crate::engine::search::{Limits, Line, Score};
use crate::engine::{Engine, Options, SolverUse};
use crate::game::{Game, Rules, Square};
use crate::support::output;

const DEFAULT_NODES: u64 = 100_000;
const JSON_VERSION: u32 = 1;

/// Search one position a line, and write one JSON object a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'e5 d6' | ninefold analyse --nodes 10000")]
pub struct Analyse {
    /// Each line is a FEN, a list of moves, a FEN and moves, or `startpos` [default: standard input]
    file: Option<PathBuf>,
    /// Nodes for each position [default: 100000, if there is no --movetime]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Milliseconds for each position
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Threads that search each position. With more than one, results vary from run to run
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The rule set: standard, classic, open or tictacku [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Serialize)]
struct Answer {
    version: u32,
    /// That of the input, from 1.
    line: u64,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content {
    Refused { error: String },
    Searched { fen: String, best: Option<String>, value: f32, nodes: u64, moves: Vec<Move> },
}

#[derive(Serialize)]
struct Move {
    #[serde(rename = "move")]
    square: String,
    visits: u64,
    prior: f32,
    value: f32,
    proof: Option<&'static str>,
    plies: Option<u8>,
    line: Vec<String>,
}

impl Analyse {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let options = Options {
            rules: self.rules.unwrap_or_default(),
            move_overhead: Duration::ZERO,
            solver: SolverUse::On,
            ..Options::default()
        };
        let mut engine = self.engine.start(options.with("Threads", self.threads)?)?;
        // Where none are named, another program's notation has that program's rules.
        let rules =
            self.rules.or(Some(engine.options().rules).filter(|&it| it != Rules::default()));
        let limits = Limits {
            nodes: self.nodes.or(self.movetime.is_none().then_some(DEFAULT_NODES)),
            movetime: self.movetime.map(Duration::from_millis),
            ..Limits::default()
        };
        let lines = open_lines(&self.file.unwrap_or_else(|| "-".into()), self.encoding.get())?;
        engine.prepare();
        for (text, line) in lines.zip(1..) {
            let text = text.context("cannot read the positions")?;
            let content = match text.and_then(|text| read_game(&text, rules)) {
                Ok(None) => continue,
                Ok(Some(game)) => search(&mut engine, game, limits.clone()),
                Err(error) => Content::Refused { error },
            };
            let answer = Answer { version: JSON_VERSION, line, content };
            output::print(serde_json::to_string(&answer)? + "\n")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn search(engine: &mut Engine, game: Game, limits: Limits) -> Content {
    // An answer must not depend on the lines before it.
    engine.new_game();
    let position = *game.position();
    let report = engine.search(game, limits);
    let best = report.lines.first();
    Content::Searched {
        fen: position.fen(),
        best: report.best_move().as_ref().map(Square::to_string),
        value: best.map_or_else(|| engine.evaluate(&position).value, |best| best.score.expected()),
        nodes: report.nodes,
        moves: report.lines.iter().map(Move::of).collect(),
    }
}

impl Move {
    fn of(line: &Line) -> Self {
        let (proof, plies) = match line.score {
            Score::Expected(_) => (None, None),
            Score::Draw => (Some("draw"), None),
            Score::Win(plies) => (Some("win"), Some(plies)),
            Score::Loss(plies) => (Some("loss"), Some(plies)),
        };
        Self {
            square: line.moves[0].to_string(),
            visits: line.visits,
            prior: line.prior,
            value: line.score.expected(),
            proof,
            plies,
            line: line.moves.iter().map(Square::to_string).collect(),
        }
    }
}
