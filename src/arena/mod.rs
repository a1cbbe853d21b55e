//! Matches between programs: one game, the schedule and statistics.

mod adjudicator;
mod archive;
mod check;
pub mod client;
mod clock;
mod fingerprint;
mod game;
mod openings;
mod plan;
mod player;
mod player_file;
mod probe;
pub mod report;
mod runner;
mod schedule;
mod seat;
pub mod stats;
pub mod strength;
mod tags;
pub mod tune;

pub use adjudicator::Adjudicator;
pub use archive::Archive;
pub use check::check_players;
pub use clock::{parse_seconds, Limit};
pub use game::{bot_input, play as play_game};
pub use openings::{move_list, Generator, OpeningStyle, Openings, OpeningsFile, StoredOpenings};
pub use plan::Plan;
pub use player::{PlayerSpec, Protocol, Setting};
pub use runner::run;
pub use schedule::{Schedule, Shard, Slot, Tournament};
pub use seat::Seat;
pub use stats::{Merger, Sprt, Summary, Tally};
pub use tags::{is_bot, redact};
