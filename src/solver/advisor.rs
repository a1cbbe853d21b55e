//! The engine's opinion, for choosing among moves and questions that are equally sound.

use std::io;

use crate::engine::search::{Limits, Score};
use crate::engine::{Engine, EvaluatorKind, Options};
use crate::game::{Position, Square};

/// About a millisecond's search.
const NODES: u64 = 1000;

pub struct Advisor(Engine);

impl Advisor {
    /// Takes only the network from `options`.
    pub fn new(options: Options) -> io::Result<Self> {
        let options = Options {
            rules: options.rules,
            network: options.network,
            evaluator: EvaluatorKind::Network,
            hash_mib: 1,
            ..Options::default()
        };
        Engine::new(options).map(Self)
    }

    pub fn looks_lost(&mut self, position: &Position) -> bool {
        self.0.evaluate(position).value < 0.0
    }

    /// The engine's move in a game that is not over, and whether it sees that move win by force.
    pub fn favourite(&mut self, position: &Position) -> (Square, bool) {
        self.0.new_game();
        let report = self.0.search(*position, Limits::default().nodes(NODES));
        let best = &report.lines[0];
        (best.moves[0], matches!(best.score, Score::Win(_)))
    }
}
