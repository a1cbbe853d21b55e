//! Random games, many at once. docs/playouts.md explains the method.

#![allow(clippy::inline_always, reason = "only inlined code gets its caller's instruction set")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
#[cfg(target_arch = "aarch64")]
mod byte_tables;
mod evaluator;
mod kernel;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod priors;
mod random;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

pub use batch::{Playouts, LANES};
pub use evaluator::PlayoutEvaluator;
