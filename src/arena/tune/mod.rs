//! Tuning the numeric options of an engine by SPSA. docs/tuning.md explains the method.

mod journal;
mod parameter;
mod plot;
mod probe;
mod runner;
mod spsa;
#[cfg(test)]
mod tests;

pub use journal::Journal;
pub use parameter::{read_parameters, Parameter};
pub use plot::{plot, PLOT};
pub use probe::check_options;
pub use runner::run;
pub use spsa::{IterationResult, Spsa, SpsaSettings, ValuesFormat};
