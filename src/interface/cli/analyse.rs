//! `ninefold analyse`: the library's search, for programs in any language.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::encoding::EncodingFlag;
use super::options::EngineFlags;
use super::positions::{read_rows, Fields, PositionArgs, Row};
use crate::engine::search::Limits;
use crate::engine::{analysis_hash, Engine, Options};
use crate::game::Rules;
use crate::interface::view::{self, AnalysisView};
use crate::support::output;

const JSON_VERSION: u32 = 1;

/// Search a position, or each line of a file or of standard input, and write one JSON object a line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold analyse e5 d6 --nodes 10000\n  \
                        ninefold analyse positions.txt --movetime 100")]
pub struct Analyse {
    #[command(flatten)]
    position: PositionArgs,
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
struct AnalysedLine {
    version: u32,
    /// That of the input, from 1.
    line: u64,
    #[serde(flatten)]
    content: LineResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<Fields>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum LineResult {
    Refused { error: String },
    Searched(AnalysisView),
}

impl Analyse {
    pub fn run(self) -> Result<ExitCode> {
        let options = Options {
            rules: self.rules.unwrap_or_default(),
            hash_mib: analysis_hash(&self.limits()),
            ..view::default_options()
        };
        let mut engine = self.engine.start(options.with("Threads", self.threads)?)?;
        // Where none are named, another program's notation has that program's rules.
        let rules =
            self.rules.or(Some(engine.options().rules).filter(|&it| it != Rules::default()));
        engine.prepare();
        let encoding = self.encoding.get();
        if self.position.is_given() && self.position.file().is_none() {
            let game = self.position.game(rules, encoding)?;
            self.answer(&mut engine, Row { line: 1, game: Ok(game), fields: None })?;
        } else {
            for row in read_rows(self.position.file().unwrap_or("-".as_ref()), rules, encoding)? {
                self.answer(&mut engine, row?)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn answer(&self, engine: &mut Engine, Row { line, game, fields }: Row) -> Result<()> {
        let content = match game {
            Ok(game) => {
                // An answer must not depend on the lines before it.
                engine.new_game();
                let report = engine.search(game.clone(), self.limits());
                LineResult::Searched(AnalysisView::new(game.position(), &report))
            }
            Err(error) => LineResult::Refused { error },
        };
        let answer = AnalysedLine { version: JSON_VERSION, line, content, row: fields };
        Ok(output::print(serde_json::to_string(&answer)? + "\n")?)
    }

    fn limits(&self) -> Limits {
        Limits {
            nodes: self.nodes.or(self.movetime.is_none().then_some(view::DEFAULT_NODES)),
            movetime: self.movetime.map(Duration::from_millis),
            ..Limits::default()
        }
    }
}
