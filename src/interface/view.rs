//! The answers of a search and of the solver, as the command line, Python and JavaScript all give
//! them, and the defaults that these share. docs/library.md and docs/solver.md explain each key.
#![allow(missing_docs, reason = "the manual explains the keys")]

use std::time::Duration;

use serde::Serialize;

use crate::engine::search::{Chances, Line, Report, Score};
use crate::engine::{Options, SolverUse};
use crate::game::{Position, Square};
use crate::solver::{Bounds, Query, Solution, Verdict};

/// The limit of a search that is given none.
pub const DEFAULT_NODES: u64 = 100_000;

/// The options that a user's own are applied to. No host keeps the clock, and the solver helps.
pub fn default_options() -> Options {
    Options { move_overhead: Duration::ZERO, solver: SolverUse::On, ..Options::default() }
}

#[derive(Serialize)]
pub struct BoundsView {
    result: &'static str,
    lower: &'static str,
    upper: &'static str,
}

impl BoundsView {
    pub(crate) fn new(bounds: Bounds) -> Self {
        let result = bounds.result().map_or("unknown", Verdict::name);
        Self { result, lower: bounds.lower.name(), upper: bounds.upper.name() }
    }
}

#[derive(Serialize)]
pub struct PositionView {
    rules: &'static str,
    fen: String,
    #[serde(flatten)]
    bounds: BoundsView,
}

impl PositionView {
    pub(crate) fn new(position: &Position, bounds: Bounds) -> Self {
        let rules = position.rules().name();
        Self { rules, fen: position.fen(), bounds: BoundsView::new(bounds) }
    }
}

#[derive(Serialize)]
pub struct AnalysisView {
    #[serde(flatten)]
    position: PositionView,
    best: Option<String>,
    value: f32,
    wdl: [f32; 3],
    nodes: u64,
    moves: Vec<SearchedMove>,
}

impl AnalysisView {
    pub fn new(position: &Position, report: &Report) -> Self {
        // Only a finished game has no line.
        let (bounds, value, wdl) = match (report.lines.first(), Verdict::of_finished(position)) {
            (Some(best), _) => (report.bounds, best.score.expected(), wdl(best, position)),
            (None, Some(Verdict::Win)) => (Bounds::exactly(Verdict::Win), 1.0, [1.0, 0.0, 0.0]),
            (None, Some(Verdict::Loss)) => (Bounds::exactly(Verdict::Loss), -1.0, [0.0, 0.0, 1.0]),
            (None, _) => (Bounds::by_the_rules(position), 0.0, [0.0, 1.0, 0.0]),
        };
        Self {
            position: PositionView::new(position, bounds),
            best: report.best_move().as_ref().map(Square::to_string),
            value,
            wdl,
            nodes: report.nodes,
            moves: report.lines.iter().map(|line| SearchedMove::new(line, position)).collect(),
        }
    }
}

#[derive(Serialize)]
struct SearchedMove {
    r#move: String,
    visits: u64,
    prior: f32,
    value: f32,
    wdl: [f32; 3],
    proof: Option<&'static str>,
    plies: Option<u8>,
    line: Vec<String>,
}

impl SearchedMove {
    fn new(line: &Line, position: &Position) -> Self {
        let (proof, plies) = match line.score {
            Score::Expected(_) => (None, None),
            Score::Draw => (Some("draw"), None),
            Score::Win(plies) => (Some("win"), Some(plies)),
            Score::Loss(plies) => (Some("loss"), Some(plies)),
        };
        Self {
            r#move: line.moves[0].to_string(),
            visits: line.visits,
            prior: line.prior,
            value: line.score.expected(),
            wdl: wdl(line, position),
            proof,
            plies,
            line: Square::names(&line.moves),
        }
    }
}

fn wdl(line: &Line, position: &Position) -> [f32; 3] {
    let Chances { win, draw, loss } = line.chances(position);
    [win, draw, loss]
}

/// What a user asks of the solver, about any position. The default has no limit.
#[derive(Clone, Copy, Default)]
pub struct SolveRequest {
    pub all_moves: bool,
    pub goal: Option<Verdict>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

impl SolveRequest {
    /// # Errors
    ///
    /// If the text is neither `win` nor `draw`.
    pub fn parse_goal(text: &str) -> Result<Verdict, &'static str> {
        match Verdict::named(text.trim()) {
            None | Some(Verdict::Loss) => Err("the goal is win or draw"),
            Some(goal) => Ok(goal),
        }
    }

    /// A solution on which no work has been done.
    pub fn start(&self, position: Position) -> Solution {
        let mut query = Query::new(position)
            .nodes(self.nodes.unwrap_or(u64::MAX))
            .time(self.time.unwrap_or(Duration::MAX));
        if self.all_moves {
            query = query.all_moves();
        }
        if let Some(goal) = self.goal {
            query = query.goal(goal);
        }
        Solution::new(query)
    }

    pub fn view(&self, solution: &Solution) -> SolutionView {
        let bounds = solution.bounds();
        let moves = solution.moves().iter().map(|&(square, bounds)| SolvedMove {
            r#move: square.to_string(),
            bounds: BoundsView::new(bounds),
        });
        SolutionView {
            position: PositionView::new(solution.position(), bounds),
            goal: self.goal.map(|it| GoalView { goal: it.name(), answer: bounds.reaches(it) }),
            best: solution.best_move().as_ref().map(Square::to_string),
            line: Square::names(solution.line()),
            moves: self.all_moves.then(|| moves.collect()),
            nodes: solution.nodes(),
            seconds: solution.time().as_micros() as f64 / 1e6,
        }
    }
}

#[derive(Serialize)]
pub struct SolutionView {
    #[serde(flatten)]
    position: PositionView,
    #[serde(flatten)]
    goal: Option<GoalView>,
    best: Option<String>,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<SolvedMove>>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct GoalView {
    goal: &'static str,
    answer: Option<bool>,
}

#[derive(Serialize)]
struct SolvedMove {
    r#move: String,
    #[serde(flatten)]
    bounds: BoundsView,
}
