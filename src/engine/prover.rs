//! The solver's core, set up by the engine's options.

use std::io;

use super::hash::reserve;
use super::options::{EvaluatorKind, Options, SearchKind};
use super::team::evaluator;
use crate::solver::Prover;

/// A prover with the options' `Hash` and `Threads`, and the network of their rules.
pub fn prover(options: &Options) -> io::Result<Prover> {
    let options =
        Options { evaluator: EvaluatorKind::Network, search: SearchKind::Mcts, ..options.clone() };
    let evaluators = (0..options.threads).map(|_| evaluator(&options, 0)).collect();
    reserve(options.hash_mib, 0, |mebibytes| Prover::new(mebibytes, evaluators))
}
