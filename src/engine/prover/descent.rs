//! Depth-first proof-number search (Nagai, 2002): always work where a proof looks cheapest, and stay
//! there until another place looks cheaper.

use std::ops::ControlFlow;

use super::advice::{Advice, SLICE_NODES};
use super::busy::BusyCounts;
use super::cost_network::CostNetwork;
use super::costs::Costs;
use super::forecast::{Forecast, Forecaster};
use super::store::Store;
use crate::engine::endgame::{
    moves_to_search, Address, Answer, Diver, Goal, ProofTable, Rulebook, State, VectorLevel,
};
use crate::game::{Position, Square};

/// A new state gets a dive if it is expected to take fewer nodes than this.
const SMALL_NODES: f32 = 300.0;
/// The dive gives up after so many.
const DIVE_NODES: u64 = 800;
/// Under rules that have no forecasts, every new state gets a dive of so many.
const BLIND_DIVE_NODES: u64 = 20_000;
/// A forecast counts as the nodes of a dive that take as long.
const FORECAST_NODES: u64 = 5;
/// In a state that is expected to succeed, work on a second move is likely wasted.
const NEEDS_ONE_MOVE: Manner = Manner { patience: 1.2, busy_penalty: 0.2 };
/// In one that is expected to fail, each move has to be searched anyway.
const NEEDS_ALL_MOVES: Manner = Manner { patience: 2.0, busy_penalty: 100.0 };
/// A move is searched at least until one of its costs has grown by this factor.
const LEAST_GROWTH: f32 = 1.05;
/// The nodes between two calls of `keep_going`.
const POLLING_INTERVAL: u64 = 1024;
/// A search starts again from the top after this many nodes and a share of those before, to notice
/// what other threads have found. The share ensures an end, however little the table holds.
const FIRST_ROUND: u64 = 8192;
const ROUND_DIVISOR: u64 = 256;

/// How a state's work is shared among its moves.
struct Manner {
    /// A move is searched until it costs this many times the next best (Pawlewicz and Lew, 2007).
    patience: f32,
    /// What each other thread at work on a move adds to its cost, as a share of it.
    busy_penalty: f32,
}

/// What all threads have in common.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub level: VectorLevel,
    pub rulebook: &'a Rulebook,
    pub table: &'a ProofTable,
    pub busy: &'a BusyCounts,
    pub store: Option<&'a Store>,
}

/// What each thread has for itself.
pub struct Scout {
    pub forecaster: Box<dyn Forecaster>,
    pub advice: Option<Advice>,
    /// For the states inside its dives.
    pub table: ProofTable,
}

/// How far the search of a state has come.
#[derive(Clone, Copy)]
pub enum Status {
    /// With the move that succeeds, if one does.
    Settled(Option<Square>),
    Open(Costs),
}

/// A move that is not known to succeed or to fail.
#[derive(Clone, Copy)]
struct Choice {
    square: Square,
    next: State,
    address: Address,
    /// Those of `next`.
    costs: Costs,
    /// Whether they are a forecast, with no search behind them.
    is_new: bool,
}

/// One thread's search.
pub struct Descent<'a> {
    shared: Shared<'a>,
    /// Counts all nodes, also those outside its dives.
    diver: Diver<'a>,
    forecaster: &'a mut dyn Forecaster,
    advice: Option<&'a mut Advice>,
    /// Is told the nodes since its last call.
    keep_going: &'a mut dyn FnMut(u64) -> bool,
    polled_nodes: u64,
    end_of_round: u64,
    is_stopped: bool,
}

impl<'a> Descent<'a> {
    pub fn new(
        shared: Shared<'a>,
        Scout { forecaster, advice, table }: &'a mut Scout,
        keep_going: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        Self {
            shared,
            diver: Diver::new(shared.level, shared.rulebook, table),
            forecaster: &mut **forecaster,
            advice: advice.as_mut(),
            keep_going,
            polled_nodes: 0,
            end_of_round: 0,
            is_stopped: false,
        }
    }

