//! The solver behind `ninefold.solve`, which checks the limits.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ninefold::unstable::view::SolveRequest;
use ninefold::{Query, Rules, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::position::Position;
use crate::{background, engine};

/// The fields of `ninefold.Solution`.
#[pyfunction]
pub fn solve<'py>(
    position: &Bound<'py, Position>,
    options: Vec<(String, String)>,
    nodes: Option<u64>,
    seconds: Option<f64>,
    all_moves: bool,
    goal: Option<&str>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, position) = (position.py(), *position.try_borrow()?.game.position());
    let goal = goal.map(SolveRequest::parse_goal).transpose().map_err(PyValueError::new_err)?;
    let request =
        SolveRequest { all_moves, goal, nodes, time: seconds.map(Duration::from_secs_f64) };
    let options = engine::options(options)?;
    warm_up(position.rules())?;

    let is_wanted = Arc::new(AtomicBool::new(true));
    let keep_going = Arc::clone(&is_wanted);
    let solved = background::run(py, move || {
        let mut solution = request.start(position);
        Solver::new(options)?.work_on(&mut solution, |_| keep_going.load(Relaxed));
        std::io::Result::Ok(solution)
    });
    is_wanted.store(false, Relaxed);
    Ok(pythonize(py, &request.view(&solved??))?)
}

/// As [`engine::warm_up`], for the tables that all solvers share.
fn warm_up(rules: Rules) -> PyResult<()> {
    // It is locked only with the GIL held.
    static WARM: Mutex<Vec<Rules>> = Mutex::new(Vec::new());
    let mut warm = WARM.lock().unwrap_or_else(PoisonError::into_inner);
    if !warm.contains(&rules) {
        let small = [("Hash", "1"), ("Evaluator", "network")];
        let small = engine::options(small.map(|(name, it)| (name.into(), it.into())).into())?;
        engine::warm_up(small.clone(), rules)?;
        Solver::new(small)?.solve(Query::new(ninefold::Position::new(rules)).nodes(1));
        warm.push(rules);
    }
    Ok(())
}
