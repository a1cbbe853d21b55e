//! The page's searches on a thread that nothing can interrupt, as in a browser's worker. Each runs in
//! short slices that carry on one tree, and the caller stops it by asking for no more.

use std::time::Duration;

use anyhow::Context;

use super::{Analysis, Assessment, ScoredLine, SearchMessage, SearchRequest, Task};
use crate::engine::search::{Instant, Limits};
use crate::engine::{Engine, Options};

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
    search: SearchRequest,
    start: Instant,
    nodes: u64,
    /// It is kept for the next slice, so that an analysis is shown before it ends.
    conclusion: Option<ScoredLine>,
}

impl SlicedEngine {
    /// # Errors
    ///
    /// If there is not the memory.
    pub fn new() -> anyhow::Result<Self> {
        Ok(Self { engine: Engine::new(base_options()?)?, task: None, running: None })
    }

    /// Drops any search, and readies that of `request`.
    ///
    /// # Errors
    ///
    /// If the request is bad.
    pub fn start(&mut self, request: &[u8]) -> anyhow::Result<()> {
        let search = SearchRequest::parse(request)?;
        let settings = search.task.options();
        if self.task.map(Task::options).as_ref() != Some(&settings) {
            let mut options = base_options()?;
            for (name, value) in settings {
                if let Some(value) = value {
                    options = options.with(name, value)?;
                }
            }
            self.engine.configure(options)?;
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
            let line = search.answer(|| conclusion.clone().context("the search has not ended"))?;
            return Ok(SearchMessage::Done(&line).to_json());
        }
        let left = search.time.map(|time| time.saturating_sub(start.elapsed()));
        let limits = match (search.nodes, left) {
            (None, Some(left)) => Limits::default().movetime(left.min(SLICE)),
            (nodes, _) => Limits::default().nodes(nodes.unwrap_or(SLICE_NODES)),
        };
        let report = self.engine.search(search.game.clone(), limits.moves(search.choices.clone()));
        *nodes += report.nodes;
        let mover = position.side_to_move();
        let lines = report.lines.iter().map(|line| ScoredLine {
            score: Some(
                Assessment::new(line.score, mover)
                    .with_chances(line.chances(position).thousandths(), mover),
            ),
            moves: line.moves.clone(),
        });
        let analysis = Analysis {
            depth: Some(report.depth),
            nodes: Some(*nodes),
            bounds: report.bounds,
            lines: (1..).zip(lines).collect(),
        };
        // A slice that ends early has had no choice, or has found a proof.
        let is_done = match left {
            Some(left) => search.nodes.is_some() || left <= SLICE || report.time < SLICE / 2,
            None => report.nodes < SLICE_NODES,
        };
        if is_done {
            *conclusion = report.best_move().map(|best| analysis.conclusion(best));
        }
        Ok(SearchMessage::Progress(&analysis, position).to_json())
    }
}

fn base_options() -> anyhow::Result<Options> {
    Ok(Options::default().with("Hash", HASH_MIB)?.with("MoveOverhead", 0)?)
}
