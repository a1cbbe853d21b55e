//! The solver's core, set up by the engine's options.

use std::io;

use super::Prover;
use crate::engine::memory::reserve;
use crate::engine::network::NetworkEvaluator;
use crate::engine::networks;
use crate::engine::options::Options;
use crate::engine::search::{Evaluator, Opinion, Tuning};
use crate::engine::simd::Simd;
use crate::game::{Position, Rules, Square};

/// A prover with the options' `Hash`, `Threads` and store, for positions of any rules.
pub fn prover(options: &Options) -> io::Result<Prover> {
    let guide = || Box::new(NetworkByRules { options: options.clone(), latest: None }) as _;
    let evaluators = (0..options.threads).map(|_| guide()).collect();
    let prover = reserve(options.hash_mib, 0, |mebibytes| Prover::new(mebibytes, evaluators))?;
    Ok(Prover { store: options.store.clone(), ..prover })
}

/// Judges each position by the user's network, or else by the one for its rules.
struct NetworkByRules {
    options: Options,
    latest: Option<(Rules, NetworkEvaluator)>,
}

impl Evaluator for NetworkByRules {
    fn tuning(&self) -> Tuning {
        Tuning::NETWORK
    }

    fn evaluate(&mut self, position: &Position, moves: &[Square], logits: &mut [f32]) -> Opinion {
        let Self { options, latest } = self;
        latest.take_if(|(rules, _)| *rules != position.rules());
        let (_, evaluator) = latest.get_or_insert_with(|| {
            let network = networks::for_rules(options, position.rules());
            let simd = options.simd.unwrap_or_else(Simd::best);
            (position.rules(), NetworkEvaluator::new(network, simd))
        });
        evaluator.evaluate(position, moves, logits)
    }
}
