//! An Ultimate Tic-Tac-Toe engine: the rules, a search with its networks, and game records.
//!
//! ```
//! use ninefold::{Engine, Limits, Options, Position, Rules};
//!
//! let mut position = Position::new(Rules::Standard);
//! position.try_play("e5".parse()?)?;
//! assert_eq!(position.legal_moves().len(), 8);
//! assert_eq!(position.fen(), "9/9/9/9/4x4/9/9/9/9 o 1 e5");
//!
//! let mut engine = Engine::new(Options::default().with("Hash", 16)?)?;
//! let report = engine.search(position, Limits::default().nodes(10_000));
//! for line in &report.lines {
//!     println!("{}: {:+.2} after {} visits", line.moves[0], line.score.expected(), line.visits);
//! }
//! position.try_play(report.best_move().expect("the game is not over"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | none | The rules, the search and the networks. This builds for `wasm32-unknown-unknown` too. |
//! | `records` | Reading and writing games. |
//! | `cli` (default) | `records`, and the `ninefold` binary with all that it depends on. |
// They panic when their stream is full or closed. `support::output` has what takes their place.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the core has parts that only the binary calls")
)]

#[cfg(feature = "cli")]
mod arena;
mod engine;
mod game;
#[cfg(feature = "records")]
mod interface;
#[cfg(feature = "cli")]
mod pages;
#[cfg(feature = "records")]
mod record;
mod solver;
mod support;
#[cfg(feature = "cli")]
mod train;

pub use engine::search::{Chances, Evaluation, Limits, Line, Report, Score, Signals};
pub use engine::{Engine, Job, OptionError, Options};
pub use game::{
    FenError, Game, IllegalMove, MoveList, Outcome, ParseRulesError, ParseSquareError, Player,
    Position, Rules, Square,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use interface::cli::run;
#[cfg(feature = "records")]
pub use record::{Record, RecordError, Records};
pub use solver::{Bounds, Query, Solution, Solver, Verdict};

/// For this project's own sibling crates. Any release may change it.
#[doc(hidden)]
pub mod unstable {
    pub use crate::engine::{analysis_hash, headroom};
    #[cfg(feature = "records")]
    pub use crate::interface::backend::{Calls, SlicedEngine};
    #[cfg(feature = "records")]
    pub use crate::interface::view;
    #[cfg(feature = "records")]
    pub use crate::record::selfplay::{Choice, Games, Ply};
}
