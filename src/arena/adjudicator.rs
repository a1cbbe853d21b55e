//! Ends a game once the solver has proven its result.

use std::sync::Mutex;

use crate::engine::Options;
use crate::game::{Outcome, Position};
use crate::solver::{Query, Solver, Verdict};
use crate::support::lock::held;

/// Before this ply, a proof within the budget is too rare to be worth the tries.
const FIRST_PLY: usize = 30;
const NODES: u64 = 50_000;
const HASH_MIB: usize = 4;

/// It has a solver for each game in play, made when it is first needed.
#[derive(Default)]
pub struct Adjudicator(Mutex<Vec<Solver>>);

impl Adjudicator {
    /// The result of perfect play, if a short search proves it. A position always gets the same answer.
    pub fn judge(&self, position: &Position) -> anyhow::Result<Option<Outcome>> {
        if position.ply() < FIRST_PLY {
            return Ok(None);
        }
        let idle = held(self.0.lock()).pop();
        let mut solver = match idle {
            Some(solver) => solver,
            None => Solver::new(Options::default().with("Hash", HASH_MIB)?)?,
        };
        solver.clear();
        let result = solver.solve(Query::new(*position).nodes(NODES)).result();
        held(self.0.lock()).push(solver);
        let mover = position.side_to_move();
        Ok(result.map(|result| match result {
            Verdict::Win => Outcome::Win(mover),
            Verdict::Draw => Outcome::Draw,
            Verdict::Loss => Outcome::Win(!mover),
        }))
    }
}
