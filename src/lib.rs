//! An Ultimate Tic-Tac-Toe engine. The library offers the rules of the game; the `ninefold` binary
//! offers the rest.
//!
//! ```
//! use ninefold::{Position, Rules};
//!
//! let mut position = Position::new(Rules::Standard);
//! position.try_play("e5".parse()?)?;
//! assert_eq!(position.legal_moves().len(), 8);
//! assert_eq!(position.fen(), "9/9/9/9/4x4/9/9/9/9 o 1 e5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod cli;
mod container;
mod engine;
mod export;
mod game;
mod hints;
mod network;
mod output;
mod playout;
mod protocol;
mod record;
mod report;
mod search;
mod simd;
mod sparring;
mod train;
mod tune;
mod ui;

#[doc(hidden)]
pub use cli::run;
pub use game::{
    FenError, IllegalMove, MoveList, Outcome, ParseRulesError, ParseSquareError, Player, Position,
    Rules, Square,
};
