//! Proofs as files: one side's answer to every move of the other, to the end of the game.
//! docs/solver.md has the format.

mod check;
mod walk;
mod write;

pub use check::ProofReader;
pub use write::write_proof;

/// The first line of a proof is this and the version.
pub const PROOF_SIGNATURE: &str = "ninefold proof";
const VERSION: &str = "1";
