//! Matches between programs: one game, the schedule and statistics.

mod archive;
pub mod client;
mod clock;
mod game;
mod openings;
mod plan;
mod rebuilds;
pub mod report;
mod runner;
mod schedule;
mod seat;
mod setting;
mod spec;
pub mod stats;
pub mod tune;

pub use archive::Archive;
pub use clock::{parse_seconds, Limit};
pub use game::play as play_game;
pub use openings::{move_list, Generator, Openings, OpeningsFile, Style};
pub use plan::Plan;
pub use rebuilds::Rebuilds;
pub use runner::{check_players, run};
pub use schedule::{Schedule, Shard, Slot, Tournament};
pub use seat::Seat;
pub use setting::{Protocol, Setting};
pub use spec::PlayerSpec;
pub use stats::{Merger, Sprt, Summary, Tally};
