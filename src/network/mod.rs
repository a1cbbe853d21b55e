//! The policy and value network: its weights, its file, and inference in integers. Needs only
//! `std`, apart from `file`.
#![allow(clippy::inline_always, reason = "the intrinsics are calls unless all is inlined")]

mod aligned;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod evaluator;
mod file;
mod layers;
mod pattern;
mod portable;
pub mod shape;
mod stance;
mod table;
#[cfg(test)]
pub mod tests;
#[cfg(target_arch = "x86_64")]
mod vector;

pub use evaluator::{Network, NetworkEvaluator};
pub use file::NetworkFile;
pub use pattern::{Entry, Patterns};
pub use stance::Stance;