    /// Searches until the state is settled, or `keep_going` says no. Also gives the nodes that it
    /// has not been told of.
    pub fn run(mut self, state: &State, position: &Position) -> (Status, u64) {
        let address = self.shared.table.address(state);
        loop {
            let nodes = self.diver.nodes;
            self.end_of_round = nodes + FIRST_ROUND + nodes / ROUND_DIVISOR;
            let dive = (nodes == 0).then_some(DIVE_NODES);
            let status = self.visit(state, address, position, dive, Costs::UNLIMITED);
            if self.is_stopped || matches!(status, Status::Settled(_)) {
                return (status, self.diver.nodes - self.polled_nodes);
            }
        }
    }

    /// Searches a new state for about so many nodes, as it would inside a larger proof. Also gives how
    /// many it took.
    pub fn try_for(mut self, state: &State, position: &Position, nodes: u64) -> (Status, u64) {
        self.end_of_round = nodes;
        let costs = Costs::from(self.forecaster.forecast(position, state.goal()));
        let (address, dive) = (self.shared.table.address(state), first_dive(position, costs));
        (self.visit(state, address, position, dive, Costs::UNLIMITED), self.diver.nodes)
    }

    /// Searches a state until a cost reaches its ceiling, after a `dive` of so many nodes, and tells the
    /// table what came of it.
    fn visit(
        &mut self,
        state: &State,
        address: Address,
        position: &Position,
        dive: Option<u64>,
        ceilings: Costs,
    ) -> Status {
        let (table, start) = (self.shared.table, self.diver.nodes);
        let status = match dive.map(|nodes| self.diver.good_move(state, start + nodes)) {
            Some(Ok(good_move)) => Status::Settled(good_move),
            _ => self.branch(state, position, ceilings),
        };
        let nodes = self.diver.nodes - start;
        match status {
            Status::Open(costs) => table.set_estimate(address, costs.pack(), nodes),
            Status::Settled(good_move) => {
                table.drop_estimate(address);
                // A state that is too large for a dive is worth keeping, however cheap its last visit.
                table.settle(address, good_move, nodes + dive.map_or(DIVE_NODES, |_| 0));
            }
        }
        if let Some(store) = self.shared.store.filter(|store| store.is_growing()) {
            match status {
                Status::Open(_) => table.add_effort(address, start..self.diver.nodes),
                Status::Settled(good_move) => {
                    let nodes = nodes + table.take_effort(address);
                    store.learn(position, state.goal(), Answer::new(good_move), nodes);
                }
            }
        }
        status
    }

    fn branch(&mut self, state: &State, position: &Position, ceilings: Costs) -> Status {
        let mut open = match self.choices(state, position) {
            ControlFlow::Break(good_move) => return Status::Settled(Some(good_move)),
            ControlFlow::Continue(choices) => choices,
        };
        while !open.is_empty() {
            let costs = Costs::of_choice(open.iter().map(|choice| choice.costs));
            let is_dear = costs.success >= ceilings.success || costs.failure >= ceilings.failure;
            if is_dear || self.is_told_to_stop() || self.diver.nodes >= self.end_of_round {
                return Status::Open(costs);
            }
            let Manner { patience, busy_penalty } =
                if costs.failure < costs.success { NEEDS_ALL_MOVES } else { NEEDS_ONE_MOVE };
            let (best, runner_up) = self.cheapest(&open, busy_penalty);
            let Choice { square, next, address, costs: own, is_new } = open[best];
            let allowed = Costs {
                success: (ceilings.failure - costs.failure + own.success)
                    .max(own.success * LEAST_GROWTH),
                failure: ceilings.success.min(runner_up * patience).max(own.failure * LEAST_GROWTH),
            };
            let (busy, dive) = (self.shared.busy, first_dive(position, own).filter(|_| is_new));
            let visit = || self.visit(&next, address, &position.after(square), dive, allowed);
            match busy.join(address, visit) {
                Status::Settled(None) => return Status::Settled(Some(square)),
                Status::Settled(Some(_)) => _ = open.swap_remove(best),
                Status::Open(costs) => open[best] = Choice { costs, is_new: false, ..open[best] },
            }
        }
        Status::Settled(None)
    }

