//! Monte Carlo tree search with proofs. Needs only `std`, and knows nothing of text, thread pools
//! or instruction sets.
//!
//! A [`Search`] grows a [`Tree`] with the help of an [`Evaluator`] until its [`Limits`] are met:
//!
//! ```text
//! let search = Search::new(&mut tree, &position, &limits, &signals, start, &mut evaluator);
//! search.help(&mut other_evaluator);          // on any number of other threads
//! search.lead(&mut evaluator, |report| ...);  // on one thread; ends the helpers too
//! let best = search.report().best_move();
//! ```
//!
//! `iteration.rs` has the four steps, and is the place to start reading.

mod clock;
mod evaluator;
mod formulas;
mod iteration;
mod leaf;
mod policy;
mod proof;
mod report;
mod root;
mod score;
#[cfg(test)]
mod tests;
mod traps;
mod tree;
mod tuning;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

// There `std` has no clock.
#[cfg(target_family = "wasm")]
pub use web_time::Instant;

use crate::engine::numbers::as_float;
use crate::game::{Bounds, Position, Square, Verdict};
use clock::Allowance;
pub use clock::{Clock, Limits, Signals, SolverUse};
pub use evaluator::{Evaluation, Evaluator, Opinion, Tuned};
use iteration::Worker;
use proof::dives::Dives;
use proof::mate;
pub use report::{Line, Report};
use root::Root;
pub use score::{centipawns, expected_result, Chances, Score};
pub use tree::Tree;
use tree::{shared_key, Lease, Node, Pool};
pub use tuning::{Constant, Tuning};

/// A worker looks at the limits after each round. Rounds grow with its count of iterations, so
/// that a slow evaluator overruns its time by no larger a share than a fast one.
const ROUND_DIVISOR: u64 = 8;
/// Reports come at doubling times from the first, then at this interval.
const FIRST_REPORT: Duration = Duration::from_millis(50);
const REPORT_INTERVAL: Duration = Duration::from_secs(1);
/// The positions that a depth-first search for a win may look at for each node or microsecond.
const MATE_BUDGET_PER_UNIT: u64 = 10;
/// The principal variations may take this fraction of a half of the memory.
const LINES_DIVISOR: usize = 4;

/// A search of one position. One thread calls `lead`, and any others `help`.
pub struct Search<'a> {
    pool: &'a Pool,
    root: Root<'a>,
    limits: &'a Limits,
    signals: &'a Signals,
    start: Instant,
    /// `None` if time is no limit.
    allowance: Option<Allowance>,
    has_helpers: AtomicBool,
    is_finished: AtomicBool,
    iterations: AtomicU64,
    total_depth: AtomicU64,
    deepest: AtomicU64,
}

impl<'a> Search<'a> {
    /// Keeps the part of `tree` that lies below `position`. The clock has run since `start`.
    pub fn new(
        tree: &'a mut Tree,
        position: &Position,
        limits: &'a Limits,
        signals: &'a Signals,
        start: Instant,
        evaluator: &mut (impl Evaluator + ?Sized),
    ) -> Self {
        let restricted = limits.moves.iter().any(|&square| position.is_legal(square));
        let allowed = |square| !restricted || limits.moves.contains(&square);
        let follows_proof = tree.has_proof_before(position);
        let count = tree.move_root(position, allowed, evaluator);
        let pool = &tree.pool;
        let (moves, lines) = (&pool.root_slots()[..count], limits.lines.min(count).max(1));
        let tuning = evaluator.tuning();
        let search = Self {
            pool,
            root: Root { position: *position, moves, lines, tuning },
            limits,
            signals,
            start,
            allowance: Allowance::new(limits, position, &tuning),
            has_helpers: AtomicBool::new(false),
            is_finished: AtomicBool::new(false),
            iterations: AtomicU64::new(0),
            total_depth: AtomicU64::new(0),
            deepest: AtomicU64::new(0),
        };
        search.keep_lines(&mut Lease::default());
        if let Some(dives) = search.dives().filter(|_| follows_proof) {
            dives.recall(evaluator);
        }
        search
    }

