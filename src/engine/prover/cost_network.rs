//! The network that makes forecasts. It has the layers of [one that plays](crate::engine::network), with
//! other meanings: a phase is a rule set and a goal, and the two heads give a [`Forecast`].

use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{ensure, Result};

use super::forecast::{Forecast, Forecaster};
use crate::engine::endgame::Goal;
use crate::engine::network::{Layout, Network, NetworkEvaluator, NetworkFile, Shape, Weights};
use crate::engine::networks::unpack_once;
use crate::game::{Position, Rules};
use crate::support::container::{Content, Format};

/// The body is that of a network's file.
const FORMAT: Format =
    Format { name: "cost network", signature: *b"9FOLDCST", versions: 1..=1, most_mebibytes: 16 };

/// The evaluator of a cost network.
impl Forecaster for NetworkEvaluator {
    fn forecast(&mut self, position: &Position, goal: Goal) -> Forecast {
        let phase = CostNetwork::phase(position.rules(), goal);
        Forecast::from_heads(position, self.heads(position, phase, &[], &mut []))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CostNetwork(pub Weights);

impl CostNetwork {
    /// Those that it serves. Under `open` rules no network sees the cells of a won board, and its
    /// forecasts are worse than none.
    pub const RULES: [Rules; 3] = [Rules::Standard, Rules::Classic, Rules::Tictacku];
    pub const PHASES: usize = 2 * Self::RULES.len();

    pub fn phase(rules: Rules, goal: Goal) -> usize {
        let place = Self::RULES.iter().position(|&served| served == rules);
        2 * place.expect("rules that it serves") + usize::from(goal == Goal::Win)
    }

    pub fn built_in() -> Self {
        // The large one is too large for a web page to download.
        #[cfg(target_family = "wasm")]
        let bytes = include_bytes!("../../../networks/small.costs");
        #[cfg(not(target_family = "wasm"))]
        let bytes = include_bytes!("../../../networks/large.costs");
        FORMAT.open(bytes).and_then(Self::parse).expect("the tests solve with both")
    }

    /// The built-in one, ready for inference. It is unpacked once for the whole process.
    pub fn unpack_built_in() -> io::Result<Arc<Network>> {
        static UNPACKED: OnceLock<Arc<Network>> = OnceLock::new();
        unpack_once(&UNPACKED, || Self::built_in().0)
    }

    /// One that knows nothing of costs, and has its odds from a network that plays.
    pub fn untrained(player: &Weights) -> Self {
        let shape = Shape { phases: Self::PHASES, ..player.shape };
        let (old, new) = (Layout::of(player.shape), Layout::of(shape));
        let mut bytes = Vec::with_capacity(new.weight_count());
        for (old, new) in old.tensors().into_iter().zip(new.tensors()) {
            // All phases get the stacks of the last, which has the endings.
            let weights = &player.bytes[old.of_last_phase().range()];
            bytes.extend(weights.iter().cycle().take(new.range().len()));
        }
        for stack in 0..shape.stacks() {
            bytes[new.head.of_stack(stack).range()][shape.features()..].fill(0);
            bytes[new.head_bias.of_stack(stack).range()][1] = 0;
        }
        bytes[new.policy.range()].fill(0);
        Self(Weights { shape, bytes })
    }

    pub fn read(path: &Path) -> Result<Self> {
        FORMAT.read(path, Self::parse)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(Rules::default(), &self.0.to_bytes())
    }

    fn parse(content: Content) -> Result<Self> {
        let weights = NetworkFile::parse(content)?.weights;
        let phases = weights.shape.phases;
        ensure!(phases == Self::PHASES, "it has {phases} phases, and needs {}", Self::PHASES);
        Ok(Self(weights))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phase_of_an_untrained_network_has_the_last_stacks_of_the_player() {
        for phases in [1, 4, CostNetwork::PHASES, 8] {
            let shape = Shape { phases, ..Shape::FIRST };
            let old = Layout::of(shape);
            let bytes = (0..old.weight_count()).map(|place| (place % 127) as i8).collect();
            let player = Weights { shape, bytes };
            let CostNetwork(costs) = CostNetwork::untrained(&player);
            let (new, each) = (Layout::of(costs.shape), shape.stacks() / phases);
            assert_eq!(costs.bytes[new.boards.range()], player.bytes[old.boards.range()]);
            for stack in 0..costs.shape.stacks() {
                let source = old.third.of_stack(shape.stacks() - each + stack % each);
                let copy = new.third.of_stack(stack);
                assert!(costs.bytes[copy.range()] == player.bytes[source.range()], "{phases}");
            }
        }
    }
}
