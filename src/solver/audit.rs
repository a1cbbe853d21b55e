//! Verifies the entries of a store, by solving them anew.

use std::sync::Arc;

use anyhow::{anyhow, Error, Result};

use super::{Bounds, Solver, Verdict};
use crate::engine::endgame::Answer;
use crate::engine::prover::store::{self, Entry, Store};
use crate::engine::Options;
use crate::game::Position;

/// A solver that trusts only what it has proven itself.
pub struct Auditor {
    solver: Solver,
    /// The entries that have passed. Those before them rest on these, and so cost no more than at first.
    verified: Arc<Store>,
}

pub enum Finding {
    Right,
    Wrong(Error),
    /// The search was stopped.
    Unverified,
}

impl Auditor {
    /// Trusts what is in `verified`, and adds to it.
    pub fn new(options: Options, verified: Arc<Store>) -> Result<Self> {
        let solver = Solver::new(Options { store: Some(Arc::clone(&verified)), ..options })?;
        Ok(Self { solver, verified })
    }

    /// Judges an entry's bounds and its move. `keep_going` is shown the nodes spent on the entry.
    pub fn verify(
        &mut self,
        position: &Position,
        entry @ Entry { bounds, witness, .. }: Entry,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Finding> {
        let (start, Bounds { lower, upper }) = (self.solver.nodes(), bounds);
        let keep_going = &mut |nodes| keep_going(nodes - start);
        let wrong = |why: String| {
            let name = store::name(position);
            Ok(Finding::Wrong(anyhow!("it is wrong to say \"{bounds}\" of {name}: {why}")))
        };
        if let Some(square) = witness {
            match self.solver.concedes(&position.after(square), lower, keep_going) {
                None => return Ok(Finding::Unverified),
                Some(false) => return wrong(format!("{square} secures no {lower}")),
                Some(true) => {}
            }
        }
        if upper < Verdict::Win {
            let better = if upper == Verdict::Draw { Verdict::Win } else { Verdict::Draw };
            match self.solver.ask(position, better, keep_going) {
                None => return Ok(Finding::Unverified),
                Some(Answer::Yes(_)) => return wrong(format!("a {better} can be forced")),
                Some(Answer::No) => {}
            }
        }
        self.verified.insert(position, entry)?;
        Ok(Finding::Right)
    }
}
