//! The solver.

use js_sys::{Array, Object};
use ninefold::{Bounds, Query, Solution, Verdict};
use wasm_bindgen::prelude::*;

use crate::values::{name, object};
use crate::Game;

/// A solver at work on one position.
#[wasm_bindgen]
pub struct Solving {
    solver: ninefold::Solver,
    solution: Solution,
}

#[wasm_bindgen]
impl Solving {
    /// Takes the table's memory, and does no work yet.
    #[wasm_bindgen(constructor)]
    pub fn new(
        game: &Game,
        all_moves: bool,
        goal: Option<String>,
        hash: &str,
        network: Option<Vec<u8>>,
    ) -> Result<Self, JsError> {
        let query = Query::new(*game.0.position());
        let query = if all_moves { query.all_moves() } else { query };
        let query = match goal {
            None => query,
            Some(goal) if goal == "win" => query.goal(Verdict::Win),
            Some(goal) if goal == "draw" => query.goal(Verdict::Draw),
            Some(_) => return Err(JsError::new("goal must be \"win\" or \"draw\"")),
        };
        let options = ninefold::Options::default().with("Hash", hash)?;
        let options = network.into_iter().try_fold(options, |it, file| it.with_network(&file))?;
        Ok(Self { solver: ninefold::Solver::new(options)?, solution: Solution::new(query) })
    }

    /// Works until the totals reach either limit, and says whether the solution is complete.
    pub fn work(&mut self, nodes: f64, seconds: f64) -> bool {
        self.solver.work_on(&mut self.solution, |so_far| {
            (so_far.nodes() as f64) < nodes && so_far.time().as_secs_f64() < seconds
        });
        self.solution.is_complete()
    }

    /// What is proven so far.
    #[wasm_bindgen(unchecked_return_type = "import('./solver.js').Solution")]
    pub fn solution(&self) -> Object {
        let solution = &self.solution;
        let moves = solution.moves().iter().map(|&(square, bounds)| {
            object([("move", name(square))].into_iter().chain(proven(bounds)))
        });
        object(proven(solution.bounds()).into_iter().chain([
            ("best", solution.best_move().map_or(JsValue::NULL, name)),
            ("line", solution.line().iter().copied().map(name).collect::<Array>().into()),
            ("moves", moves.collect::<Array>().into()),
            ("nodes", (solution.nodes() as f64).into()),
            ("seconds", solution.time().as_secs_f64().into()),
        ]))
    }
}

fn proven(bounds: Bounds) -> [(&'static str, JsValue); 3] {
    [
        ("result", bounds.result().map_or("unknown", Verdict::name).into()),
        ("lower", bounds.lower.name().into()),
        ("upper", bounds.upper.name().into()),
    ]
}
