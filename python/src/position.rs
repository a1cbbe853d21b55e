//! `ninefold.Position`. It has no wrapper in Python, so that a move costs one call.

use ninefold::{Game, Outcome, Player, Rules, Square};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyType};

use crate::arrays::{index, squares};

/// A position that moves can be played on: the empty board, or that of a FEN.
///
/// The rules are "standard", "classic", "open" or "tictacku".
#[pyclass(module = "ninefold", eq)]
#[derive(Clone)]
pub struct Position {
    /// The engine needs the moves too, to follow the forced win under `open` rules.
    pub game: Game,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.game.position() == other.game.position()
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (fen = None, rules = "standard"))]
    fn new(fen: Option<&str>, rules: &str) -> PyResult<Self> {
        let rules: Rules = rules.trim().parse().map_err(|why| refuse("the rules", rules, why))?;
        let start = match fen.filter(|fen| !fen.trim().eq_ignore_ascii_case("startpos")) {
            None => ninefold::Position::new(rules),
            Some(fen) => ninefold::Position::from_fen(rules, fen)
                .map_err(|why| refuse("the FEN", fen, why))?,
        };
        Ok(Self { game: Game::new(start) })
    }

    /// The name of the rule set.
    #[getter]
    fn rules(&self) -> String {
        self.game.position().rules().to_string()
    }

    /// The side to move: "x" or "o".
    #[getter]
    fn turn(&self) -> &'static str {
        letter(self.game.position().side_to_move())
    }

    /// Plays a move such as "e5". Raises `ValueError`, and changes nothing, if it is illegal.
    #[pyo3(signature = (square, /))]
    fn play(&mut self, square: &str) -> PyResult<()> {
        self.game.try_play(parse_move(square)?).map_err(|why| refuse("the move", square, why))
    }

    /// The legal moves; none once the game is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.game.position().legal_moves().iter().map(|&square| name(py, square)))
    }

    /// "x" or "o" for the winner, "draw", or None while the game goes on.
    fn outcome(&self) -> Option<&'static str> {
        self.game.position().outcome().map(|outcome| match outcome {
            Outcome::Win(player) => letter(player),
            Outcome::Draw => "draw",
        })
    }

    /// The position as one line of text, which does not name the rules.
    fn fen(&self) -> String {
        self.game.position().fen()
    }

    /// An independent copy.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    /// Users store pickles, so this form must stay readable: the arguments of the start, and the
    /// moves since.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String), String) {
        let moves: Vec<_> = self.game.moves().iter().map(Square::to_string).collect();
        (py.get_type::<Self>(), (self.game.start().fen(), self.rules()), moves.join(" "))
    }

    #[pyo3(signature = (moves, /))]
    fn __setstate__(&mut self, moves: &str) -> PyResult<()> {
        moves.split_whitespace().try_for_each(|square| self.play(square))
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', rules='{}')", self.fen(), self.rules())
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("ninefold._drawing")?.call_method1("text", (this,))
    }

    /// The drawing that a notebook shows.
    #[pyo3(name = "_repr_svg_")]
    fn svg<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("ninefold._drawing")?.call_method1("svg", (this,))
    }
}

fn letter(player: Player) -> &'static str {
    match player {
        Player::X => "x",
        Player::O => "o",
    }
}

/// A square's name, made once and shared.
fn name(py: Python<'_>, square: Square) -> &'static Py<PyString> {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let intern = |square: Square| PyString::intern(py, &square.to_string()).unbind();
    &NAMES.get_or_init(py, || squares().map(intern).collect())[index(square)]
}

pub fn parse_move(text: &str) -> PyResult<Square> {
    text.trim().parse().map_err(|why| refuse("the move", text, why))
}

pub fn refuse(what: &str, text: &str, why: impl std::fmt::Display) -> PyErr {
    const MOST_QUOTED: usize = 120;
    let start: String = text.chars().take(MOST_QUOTED).collect();
    PyValueError::new_err(format!("cannot accept {what} {start:?}: {why}"))
}
