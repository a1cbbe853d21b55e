//! The solver.

use ninefold::unstable::view::{self, SolveRequest};
use ninefold::{Solution, Solver};
use wasm_bindgen::prelude::*;

use crate::{to_js, Game};

/// A solver at work on one position.
#[wasm_bindgen]
pub struct Solving {
    solver: Solver,
    request: SolveRequest,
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
        let goal =
            goal.map(|goal| SolveRequest::parse_goal(&goal)).transpose().map_err(JsError::new)?;
        let request = SolveRequest { all_moves, goal, ..SolveRequest::default() };
        let mut options = view::default_options().with("Hash", hash)?;
        if let Some(file) = network {
            options = options.with_network(&file)?;
        }
        let solution = request.start(*game.0.position());
        Ok(Self { solver: Solver::new(options)?, request, solution })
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
    pub fn solution(&self) -> Result<JsValue, JsError> {
        to_js(&self.request.view(&self.solution))
    }
}
