//! Other programs as players. Nothing here knows of matches: a client can serve any caller.

mod codingame;
mod declaration;
mod errors;
mod family;
mod fault;
mod info;
mod log;
mod meter;
#[cfg(target_os = "linux")]
mod orphans;
mod process;
mod program;
mod reply;
mod supervisor;
mod ugi;
mod words;

pub use codingame::{turn_input, Bot};
pub use declaration::Declaration;
pub use family::usable_cores;
pub use fault::{Failure, FaultKind};
pub use info::Info;
pub use log::TrafficLog;
pub use meter::{Load, Usage};
pub use process::Process;
pub use program::Program;
pub use reply::{reply_seconds, Reply, ReportedScore};
pub use supervisor::{CtrlC, Supervisor};
pub use ugi::{Greeting, UgiClient};
pub use words::split_words;
