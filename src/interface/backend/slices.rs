//! The page's searches on a thread that nothing can interrupt, as in a browser's worker. Each runs in
//! short slices that carry on one tree, and the caller stops it by asking for no more.

use std::time::Duration;

use anyhow::Context;

use super::{Analysis, Evaluation, Line, Message, Search, Task, MOVE_TIME, REVIEW_TIME};
use crate::engine::search::{Instant, Limits, Report, Score};
use crate::engine::{Engine, Level, Options, SolverUse};
use crate::game::{Game, Player, Square};

const SLICE: Duration = Duration::from_millis(100);
/// A search on the clock ends once its move is clear, so an analysis is sliced by nodes.
const SLICE_NODES: u64 = 10_000;
/// WebAssembly takes all of the tree's memory at once, and a phone has little.
const HASH_MIB: usize = 64;

/// An engine that answers the page's requests for searches.
pub struct SlicedEngine {
    engine: Engine,
    /// That for which the engine's options are set.
    task: Option<Task>,
    running: Option<Running>,
}

struct Running {
    search: Search,
    start: Instant,
    nodes: u64,
    /// It is kept for the next slice, so that an analysis is shown before it ends.
    conclusion: Option<Line>,
}

impl SlicedEngine {
    /// `seed` is for the lapses of the low levels.
    ///
    /// # Errors
    ///
    /// If there is not the memory.
    pub fn new(seed: u64) -> anyhow::Result<Self> {
        let options = Options::default().with("Hash", HASH_MIB)?.with("MoveOverhead", 0)?;
        Ok(Self { engine: Engine::new(Options { seed, ..options })?, task: None, running: None })
    }

    /// Drops any search, and readies that of `request`.
    ///
    /// # Errors
    ///
    /// If the request is bad.
    pub fn start(&mut self, request: &[u8]) -> anyhow::Result<()> {
        let search = Search::parse(request)?;
        // A level's nodes are meant for a fresh tree, and its lapses must not repeat in each game.
        let is_weak = matches!(search.task, Task::Move(level) if level != Level::FULL);
        if is_weak || self.task != Some(search.task) {
            self.engine.configure(options_for(search.task, self.engine.options()))?;
            self.task = Some(search.task);
        }
        self.running = Some(Running { search, start: Instant::now(), nodes: 0, conclusion: None });
        Ok(())
    }

    /// Searches for a moment, and returns a message for the page.
    ///
    /// # Errors
    ///
    /// If no search has been started.
    pub fn slice(&mut self) -> anyhow::Result<String> {
        let running = self.running.as_mut().context("no search has been started")?;
        let Running { search, start, nodes, conclusion } = running;
        let position = search.game.position();
        if conclusion.is_some() || position.is_over() {
            let found = |game: &Game| {
                conclusion.clone().unwrap_or_default().confirmed(|nodes| {
                    anyhow::Ok(
                        self.engine.search(game.clone(), Limits::default().nodes(nodes)).nodes,
                    )
                })
            };
            return Ok(Message::Done(&search.answer(found)?).to_json());
        }
        let allowed = if search.task == Task::Review { REVIEW_TIME } else { MOVE_TIME };
        let left = allowed.saturating_sub(start.elapsed());
        let limits = match search.task {
            Task::Analysis => Limits::default().nodes(SLICE_NODES),
            _ => Limits::default().movetime(left.min(SLICE)),
        };
        let report = self.engine.search(search.game.clone(), limits);
        *nodes += report.nodes;
        let analysis = analysis(&report, *nodes, position.side_to_move());
        // A slice that ends early has had no choice, or has found a proof.
        let is_done = match search.task {
            Task::Analysis => report.nodes < SLICE_NODES,
            Task::Move(level) if level != Level::FULL => true,
            _ => left <= SLICE || report.time < SLICE / 2,
        };
        *conclusion = is_done.then(|| analysis.lines[&1].clone());
        Ok(Message::Progress(&analysis, position).to_json())
    }
}

fn options_for(task: Task, old: &Options) -> Options {
    let (level, lines, solver) = match task {
        Task::Move(level) => (level, 1, Options::default().solver),
        Task::Review => (Level::FULL, 1, SolverUse::On),
        Task::Analysis => (Level::FULL, Square::COUNT, SolverUse::On),
    };
    let seed = old.seed.wrapping_add(1);
    Options { level, lines, solver, skips_mirrors: lines > 1, seed, ..old.clone() }
}

fn analysis(report: &Report, nodes: u64, mover: Player) -> Analysis {
    let lines = report.lines.iter().map(|line| {
        let score = match line.score {
            Score::Expected(result) => Evaluation::expected(result, mover),
            Score::Draw => Evaluation::DRAW,
            Score::Win(plies) => Evaluation::win(mover, plies.into()),
            Score::Loss(plies) => Evaluation::win(!mover, plies.into()),
        };
        Line { score: Some(score), moves: line.moves.clone() }
    });
    Analysis { depth: Some(report.depth), nodes: Some(nodes), lines: (1..).zip(lines).collect() }
}
