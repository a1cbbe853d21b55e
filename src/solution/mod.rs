//! What is built on the prover's yes-or-no answers: results with their lines, strategies that the
//! rules alone can check, and positions that are solved in parts.

mod advisor;
mod bounds;
mod knowledge;
#[cfg(feature = "cli")]
mod parts;
mod query;
mod solver;
#[cfg(feature = "cli")]
mod strategy;
#[cfg(test)]
mod tests;

pub use bounds::{Bounds, Verdict};
pub use knowledge::Solution;
#[cfg(feature = "cli")]
pub use parts::{split, Layout, Part, Results};
pub use query::Query;
pub use solver::Solver;
#[cfg(feature = "cli")]
pub use strategy::{check_proof, write_proof, PROOF_SIGNATURE};
