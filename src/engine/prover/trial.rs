//! Short searches that each start from nothing, for the cost network to learn from.

use super::costs::Costs;
use super::descent::{Descent, Scout, Shared, Status};
use super::{BusyCounts, Forecaster};
use crate::engine::endgame::{moves_to_search, Goal, ProofTable, Rulebook, VectorLevel};
use crate::game::{Position, Square};

/// Of each table: enough for a short search, and quick to clear.
const TABLE_BYTES: usize = 32 << 10;

pub struct Trial {
    table: ProofTable,
    busy: BusyCounts,
    scout: Scout,
}

impl Trial {
    pub fn new(forecaster: Box<dyn Forecaster>) -> Self {
        let table = || ProofTable::new(TABLE_BYTES).expect("the table is small");
        Self {
            table: table(),
            busy: BusyCounts::new(),
            scout: Scout { forecaster, advice: None, table: table() },
        }
    }

    /// How far the prover comes in about so many `nodes`, and how many it took.
    pub fn run(&mut self, position: &Position, goal: Goal, nodes: u64) -> (Status, u64) {
        self.table.clear();
        self.scout.table.clear();
        let rulebook = Rulebook::of(position.rules());
        let shared = Shared {
            level: VectorLevel::new(),
            rulebook,
            table: &self.table,
            busy: &self.busy,
            store: None,
        };
        let state = rulebook.question(position, goal);
        Descent::new(shared, &mut self.scout, &mut |_| true).try_for(&state, position, nodes)
    }

    /// The moves that the prover would choose among, with the costs of the states after them. There
    /// are none if the answer takes no search.
    pub fn choices(&mut self, position: &Position, goal: Goal) -> Vec<(Square, Costs)> {
        let rulebook = Rulebook::of(position.rules());
        let state = rulebook.question(position, goal);
        if rulebook.has_succeeded(&state, state.mover() ^ 1) {
            return Vec::new();
        }
        let moves = moves_to_search(VectorLevel::new(), rulebook, &state).continue_value();
        let mut forecast =
            |square| self.scout.forecaster.forecast(&position.after(square), goal.opponents());
        moves
            .as_deref()
            .unwrap_or_default()
            .iter()
            .map(|&square| (square, forecast(square).into()))
            .collect()
    }
}
