//! The JSON that `solve` writes.

use anyhow::Result;
use serde::Serialize;

use crate::game::{Position, Square};
use crate::solver::{Bounds, Solution, Verdict};
use crate::support::output;

pub const VERSION: u32 = 1;

#[derive(Serialize)]
struct Envelope<T> {
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<u64>,
    #[serde(flatten)]
    content: T,
}

#[derive(Serialize)]
pub struct Refused {
    pub error: String,
}

#[derive(Serialize)]
pub struct Checked {
    #[serde(flatten)]
    pub standing: Standing,
    pub size: u64,
}

#[derive(Serialize)]
pub struct Solved {
    #[serde(flatten)]
    standing: Standing,
    #[serde(flatten)]
    question: Option<Question>,
    best: Option<String>,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Move>>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
pub struct Standing {
    rules: &'static str,
    fen: String,
    #[serde(flatten)]
    proven: Proven,
}

#[derive(Serialize)]
struct Question {
    goal: &'static str,
    answer: Option<bool>,
}

#[derive(Serialize)]
struct Move {
    #[serde(rename = "move")]
    square: String,
    #[serde(flatten)]
    proven: Proven,
}

#[derive(Serialize)]
struct Proven {
    result: &'static str,
    lower: &'static str,
    upper: &'static str,
}

/// `input` is the number of the line that this answers.
pub fn print(content: &impl Serialize, input: Option<u64>) -> Result<()> {
    let text = serde_json::to_string(&Envelope { version: VERSION, input, content })?;
    Ok(output::print(text + "\n")?)
}

impl Solved {
    pub fn new(solution: &Solution, goal: Option<Verdict>, has_moves: bool) -> Self {
        let bounds = solution.bounds();
        let of_move = |&(square, bounds): &(Square, Bounds)| Move {
            square: square.to_string(),
            proven: Proven::of(bounds),
        };
        Self {
            standing: Standing::of(solution.position(), bounds),
            question: goal.map(|goal| Question { goal: goal.name(), answer: bounds.reaches(goal) }),
            best: solution.best_move().as_ref().map(Square::to_string),
            line: solution.line().iter().map(Square::to_string).collect(),
            moves: has_moves.then(|| solution.moves().iter().map(of_move).collect()),
            nodes: solution.nodes(),
            seconds: solution.time().as_micros() as f64 / 1e6,
        }
    }
}

impl Standing {
    pub fn of(position: &Position, bounds: Bounds) -> Self {
        Self { rules: position.rules().name(), fen: position.fen(), proven: Proven::of(bounds) }
    }
}

impl Proven {
    fn of(bounds: Bounds) -> Self {
        Self { result: result_name(bounds), lower: bounds.lower.name(), upper: bounds.upper.name() }
    }
}

pub fn result_name(bounds: Bounds) -> &'static str {
    bounds.result().map_or("unknown", Verdict::name)
}
