//! What a caller asks of a search, before it starts and while it runs.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::OnceLock;
use std::time::Duration;

use super::Clock;
use crate::engine::search::Instant;
use crate::game::Square;

/// A search ends at the first limit that it meets, or at a proof. The default has no limit.
///
/// ```
/// use std::time::Duration;
///
/// let whichever_comes_first = ninefold::Limits::default().nodes(50_000).movetime(Duration::from_secs(1));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Iterations. Several threads may pass it by some dozens each.
    pub(crate) nodes: Option<u64>,
    /// The mean depth of the iterations.
    pub(crate) depth: Option<u32>,
    /// Ends the search when a win within this many plies is found, or shown not to exist.
    pub(crate) mate: Option<u8>,
    pub(crate) movetime: Option<Duration>,
    /// The clock of the side to move.
    pub(crate) clock: Option<Clock>,
    /// The time that each move loses between the search and the host's clock.
    pub(crate) overhead: Duration,
    /// The moves to choose among. If none of them is legal, all legal moves are.
    pub(crate) moves: Vec<Square>,
    /// How many lines must be trustworthy. Zero counts as one.
    pub(crate) lines: usize,
    pub(crate) solver: SolverUse,
}

/// How much of a search goes into proofs by dives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SolverUse {
    /// As much as plays best, but `On` in a search without limits, which is analysis.
    #[default]
    Auto,
    /// As much as proves the root soonest.
    On,
    Off,
}

impl Limits {
    /// Searches this many nodes. With one thread, the result is then the same on every machine.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Searches for this long, less the option `MoveOverhead`.
    #[must_use]
    pub fn movetime(self, time: Duration) -> Self {
        Self { movetime: Some(time), ..self }
    }

    /// Takes a suitable share of the mover's clock, which gains `increment` after each move.
    #[must_use]
    pub fn clock(self, remaining: Duration, increment: Duration) -> Self {
        Self { clock: Some(Clock { remaining, increment, moves_to_go: None }), ..self }
    }

    /// Chooses among these moves alone. If there are some and none is legal, the report has no lines.
    #[must_use]
    pub fn moves(self, moves: impl IntoIterator<Item = Square>) -> Self {
        Self { moves: moves.into_iter().collect(), ..self }
    }

    /// Whether only a proof or a signal ends the search.
    pub(crate) fn is_endless(&self) -> bool {
        let Self { nodes, depth, mate, movetime, clock, .. } = *self;
        (nodes, depth, mate, movetime, clock) == (None, None, None, None, None)
    }

    /// Whether a proof is wanted more than a good move.
    pub(crate) fn seeks_proof(&self) -> bool {
        self.solver == SolverUse::On || self.solver == SolverUse::Auto && self.is_endless()
    }

    /// What is left of a fixed `time` for searching. The overhead takes half at most, so that a
    /// very short time still buys a search.
    pub(crate) fn less_overhead(&self, time: Duration) -> Duration {
        time.saturating_sub(self.overhead).max(time / 2)
    }
}

/// How another thread steers one search.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
    ponderhit: OnceLock<Instant>,
}

impl Signals {
    /// Suspends the limits and the clock until [`Self::ponderhit`]. Call it before the search runs.
    pub fn ponder(&self) {
        self.pondering.store(true, Relaxed);
    }

    /// Ends the search at once, or as soon as it starts.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Starts the clock of a search that is pondering.
    pub fn ponderhit(&self) {
        if self.is_pondering() {
            self.ponderhit.get_or_init(Instant::now);
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed) && self.ponderhit.get().is_none()
    }

    /// How long the clock has run in a search that began at `start`, or `None` while it is pondering.
    pub(crate) fn time_on_clock(&self, start: Instant) -> Option<Duration> {
        (!self.is_pondering())
            .then(|| self.ponderhit.get().map_or(start, |&hit| hit.max(start)).elapsed())
    }
}
