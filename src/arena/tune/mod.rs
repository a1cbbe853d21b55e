//! Tuning the numeric options of an engine by SPSA. docs/tuning.md explains the method.

mod declaration;
mod file;
mod journal;
mod parameter;
mod plot;
mod probe;
mod runner;
mod spsa;
mod summary;
#[cfg(test)]
mod tests;

pub use file::read_parameters;
pub use journal::Journal;
pub use parameter::Parameter;
pub use plot::{plot, PLOT};
pub use probe::check_options;
pub use runner::run;
pub use spsa::{Outcome, Settings, Spsa};
pub use summary::Format;
