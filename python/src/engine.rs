//! The engine behind `ninefold.Engine`, which checks the limits and makes callers take turns.

use std::mem;
use std::process;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ninefold::unstable::view::{self, AnalysisView};
use ninefold::{Job, Limits, Options, Report, Rules, Signals};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use pythonize::pythonize;

use crate::arrays::{next_batch, push_shares};
use crate::background;
use crate::position::{parse_move, refuse, Position};

/// A search within either of these ends before Ctrl-C is missed, and so needs no thread of its own.
const BRIEF_NODES: u64 = 10_000;
const BRIEF_TIME: Duration = Duration::from_millis(50);

#[pyclass(module = "ninefold._native", frozen)]
pub struct Engine {
    options: Options,
    /// The process that has the engine's threads.
    #[pyo3(get)]
    pid: u32,
    core: Arc<Mutex<Core>>,
    /// Those of the latest search. They are locked only with the GIL held.
    signals: Mutex<Arc<Signals>>,
}

struct Core {
    engine: ninefold::Engine,
    /// The rules whose network is known to be complete.
    warm: Vec<Rules>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(py: Python<'_>, options: Vec<(String, String)>) -> PyResult<Self> {
        Self::start(py, self::options(options)?)
    }

    /// A new engine with the same options.
    fn twin(&self, py: Python<'_>) -> PyResult<Self> {
        Self::start(py, self.options.clone())
    }

    /// The fields of `ninefold.Analysis`.
    fn search<'py>(
        &self,
        position: &Bound<'py, Position>,
        nodes: Option<u64>,
        microseconds: Option<u64>,
        moves: Vec<String>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (position.py(), position.try_borrow()?.game.clone());
        let legal = |text: String| {
            let (square, mut next) = (parse_move(&text)?, *game.position());
            next.try_play(square).map(|()| square).map_err(|why| refuse("the move", &text, why))
        };
        let moves = moves.into_iter().map(legal).collect::<PyResult<Vec<_>>>()?;
        let time = microseconds.map(Duration::from_micros);
        let nodes = nodes.or(time.is_none().then_some(view::DEFAULT_NODES));
        let mut limits = Limits::default().moves(moves);
        if let Some(nodes) = nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(time) = time {
            limits = limits.movetime(time);
        }
        let is_brief = nodes.is_some_and(|nodes| nodes <= BRIEF_NODES)
            || time.is_some_and(|time| time <= BRIEF_TIME);

        let mut core = self.core()?;
        core.warm_up(game.position().rules())?;
        let report = self.run(py, core.engine.job(game.clone(), limits), is_brief)?;
        Ok(pythonize(py, &AnalysisView::new(game.position(), &report))?)
    }

    fn stop(&self) {
        self.signals.lock().unwrap_or_else(PoisonError::into_inner).stop();
    }

    fn new_game(&self) -> PyResult<()> {
        self.core()?.engine.new_game();
        Ok(())
    }

    /// The values and the priors of the next batch of positions.
    fn evaluate(&self, positions: Bound<'_, PyIterator>) -> PyResult<(Vec<u8>, Vec<u8>)> {
        let (py, positions) = (positions.py(), next_batch(positions)?);
        let mut core = self.core()?;
        positions.iter().try_for_each(|position| core.warm_up(position.rules()))?;
        let engine = &mut core.engine;
        Ok(py.detach(|| {
            let (mut values, mut priors) = (Vec::new(), Vec::new());
            for evaluation in positions.iter().map(|position| engine.evaluate(position)) {
                values.extend(evaluation.value.to_ne_bytes());
                push_shares(&mut priors, evaluation.priors);
            }
            (values, priors)
        }))
    }
}

impl Engine {
    /// Claims the memory at once, so that the next engine sees how much is left.
    fn start(py: Python<'_>, options: Options) -> PyResult<Self> {
        let mut core = Core { engine: ninefold::Engine::new(options.clone())?, warm: Vec::new() };
        core.warm_up(Rules::default())?;
        let core = background::run(py, move || {
            core.engine.prepare();
            Arc::new(Mutex::new(core))
        })?;
        Ok(Self { options, pid: process::id(), core, signals: Mutex::default() })
    }

    /// Never waits: only a signal handler can get here while the engine is busy.
    fn core(&self) -> PyResult<MutexGuard<'_, Core>> {
        self.core.try_lock().map_err(|_| PyRuntimeError::new_err("the engine is in use"))
    }

    fn run(&self, py: Python<'_>, job: Job, is_brief: bool) -> PyResult<Report> {
        *self.signals.lock().unwrap_or_else(PoisonError::into_inner) = job.signals();
        let search = || job.run(|_| {});
        if is_brief {
            return Ok(py.detach(search));
        }
        background::run(py, search).inspect_err(|_| self.stop())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // After a fork the threads are gone, and may have left locks held that a drop would take.
        if self.pid != process::id() {
            mem::forget(Arc::clone(&self.core));
        }
    }
}

impl Core {
    fn warm_up(&mut self, rules: Rules) -> PyResult<()> {
        if !self.warm.contains(&rules) {
            warm_up(self.engine.options().clone(), rules)?;
            self.warm.push(rules);
        }
        Ok(())
    }
}

/// Completes the network's tables while the GIL keeps Python from forking. A search would fill them
/// bit by bit, and a child forked at that moment would wait for the rest for ever.
pub fn warm_up(options: Options, rules: Rules) -> PyResult<()> {
    let small = options.with("Hash", 1).and_then(|options| options.with("Threads", 1));
    let mut engine = ninefold::Engine::new(small.expect("both are in range"))?;
    engine.evaluate(&ninefold::Position::new(rules));
    engine.prepare();
    Ok(())
}

/// The defaults, with these changes by their names in UGI.
pub fn options(changes: Vec<(String, String)>) -> PyResult<Options> {
    let set = |options: Options, (name, value): (String, String)| options.with(&name, value);
    let options = changes.into_iter().try_fold(view::default_options(), set);
    options.map_err(|why| PyValueError::new_err(why.to_string()))
}
