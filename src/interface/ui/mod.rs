//! For people: play in the terminal, the review of a game, and the board in the browser. All three
//! drive an engine in another process over UGI.

mod engine;
pub mod gui;
mod review;
mod terminal;

pub use engine::ChildEngine;
pub use review::{GameReview, PlayerGames, PlayerSummary, REVIEW_PAGE};
pub use terminal::{Opponent, TerminalGame};
