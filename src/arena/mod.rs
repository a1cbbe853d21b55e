//! Matches between programs: players, one game, the schedule and statistics.
#![allow(dead_code, unused_imports)]

mod annotation;
mod archive;
mod clock;
mod fault;
mod game;
mod openings;
mod plan;
mod player;
mod random;
mod repeats;
mod runner;
mod schedule;
mod seat;
mod spec;
pub mod stats;

pub use annotation::{reply_seconds, Score};
pub use archive::Archive;
pub use clock::{parse_seconds, Limit};
pub use fault::{Failure, FaultKind};
pub use game::play as play_game;
pub use openings::{move_list, Generator, Openings, Style};
pub use plan::Plan;
pub use player::{CtrlC, Info, Process, Program, Supervisor, TrafficLog, UgiClient};
pub use random::Random;
pub use repeats::Repeats;
pub use runner::{check_players, run};
pub use schedule::{Schedule, Shard, Slot, Tournament};
pub use seat::Seat;
pub use spec::{PlayerSpec, Protocol, Setting};
pub use stats::{printable, Merger, Sprt, Summary, Tally};