    /// Takes what is known from elsewhere of each of the root's moves as proven.
    pub fn take_in(&self, bounds_of: impl Fn(Square) -> Bounds) {
        for node in self.root.moves.iter().filter(|node| !node.proof().is_exact()) {
            node.bound(bounds_of(node.square()), &self.root.position);
        }
    }

    /// Searches until a limit is met, the search is stopped or every line is proven. Reports its
    /// progress now and then, but not the final state: ask for that when the helpers are back.
    pub fn lead(
        &self,
        evaluator: &mut (impl Evaluator + ?Sized),
        mut on_report: impl FnMut(&Report),
    ) {
        let mut worker = self.worker(evaluator);
        let mut next_report = FIRST_REPORT;
        let mut next_mate_search = 1;
        while !self.is_finished() {
            let now = self.start.elapsed();
            if now >= next_report {
                on_report(&self.report());
                next_report = now + now.min(REPORT_INTERVAL);
            }
            let iterations = self.run_round(&mut worker).then_some(worker.counters.iterations);
            if self.answers_mate(iterations, &mut next_mate_search) || iterations.is_none() {
                break;
            }
        }
        self.is_finished.store(true, Relaxed);

        let micros_left = self.time_left().min(REPORT_INTERVAL).as_micros() as u64;
        let units = micros_left.min(self.limits.nodes.unwrap_or(u64::MAX));
        let budget = (self.root.tuning.mate_budget as u64).min(units * MATE_BUDGET_PER_UNIT);
        mate::shorten(&self.pool.view(), &self.root, budget);
    }

    /// Searches until `lead` has finished, or should have.
    pub fn help(&self, evaluator: &mut (impl Evaluator + ?Sized)) {
        self.has_helpers.store(true, Relaxed);
        let mut worker = self.worker(evaluator);
        while !self.is_finished() && self.run_round(&mut worker) {}
    }

    /// The final report of a search for a move to play. Of moves that are proven to draw, or to
    /// lose, it puts first the one at which the opponent is likeliest to go wrong.
    pub fn report_to_play(&self, evaluator: &mut (impl Evaluator + ?Sized)) -> Report {
        let trap = traps::best(self, evaluator);
        let mut report = self.report();
        report.lines.sort_by_key(|line| Some(line.moves[0]) != trap);
        report
    }

    pub fn report(&self) -> Report {
        let view = self.pool.view();
        let moves = self.root.ranked().into_iter();
        Report {
            nodes: self.iterations(),
            depth: self.mean_depth(),
            seldepth: self.deepest.load(Relaxed) as u32,
            hashfull: view.permille_used(),
            time: self.start.elapsed(),
            bounds: self.root.bounds(),
            lines: moves.map(|node| Line::starting_with(node, &self.root, &view)).collect(),
        }
    }

    /// Replaces `share` of the root's priors by `noise`, which has a number for each move and adds
    /// up to 1.
    pub fn add_noise(&self, noise: &[f32], share: f32) {
        for (node, noise) in self.root.moves.iter().zip(noise) {
            node.set_prior(node.prior() + share * (noise - node.prior()));
        }
    }

    /// The visits of a root move, or none if it is proven to lose.
    pub fn visits_unless_lost(&self, square: Square) -> u64 {
        let node = self.root.moves.iter().find(|node| node.square() == square);
        node.filter(|node| node.proof().upper() > Verdict::Loss).map_or(0, Node::visits)
    }

    fn worker<'w, E: Evaluator + ?Sized>(&'w self, evaluator: &'w mut E) -> Worker<'w, E> {
        Worker::new(evaluator, &self.root.tuning, self.dives())
    }

