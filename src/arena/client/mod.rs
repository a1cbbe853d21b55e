//! Other programs as players. Nothing here knows of matches: a client can serve any caller.

mod annotation;
mod codingame;
mod errors;
mod family;
mod fault;
mod info;
mod live;
mod log;
#[cfg(target_os = "linux")]
mod orphans;
mod pipes;
mod process;
mod program;
mod supervisor;
mod ugi;
mod words;

pub use annotation::{reply_seconds, Annotation, Score};
pub use codingame::Bot;
pub use fault::{Failure, FaultKind};
pub use info::Info;
pub use log::TrafficLog;
pub use process::Process;
pub use program::Program;
pub use supervisor::{CtrlC, Supervisor};
pub use ugi::UgiClient;
pub use words::split_words;

use crate::game::Square;

/// A move that a player gave in time. It may be illegal.
#[derive(Clone, Debug)]
pub struct Reply {
    pub square: Square,
    pub annotation: Annotation,
}
