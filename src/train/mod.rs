//! Training: self-play, its data, and fitting a network to that.

mod checkpoint;
mod fit;
mod floats;
mod games;
mod gradient;
mod heads;
mod matrix;
mod optimiser;
mod random;
mod rows;
mod run;
mod samples;
mod selfplay;
#[cfg(test)]
mod tests;

pub use fit::{fit_files, Fitting};
pub use run::{Run, Schedule};
pub use selfplay::SelfPlay;
