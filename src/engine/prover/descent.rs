//! Depth-first proof-number search (Nagai, 2002): always work where a proof looks cheapest, and stay
//! there until another place looks cheaper.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use super::costs::Costs;
use super::store::Store;
use crate::engine::endgame::{Address, Answer, Diver, Move, ProofTable, Rulebook, State};
use crate::engine::search::Evaluator;
use crate::game::{Position, Square};

/// A new state first gets a plain search of this many nodes, which settles most.
const DIVE_NODES: u64 = 230;
/// A move is searched until it costs this many times the next best (Pawlewicz and Lew, 2007).
const PATIENCE: f32 = 1.5;
/// And in any case until a cost has grown by this factor.
const LEAST_GROWTH: f32 = 1.05;
/// What each other thread at work on a move adds to its cost, as a share of it.
const BUSY_PENALTY: f32 = 3.0;
/// The nodes between two calls of `keep_going`.
const POLLING_INTERVAL: u64 = 1024;
/// A search starts again from the top after this many nodes and a share of those before, to notice
/// what other threads have found. The share ensures an end, however little the table holds.
const FIRST_ROUND: u64 = 2048;
const ROUND_DIVISOR: u64 = 256;

/// What all threads have in common.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub rulebook: &'a Rulebook,
    pub table: &'a ProofTable,
    pub busy: &'a BusyCounts,
    pub store: Option<&'a Store>,
}

/// How far the search of a state has come.
#[derive(Clone, Copy)]
pub enum Status {
    /// With the move that succeeds, if one does.
    Settled(Option<Square>),
    Open(Costs),
}

/// The costs of a state that is not settled.
#[derive(Clone, Copy)]
struct OpenCosts {
    costs: Costs,
    /// Whether they are a first guess, with no search behind them.
    is_guess: bool,
}

/// One thread's search.
pub struct Descent<'a> {
    shared: Shared<'a>,
    diver: Diver<'a>,
    evaluator: &'a mut dyn Evaluator,
    /// Is told the nodes since its last call.
    keep_going: &'a mut dyn FnMut(u64) -> bool,
    polled_nodes: u64,
    end_of_round: u64,
    is_stopped: bool,
}

impl<'a> Descent<'a> {
    pub fn new(
        shared: Shared<'a>,
        evaluator: &'a mut dyn Evaluator,
        keep_going: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        let diver = Diver::new(shared.rulebook, shared.table);
        Self {
            shared,
            diver,
            evaluator,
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
            let status = self.visit(state, address, position, nodes == 0, Costs::UNLIMITED);
            if self.is_stopped || matches!(status, Status::Settled(_)) {
                return (status, self.diver.nodes - self.polled_nodes);
            }
        }
    }

