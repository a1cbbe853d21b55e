//! Matches between programs: players, one game, the schedule and statistics.

mod annotation;
mod archive;
mod balanced;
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
mod stats;

pub use annotation::Score;
pub use archive::Archive;
pub use balanced::BalancedOpenings;
pub use clock::{parse_seconds, Limit};
pub use fault::{Failure, FaultKind};
pub use openings::{move_list, Openings};
pub use plan::Plan;
pub use player::{CtrlC, Info, Process, Program, Supervisor, TrafficLog, UgiClient};
pub use repeats::Repeats;
pub use runner::{check_players, run};
pub use schedule::{Schedule, Shard, Tournament};
pub use spec::{PlayerSpec, Protocol, Setting};
pub use stats::{printable, Merger, Sprt, Summary, Tally};
