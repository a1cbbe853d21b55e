//! Ways to choose a move without the tree search: weaker players to measure against, and the
//! known win under `open` rules.

mod evaluation;
mod forced_win;
mod minimax;
mod random;
pub mod reports;

pub use forced_win::forced_win_move;
pub use minimax::{minimax, MinimaxLimits, MinimaxReport, MinimaxScore};
pub use random::RandomPlayer;
