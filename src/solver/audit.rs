//! Verifies the entries of a store, by solving them anew.

use std::sync::Arc;

use anyhow::{ensure, Result};

use super::{Bounds, Solver, Verdict};
use crate::engine::prover::store::{self, Entry, Store};
use crate::engine::Options;
use crate::game::Position;

/// A solver that trusts only what it has proven itself.
pub struct Auditor {
    solver: Solver,
    /// The entries that have passed. Those before them rest on these, and so cost no more than at first.
    verified: Arc<Store>,
}

impl Auditor {
    pub fn new(options: Options) -> Result<Self> {
        let verified = Arc::new(Store::growing(u64::MAX));
        let solver = Solver::new(Options { store: Some(Arc::clone(&verified)), ..options })?;
        Ok(Self { solver, verified })
    }

    /// Fails if an entry's bounds or its move are wrong. `keep_going` is shown the nodes spent on the
    /// entry, and if it says no, the answer is that the entry is not verified.
    pub fn verify(
        &mut self,
        position: &Position,
        Entry { bounds, witness, .. }: Entry,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<bool> {
        let (start, Bounds { lower, upper }) = (self.solver.nodes(), bounds);
        let keep_going = &mut |nodes| keep_going(nodes - start);
        let wrong = || format!("it is wrong to say \"{bounds}\" of {}", store::name(position));
        if let Some(square) = witness {
            let next = position.after(square);
            let Some(holds) = self.solver.concedes(&next, lower, keep_going) else {
                return Ok(false);
            };
            ensure!(holds, "{}: {square} secures no {lower}", wrong());
        }
        if upper < Verdict::Win {
            let better = if upper == Verdict::Draw { Verdict::Win } else { Verdict::Draw };
            let Some(answer) = self.solver.ask(position, better, keep_going) else {
                return Ok(false);
            };
            ensure!(!answer.is_yes(), "{}: a {better} can be forced", wrong());
        }
        self.verified.keep(position, bounds, witness, u64::MAX)?;
        self.verified.take_unsaved();
        Ok(true)
    }
}