    fn dives(&self) -> Option<Dives<'_>> {
        Dives::new(&self.root, self.limits)
    }

    /// Runs a few iterations, and says whether there is more to do.
    fn run_round(&self, worker: &mut Worker<impl Evaluator + ?Sized>) -> bool {
        let before = worker.counters;
        let largest = self.root.tuning.largest_round as u64;
        let size = (1 + before.iterations / ROUND_DIVISOR).min(largest).min(self.nodes_left());
        let limit = before.iterations + size;
        worker.has_other_threads = self.has_helpers.load(Relaxed);

        worker.begin_round(size);
        let view = self.pool.view();
        let (mut has_work, mut room) = (size > 0, Ok(()));
        while has_work && room.is_ok() && worker.counters.iterations < limit {
            match self.root.select() {
                Some(node) => room = worker.visit(&view, node, &self.root.position, 1, limit),
                None => has_work = false,
            }
        }
        drop(view);
        if room.is_err() && self.pool.swap(&worker.lease) {
            self.keep_lines(&mut worker.lease);
        }

        self.iterations.fetch_add(worker.counters.iterations - before.iterations, Relaxed);
        self.total_depth.fetch_add(worker.counters.total_depth - before.total_depth, Relaxed);
        if worker.counters.deepest > before.deepest {
            self.deepest.fetch_max(worker.counters.deepest, Relaxed);
        }
        has_work
    }

    /// Moves each root move's principal variation into the active half of the memory. A line that
    /// gets no more visits, such as a proven one, would otherwise be forgotten at the next swap.
    fn keep_lines(&self, lease: &mut Lease) {
        let view = self.pool.view();
        for mut node in self.root.moves {
            let mut position = self.root.position;
            let mut kept = 0;
            while kept * self.root.moves.len() < view.capacity() / LINES_DIVISOR {
                position.play(node.square());
                let key = || shared_key(&position, &self.root.tuning);
                let Ok(Some(replies)) = view.enter(node, key, lease) else { break };
                kept += replies.len();
                node = self.root.best(replies).expect("a position in the tree has a move");
            }
        }
    }

    /// Whether a depth-first search finds the win that the limits ask for, or shows that there is
    /// none. It runs each time that the tree's `iterations` have doubled, with as much effort, and
    /// with all that is allowed once the tree has no more to do.
    fn answers_mate(&self, iterations: Option<u64>, due: &mut u64) -> bool {
        let Some(plies) = self.limits.mate else { return false };
        if self.signals.is_pondering() || iterations.is_some_and(|iterations| iterations < *due) {
            return false;
        }
        *due = 2 * iterations.unwrap_or(0);
        let budget = iterations
            .or(self.limits.nodes)
            .unwrap_or(u64::MAX)
            .saturating_mul(MATE_BUDGET_PER_UNIT);
        // The win is written into the tree, which needs room for it.
        if self.pool.swap_if_crowded() {
            self.keep_lines(&mut Lease::default());
        }
        let must_stop = || self.signals.is_stopped() || self.time_left().is_zero();
        mate::seek(&self.pool.view(), &self.root, plies, budget, &must_stop).is_some()
    }

    fn nodes_left(&self) -> u64 {
        match self.limits.nodes {
            Some(limit) if !self.signals.is_pondering() => limit.saturating_sub(self.iterations()),
            _ => u64::MAX,
        }
    }

    fn mean_depth(&self) -> u32 {
        (self.total_depth.load(Relaxed) / self.iterations().max(1)) as u32
    }

    fn iterations(&self) -> u64 {
        self.iterations.load(Relaxed)
    }

    /// The most time that the search may still take.
    fn time_left(&self) -> Duration {
        let clock = self.allowance.zip(self.signals.time_on_clock(self.start));
        clock.map_or(Duration::MAX, |(allowance, used)| allowance.most.saturating_sub(used))
    }

    /// Any thread may end the search. With more threads than cores, the leader may not be running.
    fn is_finished(&self) -> bool {
        if self.must_stop() {
            self.is_finished.store(true, Relaxed);
        }
        self.is_finished.load(Relaxed)
    }

    fn must_stop(&self) -> bool {
        if self.signals.is_stopped() {
            return true;
        }
        let Some(used) = self.signals.time_on_clock(self.start) else { return false };
        self.limits.depth.is_some_and(|depth| self.mean_depth() >= depth)
            || self.allowance.is_some_and(|allowance| {
                self.root.is_settled() || allowance.is_spent(used, || self.indecision())
            })
    }

    /// The share of the visits that went to other moves than the best.
    fn indecision(&self) -> f32 {
        let best_visits = self.root.best(self.root.moves).map_or(0, Node::visits);
        1.0 - (as_float(best_visits) / as_float(self.root.visits().max(1))).min(1.0)
    }
}
