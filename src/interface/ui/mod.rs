//! For people: play in the terminal, the review of a game, and the board in the browser. All three
//! drive an engine in another process over UGI.

mod analysis;
mod analyst;
pub mod gui;
mod opponent;
mod play;
mod review;

pub use analyst::{Analyst, Effort};
pub use opponent::{fresh_seed, Opponent};
pub use play::TerminalGame;
pub use review::{Review, Subject, Summary, REVIEW_PAGE};