    /// Breaks with a move that is known to succeed.
    fn choices(&mut self, state: &State, position: &Position) -> ControlFlow<Square, Vec<Choice>> {
        let Shared { level, rulebook, table, .. } = self.shared;
        self.diver.nodes += 1;
        // All addresses come first, so that the waits for the table overlap.
        let choice = |&square: &Square| {
            let next = rulebook.after(state, square.board(), square.cell());
            let address = table.address(&next);
            Choice { square, next, address, costs: Costs::UNLIMITED, is_new: true }
        };
        let mut choices: Vec<_> =
            moves_to_search(level, rulebook, state)?.iter().map(choice).collect();
        for place in (0..choices.len()).rev() {
            match self.recall(&choices[place], position) {
                Some(false) => return ControlFlow::Break(choices[place].square),
                Some(true) => _ = choices.swap_remove(place),
                None => {}
            }
        }
        for choice in &mut choices {
            (choice.costs, choice.is_new) = match table.estimate(choice.address) {
                Some((costs, is_searched)) => (Costs::unpack(costs), !is_searched),
                None => (self.guess(choice, &position.after(choice.square)), true),
            };
        }
        ControlFlow::Continue(choices)
    }

    /// Whether the opponent succeeds after a move, if the table or the store knows.
    fn recall(&self, choice: &Choice, parent: &Position) -> Option<bool> {
        let Shared { table, store, .. } = self.shared;
        table.result(choice.address).or_else(|| {
            let answer = store?.answer(&parent.after(choice.square), choice.next.goal())?;
            table.settle(choice.address, answer.square(), DIVE_NODES);
            Some(answer.is_yes())
        })
    }

    /// The first costs of the `position` that a choice leads to.
    fn guess(&mut self, choice: &Choice, position: &Position) -> Costs {
        if !has_forecasts(position) {
            return Forecast::blind(position).into();
        }
        let goal = choice.next.goal();
        let forecast = self.forecaster.forecast(position, goal);
        self.diver.nodes += FORECAST_NODES;
        let start = self.diver.nodes;
        let Some(costs) = self.advised(position, goal, forecast).map(Costs::from) else {
            // Left out of the table, it gets the rest of its advice when the search goes on.
            return forecast.into();
        };
        self.shared.table.set_estimate(choice.address, costs.pack(), self.diver.nodes - start);
        costs
    }

    /// The forecast with the engine's advice, if any is due. `None` if the search is stopped first.
    fn advised(&mut self, position: &Position, goal: Goal, forecast: Forecast) -> Option<Forecast> {
        if self.advice.is_none() || !Advice::is_due(forecast) {
            return Some(forecast);
        }
        while !self.is_told_to_stop() {
            self.diver.nodes += SLICE_NODES;
            if let Some(advised) = self.advice.as_mut()?.work_on(position, goal, forecast) {
                return Some(advised);
            }
        }
        None
    }

    /// The place of the move that looks cheapest to prove good, and the cost of the next best.
    fn cheapest(&self, open: &[Choice], busy_penalty: f32) -> (usize, f32) {
        let (mut best, mut least, mut runner_up) = (0, f32::INFINITY, f32::INFINITY);
        for (place, choice) in open.iter().enumerate() {
            let others = f32::from(self.shared.busy.at(choice.address));
            let cost = choice.costs.failure * (1.0 + busy_penalty * others);
            runner_up = runner_up.min(cost.max(least));
            if cost < least {
                (best, least) = (place, cost);
            }
        }
        (best, runner_up)
    }

    fn is_told_to_stop(&mut self) -> bool {
        let unpolled = self.diver.nodes - self.polled_nodes;
        if unpolled >= POLLING_INTERVAL && !self.is_stopped {
            self.polled_nodes = self.diver.nodes;
            self.is_stopped = !(self.keep_going)(unpolled);
        }
        self.is_stopped
    }
}

fn has_forecasts(position: &Position) -> bool {
    CostNetwork::RULES.contains(&position.rules())
}

/// The nodes of the dive that a new state gets, if it has these `costs` and the rules of `position`.
fn first_dive(position: &Position, costs: Costs) -> Option<u64> {
    if has_forecasts(position) {
        (costs.nodes() < SMALL_NODES).then_some(DIVE_NODES)
    } else {
        Some(BLIND_DIVE_NODES)
    }
}
