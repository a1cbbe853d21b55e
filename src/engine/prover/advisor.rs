//! The engine's own opinion, for choosing among moves and questions that are equally sound.

use std::io;

use crate::engine::search::{Limits, Score, SolverUse};
use crate::engine::{Engine, Options};
use crate::game::{Position, Square};

/// Makes short searches, with the strongest evaluator for each position's rules.
pub struct Advisor(Engine);

impl Advisor {
    /// Takes only the network from `options`.
    pub fn new(options: &Options) -> io::Result<Self> {
        let options = Options {
            rules: options.rules,
            network: options.network.clone(),
            simd: options.simd,
            hash_mib: 2,
            // A line of perfect play has the longest defence, and dives know no distances.
            solver: SolverUse::Off,
            ..Options::default()
        };
        Engine::new(options).map(Self)
    }

    pub fn looks_lost(&mut self, position: &Position) -> bool {
        self.0.evaluate(position).value < 0.0
    }

    /// The engine's move in a game that is not over, and its score, by a search from nothing.
    pub fn favourite(&mut self, position: &Position, iterations: u64) -> (Square, Score) {
        self.0.new_game();
        self.go_on(position, iterations)
    }

    /// The same, after more iterations of the last search.
    pub fn go_on(&mut self, position: &Position, iterations: u64) -> (Square, Score) {
        let report = self.0.search(*position, Limits::default().nodes(iterations));
        (report.lines[0].moves[0], report.lines[0].score)
    }
}