    /// Searches a state until a cost reaches its ceiling, and tells the table what came of it.
    fn visit(
        &mut self,
        state: &State,
        address: Address,
        position: &Position,
        is_new: bool,
        ceilings: Costs,
    ) -> Status {
        let (table, start) = (self.shared.table, self.diver.nodes);
        let dived = self.diver.good_move(state, start + if is_new { DIVE_NODES } else { 0 });
        let status = dived.map_or_else(|_| self.branch(state, position, ceilings), Status::Settled);
        let nodes = self.diver.nodes - start;
        match status {
            Status::Open(costs) => table.set_estimate(address, costs.pack(), nodes),
            Status::Settled(good_move) => {
                table.drop_estimate(address);
                table.settle(address, good_move, if is_new { nodes } else { nodes + DIVE_NODES });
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
        let good_move = self.diver.expand(state);
        let mut moves = self.diver.moves.split_off(0);
        let good_move = good_move.or_else(|| self.recall(&mut moves, position));
        if good_move.is_some() {
            return Status::Settled(good_move);
        }
        let top = moves.iter().map(|candidate| candidate.merit).fold(f32::MIN, f32::max);
        let mut open: Vec<_> = moves
            .iter()
            .map(|candidate| (candidate, self.estimate(candidate, position, top)))
            .collect();

        while !open.is_empty() {
            let costs = Costs::of_choice(open.iter().map(|(_, estimate)| estimate.costs));
            let is_dear = costs.success >= ceilings.success || costs.failure >= ceilings.failure;
            if is_dear || self.must_return() {
                return Status::Open(costs);
            }
            let (best, runner_up) = self.cheapest(&open);
            let (&Move { square, next, address, .. }, OpenCosts { costs: own, is_guess }) =
                open[best];
            let allowed = Costs {
                success: (ceilings.failure - costs.failure + own.success)
                    .max(own.success * LEAST_GROWTH),
                failure: ceilings.success.min(runner_up * PATIENCE).max(own.failure * LEAST_GROWTH),
            };
            let busy = self.shared.busy;
            let visit = || self.visit(&next, address, &position.after(square), is_guess, allowed);
            match busy.join(address, visit) {
                Status::Settled(None) => return Status::Settled(Some(square)),
                Status::Settled(Some(_)) => _ = open.swap_remove(best),
                Status::Open(costs) => open[best].1 = OpenCosts { costs, is_guess: false },
            }
        }
        Status::Settled(None)
    }

    /// A move that the store knows to succeed. Those that it knows to fail are taken out.
    fn recall(&self, moves: &mut Vec<Move>, position: &Position) -> Option<Square> {
        let (store, mut good_move) = (self.shared.store?, None);
        moves.retain(|&Move { square, next, address, .. }| {
            let Some(answer) = store.answer(&position.after(square), next.goal()) else {
                return true;
            };
            self.shared.table.settle(address, answer.square(), DIVE_NODES);
            if answer == Answer::No {
                good_move = Some(square);
            }
            false
        });
        good_move
    }

    fn estimate(&mut self, candidate: &Move, parent: &Position, top_merit: f32) -> OpenCosts {
        let Shared { rulebook, table, .. } = self.shared;
        if let Some((costs, is_searched)) = table.estimate(candidate.address) {
            return OpenCosts { costs: Costs::unpack(costs), is_guess: !is_searched };
        }
        let position = parent.after(candidate.square);
        let replies = position.legal_moves();
        let logits = &mut [0.0; Square::COUNT][..replies.len()];
        let opinion = self.evaluator.evaluate(&position, &replies, logits);
        let costs = Costs::guess(rulebook, &candidate.next, opinion, top_merit - candidate.merit);
        table.set_estimate(candidate.address, costs.pack(), 0);
        OpenCosts { costs, is_guess: true }
    }

    /// The place of the move that looks cheapest to prove good, and the cost of the next best.
    fn cheapest(&self, open: &[(&Move, OpenCosts)]) -> (usize, f32) {
        let (mut best, mut least, mut runner_up) = (0, f32::INFINITY, f32::INFINITY);
        for (place, (candidate, estimate)) in open.iter().enumerate() {
            let others = f32::from(self.shared.busy.at(candidate.address));
            let cost = estimate.costs.failure * (1.0 + BUSY_PENALTY * others);
            runner_up = runner_up.min(cost.max(least));
            if cost < least {
                (best, least) = (place, cost);
            }
        }
        (best, runner_up)
    }

    fn must_return(&mut self) -> bool {
        let unpolled = self.diver.nodes - self.polled_nodes;
        if unpolled >= POLLING_INTERVAL && !self.is_stopped {
            self.polled_nodes = self.diver.nodes;
            self.is_stopped = !(self.keep_going)(unpolled);
        }
        self.is_stopped || self.diver.nodes >= self.end_of_round
    }
}

const PLACES: usize = 1 << 14;

/// How many threads are at work in each state, so that each can prefer another.
/// States may share a count, which only misleads a choice.
pub struct BusyCounts(Vec<AtomicU16>);

impl BusyCounts {
    pub fn new() -> Self {
        Self((0..PLACES).map(|_| AtomicU16::new(0)).collect())
    }

    pub fn at(&self, address: Address) -> u16 {
        self.place(address).load(Relaxed)
    }

    /// Counts this thread in at `address`, for as long as the `work` takes.
    pub fn join<T>(&self, address: Address, work: impl FnOnce() -> T) -> T {
        self.place(address).fetch_add(1, Relaxed);
        let result = work();
        self.place(address).fetch_sub(1, Relaxed);
        result
    }

    fn place(&self, address: Address) -> &AtomicU16 {
        &self.0[address.check as usize % PLACES]
    }
}
