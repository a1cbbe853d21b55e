//! Solves one position after another, and saves what it learns on the way.

use anyhow::Result;

use super::snapshot::Snapshots;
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
    /// Gives what it has found even if a file has failed, which ends the work.
    pub fn solve(
        &mut self,
        position: Position,
        request: SolveRequest,
        snapshots: Option<Snapshots>,
    ) -> (Solution, Result<()>) {
        let mut solution = request.start(position);
        let saved = self.work_on(&mut solution, snapshots);
        (solution, saved)
    }

    fn work_on(&mut self, solution: &mut Solution, mut snapshots: Option<Snapshots>) -> Result<()> {
        let mut progress = Progress::new();
        loop {
            let (mut saved, mut is_paused) = (Ok(()), false);
            self.solver.work_on(solution, |so_far| {
                progress.show(|| text::standing(so_far));
                if let (Some(file), Ok(())) = (&mut self.store, &saved) {
                    saved = file.save();
                }
                let must_stop = saved.is_err() || self.supervisor.was_interrupted();
                is_paused = !must_stop && snapshots.as_ref().is_some_and(Snapshots::is_due);
                !must_stop && !is_paused
            });
            if let Some(file) = &mut self.store {
                saved.and_then(|()| solution.keep_in(&file.store)).and_then(|()| file.save())?;
            }
            if solution.is_complete() {
                return snapshots.map_or(Ok(()), Snapshots::remove);
            }
            if let Some(snapshots) = &mut snapshots {
                snapshots.save(&self.solver);
            }
            if !is_paused {
                return Ok(());
            }
        }
    }
}
