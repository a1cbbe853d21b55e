//! The policy and value network: its weights, its file, and inference in integers. Needs only
//! `std`, apart from `file` and `widths`.
#![allow(clippy::inline_always, reason = "the intrinsics are calls unless all is inlined")]

mod aligned;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod evaluator;
mod file;
mod layers;
mod layout;
mod model;
#[cfg(target_arch = "aarch64")]
mod neon;
mod once_chunks;
mod pattern;
mod portable;
pub mod shape;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod stance;
mod table;
#[cfg(test)]
pub mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod vector;

pub use evaluator::{Network, NetworkEvaluator};
pub use file::NetworkFile;
pub use layout::{Layout, Tensor, Weights};
pub use pattern::{Entry, Patterns};
pub use shape::Shape;
pub use stance::Stance;
