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
// They panic when their stream is full or closed. `output` has what takes their place.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the core has parts that only the binary calls")
)]

#[cfg(feature = "records")]
mod board;
mod book;
mod container;
mod engine;
mod game;
mod hints;
mod network;
mod playout;
mod quoted;
#[cfg(feature = "records")]
mod record;
mod search;
mod selfplay_file;
mod simd;
mod solution;
mod solver;
mod sparring;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod client;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod puzzles;
#[cfg(feature = "cli")]
mod random;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "cli")]
mod tune;
#[cfg(feature = "cli")]
mod ui;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
pub use engine::{Engine, Job, OptionError, Options};
pub use game::{
    FenError, Game, IllegalMove, MoveList, Outcome, ParseRulesError, ParseSquareError, Player,
    Position, Rules, Square,
};
#[cfg(feature = "records")]
pub use record::{Record, RecordError, Records};
pub use search::{Evaluation, Limits, Line, Report, Score, Signals};
pub use solution::{Bounds, Query, Solution, Solver, Verdict};

/// For this project's own sibling crates. Any release may change it.
#[doc(hidden)]
pub mod unstable {
    #[cfg(feature = "records")]
    pub use crate::board::{Calls, SlicedEngine};
    pub use crate::engine::headroom;
    pub use crate::selfplay_file::{Choice, Games, Ply};
}
