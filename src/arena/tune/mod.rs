//! Tuning the constants of any player by SPSA. docs/tuning.md explains the method.

mod check;
mod journal;
mod parameter;
mod plot;
mod runner;
mod spsa;
#[cfg(test)]
mod tests;

pub use check::{check_options, place_parameters};
pub use journal::Journal;
pub use parameter::{read_parameters, Parameter};
pub use plot::{plot, PLOT};
pub use runner::run;
pub use spsa::{IterationResult, Spsa, SpsaSettings, ValuesFormat};
