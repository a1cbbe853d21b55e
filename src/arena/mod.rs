//! Matches between programs: one game, the schedule and statistics.

mod archive;
pub mod client;
mod clock;
mod game;
mod openings;
mod plan;
mod player;
mod rebuilds;
pub mod report;
mod runner;
mod schedule;
mod seat;
pub mod stats;
pub mod tune;

pub use archive::Archive;
pub use clock::{parse_seconds, Limit};
pub use game::play as play_game;
pub use openings::{move_list, Generator, OpeningStyle, Openings, OpeningsFile};
pub use plan::Plan;
pub use player::{PlayerSpec, Protocol, Setting};
pub use rebuilds::Rebuilds;
pub use runner::{check_players, run};
pub use schedule::{Schedule, Shard, Slot, Tournament};
pub use seat::Seat;
pub use stats::{Merger, Sprt, Summary, Tally};
