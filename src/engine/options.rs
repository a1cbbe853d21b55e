//! What a user may choose about the engine.

use std::sync::Arc;
use std::time::Duration;

use super::{Level, OwnBook};
use crate::engine::network::Network;
use crate::engine::prover::store::Store;
use crate::engine::search::{SolverUse, Tuning};
use crate::engine::simd::Simd;
use crate::game::Rules;

/// The value of every option. [`Self::with`] changes one.
///
/// ```
/// let options = ninefold::Options::default().with("Threads", 4)?.with("Hash", 512)?;
/// assert!(options.with("Threads", 0).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[allow(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub struct Options {
    pub(crate) rules: Rules,
    pub(crate) hash_mib: usize,
    pub(crate) threads: usize,
    /// How many of the best moves get a line in each report.
    pub(crate) lines: usize,
    /// Whether a move that mirrors another is left out of the search.
    pub(crate) skips_mirrors: bool,
    pub(crate) move_overhead: Duration,
    /// Whether the host wants to be told which reply to ponder on.
    pub(crate) ponder: bool,
    /// Whether the host wants each line's chances.
    pub(crate) shows_chances: bool,
    /// Whether a `pv` is cut to what the host `monitors` can read.
    pub(crate) suits_monitors: bool,
    pub(crate) seed: u64,
    /// `None` picks the fastest.
    pub(crate) simd: Option<Simd>,
    pub(crate) evaluator: EvaluatorKind,
    /// The user's own network, which takes the place of the built-in ones.
    pub(crate) network: Option<Arc<Network>>,
    /// The same for the solver's cost network.
    pub(crate) costs: Option<Arc<Network>>,
    pub(crate) search: SearchKind,
    pub(crate) solver: SolverUse,
    /// What earlier runs of the solver have proven.
    pub(crate) store: Option<Arc<Store>>,
    pub(crate) level: Level,
    pub(crate) book: OwnBook,
    /// The constants of the search with each kind of evaluator.
    pub(crate) network_tuning: Tuning,
    pub(crate) playout_tuning: Tuning,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            hash_mib: 128,
            threads: 1,
            lines: 1,
            skips_mirrors: false,
            move_overhead: Duration::from_millis(2),
            ponder: false,
            shows_chances: false,
            suits_monitors: false,
            seed: 0,
            simd: None,
            evaluator: EvaluatorKind::Auto,
            network: None,
            costs: None,
            search: SearchKind::Mcts,
            solver: SolverUse::Auto,
            store: None,
            level: Level::FULL,
            book: OwnBook::default(),
            network_tuning: Tuning::NETWORK,
            playout_tuning: Tuning::PLAYOUTS,
        }
    }
}

impl Options {
    /// Whether moves come from the tree search, with no lapses.
    pub(crate) fn is_strongest(&self) -> bool {
        self.search == SearchKind::Mcts && self.level == Level::FULL
    }

    /// A weaker player does without the solver.
    pub(super) fn solver_in_force(&self) -> SolverUse {
        if self.is_strongest() {
            self.solver
        } else {
            SolverUse::Off
        }
    }

    /// The constants that a search would use now.
    pub(crate) fn tuning(&self) -> Tuning {
        if self.uses_network() {
            self.network_tuning
        } else {
            self.playout_tuning
        }
    }

    /// Whether a network judges the leaves of a tree.
    pub(super) fn uses_network(&self) -> bool {
        self.search == SearchKind::Mcts
            && match self.evaluator {
                EvaluatorKind::Auto => self.network.is_some() || self.rules != Rules::Open,
                EvaluatorKind::Network => true,
                EvaluatorKind::Playouts => false,
            }
    }
}

/// What judges the leaves of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvaluatorKind {
    /// The strongest under the rules in force.
    Auto,
    Network,
    Playouts,
}

/// What chooses the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchKind {
    Mcts,
    Minimax,
    Random,
}
