//! Training: self-play, its data, fitting a network to that, and matches that measure the result.

mod budget;
mod checkpoint;
mod costs;
mod duel;
mod exact;
mod fit;
mod folder;
mod gradient;
mod heads;
mod labeller;
mod leaves;
mod matrix;
mod optimiser;
mod recipe;
mod rounding;
mod rows;
mod run;
mod samples;
mod selfplay;
mod start;
#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use costs::{CostTraining, Subject};
pub use fit::{fit_files, Fitted};
pub use recipe::{Overrides, Recipe};
pub use run::{Run, Schedule};
pub use samples::Samples;
pub use selfplay::{Labels, SelfPlay};
pub use start::{experience_of, Source, Start};
