//! What a caller asks of a search, before it starts and while it runs.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::clock::Clock;
use crate::game::Square;

/// A search ends at the first limit that it meets, or at a proof. The default has no limit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Iterations. Several threads may pass it by a few each.
    pub nodes: Option<u64>,
    /// The mean depth of the iterations.
    pub depth: Option<u32>,
    /// Ends the search when a win within this many plies is found, or shown not to exist.
    pub mate: Option<u8>,
    pub movetime: Option<Duration>,
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    /// The time that each move loses between the search and the host's clock.
    pub overhead: Duration,
    /// The moves to choose among. If none of them is legal, all legal moves are.
    pub moves: Vec<Square>,
    /// How many lines to report. Zero counts as one.
    pub lines: usize,
}

impl Limits {
    /// What is left of a fixed `time` for searching. The overhead takes half at most, so that a
    /// very short time still buys a search.
    pub fn less_overhead(&self, time: Duration) -> Duration {
        time.saturating_sub(self.overhead).max(time / 2)
    }
}

/// How another thread steers one search.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Signals {
    /// While `pondering`, no limit applies and the clock does not run.
    pub fn new(pondering: bool) -> Self {
        Self { stopped: AtomicBool::new(false), pondering: AtomicBool::new(pondering) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn ponderhit(&self) {
        self.pondering.store(false, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}
