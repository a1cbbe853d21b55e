//! Exact answers to one question at a time: can the side to move force a win, or at least a draw?

mod costs;
mod descent;
mod guide;
pub mod snapshot;
pub mod store;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};

use crate::engine::endgame::{Answer, Diver, Goal, ProofTable, Rulebook};
use crate::engine::search::Evaluator;
use crate::game::{Position, Rules};
use descent::{BusyCounts, Descent, Shared, Status};
pub use guide::prover;
use store::Store;

/// Answers questions, and remembers what it has proven on the way.
pub struct Prover {
    table: ProofTable,
    busy: BusyCounts,
    /// Results that it starts from, and may add to.
    pub store: Option<Arc<Store>>,
    /// Of all that is in the table.
    rules: Option<Rules>,
    evaluators: Vec<Box<dyn Evaluator + Send>>,
    nodes: AtomicU64,
}

impl Prover {
    /// Has a thread for each evaluator. They only choose what to try first, and cannot change an
    /// answer. With no mebibytes, the table holds four positions. `None` if the system refuses the
    /// memory.
    pub fn new(mebibytes: usize, evaluators: Vec<Box<dyn Evaluator + Send>>) -> Option<Self> {
        let table = ProofTable::new(mebibytes.checked_mul(1 << 20)?)?;
        Some(Self {
            table,
            busy: BusyCounts::new(),
            store: None,
            rules: None,
            evaluators,
            nodes: 0.into(),
        })
    }

    /// Whether the side to move can force `goal`, in a game that is not over. About twice a
    /// millisecond, on this thread, it shows its count of nodes to `keep_going`, and gives up if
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
        let shared = Shared { rulebook, table: &self.table, busy: &self.busy, store };
        let (nodes, answer, is_over) = (&self.nodes, OnceLock::new(), AtomicBool::new(false));
        let search = |evaluator: &mut dyn Evaluator, keep_going: &mut dyn FnMut(u64) -> bool| {
            let mut poll = |new| {
                let total = nodes.fetch_add(new, Relaxed) + new;
                !is_over.load(Relaxed) && keep_going(total)
            };
            let (status, rest) = Descent::new(shared, evaluator, &mut poll).run(&state, position);
            nodes.fetch_add(rest, Relaxed);
            is_over.store(true, Relaxed);
            if let Status::Settled(good_move) = status {
                answer.get_or_init(|| Answer::new(good_move));
            }
        };

        let (leader, helpers) = self.evaluators.split_first_mut()?;
        std::thread::scope(|scope| {
            // Most questions are answered before the first poll, sooner than a thread starts.
            let mut idle = helpers.iter_mut();
            search(&mut **leader, &mut |nodes| {
                for helper in &mut idle {
                    // If the system refuses a thread, the others do its share.
                    let help = || search(&mut **helper, &mut |_| true);
                    let _ = std::thread::Builder::new().spawn_scoped(scope, help);
                }
                keep_going(nodes)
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
        Diver::new(rulebook, &self.table).known(&state, self.table.address(&state))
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
        self.rules = Some(rules);
        snapshot::read(&mut self.table, rules, file).inspect_err(|_| self.clear())
    }

    /// Forgets every result but those of the store.
    pub fn clear(&mut self) {
        self.table.clear();
    }
}
