//! Random games, many at once. docs/playouts.md explains the method.

#![allow(clippy::inline_always, reason = "only inlined code gets its caller's instruction set")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod evaluator;
mod kernel;
mod lanes;
mod portable;
mod priors;
mod random;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vector;

pub use batch::{play_uniform_games, LANES};
pub use evaluator::PlayoutEvaluator;
