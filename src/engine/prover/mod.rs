//! Exact answers to one question at a time: can the side to move force a win, or at least a draw?

mod advice;
mod advisor;
mod busy;
mod cost_network;
mod costs;
mod descent;
mod forecast;
mod snapshot;
pub mod store;
#[cfg(test)]
mod tests;
mod trial;

use std::io::{self, BufRead, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};

use crate::engine::endgame::{level_of, Answer, Diver, Goal, ProofTable, Rulebook, VectorLevel};
use crate::engine::memory::{ensure_room, refusal, reserve};
use crate::engine::network::NetworkEvaluator;
use crate::engine::simd::Simd;
use crate::engine::Options;
use crate::game::{Position, Rules};
use advice::Advice;
pub use advisor::Advisor;
use busy::BusyCounts;
pub use cost_network::CostNetwork;
pub use costs::Costs;
pub use descent::Status;
use descent::{Descent, Scout, Shared};
pub use forecast::{Forecast, Forecaster};
use store::Store;
pub use trial::Trial;

/// Each thread's table for its dives. They are over too soon to wait for memory, so it fits the cache.
const DIVE_TABLE_BYTES: usize = 256 << 10;

/// Answers questions, and remembers what it has proven on the way.
pub struct Prover {
    table: ProofTable,
    busy: BusyCounts,
    level: VectorLevel,
    /// Results that it starts from, and may add to.
    pub store: Option<Arc<Store>>,
    /// Of all that is in the table.
    rules: Option<Rules>,
    scouts: Vec<Scout>,
    nodes: AtomicU64,
}

impl Prover {
    /// Has the options' `Hash`, `Threads`, store and networks, for positions of any rules.
    pub fn with_options(options: &Options) -> io::Result<Self> {
        let network = options.costs.clone().map_or_else(CostNetwork::unpack_built_in, Ok)?;
        let simd = options.simd.unwrap_or_else(Simd::best);
        let evaluator = NetworkEvaluator::new(network, simd);
        let scout = |_| {
            let (forecaster, advice) = (Box::new(evaluator.clone()), Some(Advice::new(options)));
            Some(Scout { forecaster, advice, table: ProofTable::new(DIVE_TABLE_BYTES)? })
        };
        let threads = format!("{} Threads", options.threads);
        ensure_room(&threads, (options.threads * DIVE_TABLE_BYTES) as u64)?;
        let scouts = (0..options.threads).map(scout).collect::<Option<_>>();
        let scouts = scouts.ok_or_else(|| refusal(&threads, "the system refuses their memory"))?;
        let allocate = |mebibytes: usize| ProofTable::new(mebibytes.checked_mul(1 << 20)?);
        let prover = Self::new(reserve(options.hash_mib, 0, allocate)?, scouts);
        Ok(Self { level: level_of(simd), store: options.store.clone(), ..prover })
    }

    /// Has a thread for each scout.
    fn new(table: ProofTable, scouts: Vec<Scout>) -> Self {
        Self {
            table,
            busy: BusyCounts::new(),
            level: VectorLevel::new(),
            store: None,
            rules: None,
            scouts,
            nodes: 0.into(),
        }
    }

    /// Whether the side to move can force `goal`, in a game that is not over. Every
    /// millisecond or so, on this thread, it shows its count of nodes to `keep_going`, and gives up if
    /// that says no. The same question then goes on from where it was.
    pub fn ask(
        &mut self,
        position: &Position,
        goal: Goal,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Answer> {
        if self.known(position, goal) == Some(false) {
            return Some(Answer::No);
        }
        let store = self.store.as_deref();
        if let Some(answer) = store.and_then(|store| store.answer(position, goal)) {
            return Some(answer);
        }
        let rulebook = Rulebook::of(position.rules());
        let state = rulebook.question(position, goal);
        let shared =
            Shared { level: self.level, rulebook, table: &self.table, busy: &self.busy, store };
        let (nodes, answer, is_over) = (&self.nodes, OnceLock::new(), AtomicBool::new(false));
        let search = |scout: &mut Scout, keep_going: &mut dyn FnMut(u64) -> bool| {
            let mut poll = |new| {
                let total = nodes.fetch_add(new, Relaxed) + new;
                !is_over.load(Relaxed) && keep_going(total)
            };
            let (status, rest) = Descent::new(shared, scout, &mut poll).run(&state, position);
            nodes.fetch_add(rest, Relaxed);
            is_over.store(true, Relaxed);
            if let Status::Settled(good_move) = status {
                answer.get_or_init(|| Answer::new(good_move));
            }
        };

        let (leader, helpers) = self.scouts.split_first_mut()?;
        std::thread::scope(|scope| {
            // Most questions are answered before the first poll, sooner than a thread starts.
            let mut idle = helpers.iter_mut();
            search(leader, &mut |nodes| {
                if !keep_going(nodes) {
                    return false;
                }
                for helper in &mut idle {
                    // If the system refuses a thread, the others do its share.
                    let help = || search(helper, &mut |_| true);
                    let _ = std::thread::Builder::new().spawn_scoped(scope, help);
                }
                true
            });
        });
        answer.into_inner()
    }

    /// Whether the side to move can force `goal`, if that takes no search to say. The game may be
    /// over.
    pub fn known(&mut self, position: &Position, goal: Goal) -> Option<bool> {
        if self.rules.replace(position.rules()).is_some_and(|rules| rules != position.rules()) {
            self.clear();
        }
        let rulebook = Rulebook::of(position.rules());
        let state = rulebook.question(position, goal);
        Diver::new(self.level, rulebook, &self.table).known(&state, self.table.address(&state))
    }

    /// The positions that have been searched for all questions so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Writes the table, with the state of all questions that are still open.
    pub fn write_table(&self, file: &mut dyn Write) -> io::Result<()> {
        snapshot::write(&self.table, self.rules.unwrap_or_default(), file)
    }

    /// Takes that table in place of its own. After an error it is empty.
    pub fn read_table(&mut self, rules: Rules, file: &mut impl BufRead) -> anyhow::Result<()> {
        self.clear();
        self.rules = Some(rules);
        snapshot::read(&mut self.table, rules, file).inspect_err(|_| self.clear())
    }

    /// Forgets every result but those of the store.
    pub fn clear(&mut self) {
        self.table.clear();
        for scout in &mut self.scouts {
            scout.table.clear();
            scout.advice.iter_mut().for_each(Advice::forget);
        }
    }
}
