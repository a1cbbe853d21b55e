//! Self-play files, for `ninefold.load_self_play`.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use ninefold::unstable::{self, Ply};
use ninefold::Outcome;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::arrays::{index, push_planes, push_shares, BATCH};
use crate::background;

/// The games of one file, checked.
#[pyclass(module = "ninefold._native", frozen)]
pub struct Games {
    games: unstable::Games,
    /// The plies of each game, a byte each.
    #[pyo3(get)]
    lengths: Vec<u8>,
}

#[pymethods]
impl Games {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        background::run(py, move || {
            let games = unstable::Games::read(&path).map_err(|why| {
                let message = format!("{why:#}");
                match why.downcast_ref::<io::Error>() {
                    Some(cause) => io::Error::new(cause.kind(), message).into(),
                    None => PyValueError::new_err(message),
                }
            })?;
            let mut lengths = Vec::new();
            games.for_each(|plies| lengths.push(plies.len() as u8));
            Ok(Self { games, lengths })
        })?
    }

    #[getter]
    fn rules(&self) -> String {
        self.games.rules.to_string()
    }

    /// Refuses arrays that Linux would grant, and then kill the process for filling.
    #[staticmethod]
    fn check_room(size: u64) -> PyResult<()> {
        match unstable::headroom().filter(|&free| free < size) {
            None => Ok(()),
            Some(free) => Err(PyMemoryError::new_err(format!(
                "the arrays need {} MiB, and {} MiB are free: load part of the games at a time",
                size >> 20,
                free >> 20
            ))),
        }
    }

    /// Calls `sink` with batch after batch of rows, for the games from `start` to before `stop`.
    fn unpack(&self, py: Python<'_>, start: u32, stop: u32, sink: &Bound<PyAny>) -> PyResult<()> {
        let sink = sink.as_unbound();
        let deliver = |rows: &[u8]| Python::attach(|py| sink.call1(py, (rows,)).map(drop));
        py.detach(|| self.for_each_batch(start..stop, deliver))
    }
}

impl Games {
    fn for_each_batch(
        &self,
        wanted: Range<u32>,
        deliver: impl Fn(&[u8]) -> PyResult<()>,
    ) -> PyResult<()> {
        let (mut rows, mut count, mut game, mut result) = (Vec::new(), 0, 0, Ok(()));
        self.games.for_each(|plies| {
            if result.is_ok() && wanted.contains(&game) {
                push_game(&mut rows, game, plies);
                count += plies.len();
                if count >= BATCH {
                    result = deliver(&rows);
                    rows.clear();
                    count = 0;
                }
            }
            game += 1;
        });
        result.and_then(|()| deliver(&rows))
    }
}

/// A row for each ply, laid out as `_ROW` in `ninefold/_selfplay.py`.
fn push_game(rows: &mut Vec<u8>, game: u32, plies: &[Ply]) {
    let outcome = plies.last().and_then(|last| {
        let mut end = last.position;
        end.try_play(last.square).ok().and(end.outcome())
    });
    for &Ply { position, square, choice, value, policy } in plies {
        let weights = policy.iter().copied().map(f32::from);
        let result: i8 = match outcome {
            Some(Outcome::Win(winner)) if winner == position.side_to_move() => 1,
            Some(Outcome::Win(_)) => -1,
            _ => 0,
        };
        push_planes(rows, &position);
        push_shares(rows, position.legal_moves().iter().copied().zip(weights));
        rows.extend(value.to_ne_bytes());
        rows.extend([result as u8, index(square) as u8, choice as u8]);
        rows.extend(game.to_ne_bytes());
    }
}
