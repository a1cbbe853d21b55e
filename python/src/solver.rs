//! The solver behind `ninefold.solve`, which checks the limits.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ninefold::{Bounds, Query, Rules, Solution, Solver, Verdict};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::background;
use crate::engine::{self, Name};
use crate::position::{name, Position};

type BoundNames = (&'static str, &'static str);
/// The bounds, the line, each move's bounds, the nodes and the seconds.
type Fields = (BoundNames, Vec<Name>, Vec<(Name, BoundNames)>, u64, f64);

#[pyfunction]
pub fn solve(
    position: &Bound<Position>,
    options: Vec<(String, String)>,
    nodes: Option<u64>,
    seconds: Option<f64>,
    all_moves: bool,
    goal: Option<&str>,
) -> PyResult<Fields> {
    let (py, position) = (position.py(), *position.try_borrow()?.game.position());
    let query = if all_moves { Query::new(position).all_moves() } else { Query::new(position) };
    let query = nodes.into_iter().fold(query, Query::nodes);
    let query = seconds.map(Duration::from_secs_f64).into_iter().fold(query, Query::time);
    let query = match goal {
        None => query,
        Some("win") => query.goal(Verdict::Win),
        Some("draw") => query.goal(Verdict::Draw),
        Some(_) => return Err(PyValueError::new_err("goal must be 'win' or 'draw'")),
    };
    let options = engine::options(options)?;
    warm_up(position.rules())?;

    let is_wanted = Arc::new(AtomicBool::new(true));
    let keep_going = Arc::clone(&is_wanted);
    let solved = background::run(py, move || {
        let mut solution = Solution::new(query);
        Solver::new(options)?.work_on(&mut solution, |_| keep_going.load(Relaxed));
        std::io::Result::Ok(solution)
    });
    is_wanted.store(false, Relaxed);
    Ok(fields(py, &solved??))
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

fn fields(py: Python<'_>, solution: &Solution) -> Fields {
    let names = |bounds: Bounds| (bounds.lower.name(), bounds.upper.name());
    (
        names(solution.bounds()),
        solution.line().iter().map(|&square| name(py, square)).collect(),
        solution.moves().iter().map(|&(square, it)| (name(py, square), names(it))).collect(),
        solution.nodes(),
        solution.time().as_secs_f64(),
    )
}
