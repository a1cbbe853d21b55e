//! An engine held to a level. The level is applied on this side of the pipe, so any engine has it.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::time::Duration;

use super::{Analyst, Effort};
use crate::engine::Level;
use crate::game::{Game, Square};

#[derive(Clone, Copy)]
pub struct Opponent {
    pub level: Level,
    pub time: Duration,
    pub seed: u64,
}

impl Opponent {
    /// A legal move in a game that is not over. When `watch` breaks, it comes at once.
    pub fn choose(
        self,
        analyst: &mut Analyst,
        game: &Game,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> anyhow::Result<Square> {
        // A broken engine must show at once, not after a run of lapses.
        analyst.start(game.position().rules())?;
        if let Some(square) = self.level.lapse(game, &game.position().legal_moves(), self.seed) {
            return Ok(square);
        }
        let effort = Effort {
            nodes: self.level.nodes(),
            time: Some(self.time),
            lines: 1,
            wants_proof: false,
        };
        Ok(analyst.search(game, effort, |_| watch())?.moves[0])
    }
}

pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
