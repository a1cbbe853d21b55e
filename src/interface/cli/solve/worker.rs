//! Solves one position after another, and saves what it learns on the way.

use anyhow::{Context, Result};

use super::store::StoreFile;
use super::{text, Progress};
use crate::arena::client::Supervisor;
use crate::game::Position;
use crate::interface::view::SolveRequest;
use crate::solver::{Solution, Solver};

/// The solver, and the file that keeps what it proves.
pub struct Worker {
    pub solver: Solver,
    pub store: Option<StoreFile>,
    pub supervisor: Supervisor,
}

impl Worker {
    /// Gives what it has found even if the store has failed, which ends the work.
    pub fn solve(&mut self, position: Position, request: SolveRequest) -> (Solution, Result<()>) {
        let (mut solution, mut progress) = (request.start(position), Progress::new());
        let mut saved = Ok(());
        self.solver.work_on(&mut solution, |so_far| {
            progress.show(|| text::standing(so_far));
            if let (Some(file), Ok(())) = (&mut self.store, &saved) {
                saved = file.save();
            }
            saved.is_ok() && !self.supervisor.was_interrupted()
        });
        if let Some(file) = &mut self.store {
            saved = saved.and_then(|()| solution.keep_in(&file.store)).and_then(|()| file.save());
        }
        (solution, saved)
    }

    /// A solution must not be shown if this fails.
    pub fn check_store(&self) -> Result<()> {
        self.solver.check_store().context("the store holds a wrong result, which --check can find")
    }
}
