//! Looks for puzzles in a game, from its end back to where the solver gives up.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use super::Puzzle;
use crate::engine::search::{Limits, Score};
use crate::engine::{Engine, EvaluatorKind, Options, SolverUse};
use crate::game::{Canonical, CanonicalKey, Game, Position, Rules, Square};
use crate::solver::{Solver, Verdict};

/// Where the search that rates a puzzle gives up.
const MOST_NODES: u64 = 1 << 16;
/// A choice is settled when it lasts to this many nodes, and to this many times as many as it took.
const SETTLED_NODES: u64 = 4096;
const SETTLED_FACTOR: u64 = 8;

/// The most work for one position.
#[derive(Clone, Copy)]
pub struct PositionBudget {
    pub nodes: u64,
    pub time: Duration,
}

pub struct Finder {
    solver: Solver,
    /// Rates puzzles by random games: a network would know most answers at sight, however deep.
    engine: Engine,
    budget: PositionBudget,
    /// The positions that have been examined, and whether each was within the budget.
    seen: HashMap<(Rules, CanonicalKey), bool>,
}

impl Finder {
    pub fn new(solver: Solver, budget: PositionBudget) -> io::Result<Self> {
        let evaluator = EvaluatorKind::Playouts;
        let engine = Engine::new(Options {
            evaluator,
            solver: SolverUse::Off,
            hash_mib: 16,
            ..Options::default()
        })?;
        Ok(Self { solver, engine, budget, seen: HashMap::new() })
    }

    /// The puzzles of a game, in the order of play, but for those of earlier games and their mirror
    /// images. Fails if the solver's store turns out to be wrong.
    pub fn search(
        &mut self,
        game: &Game,
        is_stopped: &dyn Fn() -> bool,
    ) -> anyhow::Result<Vec<Puzzle>> {
        let mut puzzles = Vec::new();
        for game in game.stages().rev().filter(|it| it.position().legal_moves().len() > 1) {
            let position = game.position();
            let key = (position.rules(), Canonical::of(position).key);
            match self.seen.get(&key) {
                Some(true) => continue,
                Some(false) => break,
                None => {}
            }
            let (PositionBudget { nodes, time }, start) = (self.budget, Instant::now());
            let last_node = self.solver.nodes().saturating_add(nodes);
            let mut keep_going = |now| now < last_node && start.elapsed() < time && !is_stopped();
            let mut solver =
                BoundedSolver { solver: &mut self.solver, keep_going: &mut keep_going };
            let found = solver.examine(position);
            self.seen.insert(key, found.is_ok());
            let Ok(found) = found else { break };
            if let Some(puzzle) = found {
                let nodes = self.nodes_to_find(position, puzzle.line[0]);
                puzzles.push(Puzzle { game, nodes, ..puzzle });
            }
        }
        self.solver.check_store()?;
        puzzles.reverse();
        Ok(puzzles)
    }

    /// The power of two from which on the search prefers `answer`, or twice the most if it never
    /// does.
    fn nodes_to_find(&mut self, position: &Position, answer: Square) -> u64 {
        self.engine.new_game();
        let (mut searched, mut needed) = (0, 1);
        while searched < (needed * SETTLED_FACTOR).clamp(SETTLED_NODES, MOST_NODES) {
            let more = searched.max(1);
            let report = self.engine.search(*position, Limits::default().nodes(more));
            searched += more;
            if report.best_move() != Some(answer) {
                needed = 2 * searched;
            } else if matches!(report.lines[0].score, Score::Win(_)) || report.nodes < more {
                break;
            }
        }
        needed
    }
}

struct GaveUp;

/// The solver, with the limits for one position.
struct BoundedSolver<'a> {
    solver: &'a mut Solver,
    keep_going: &'a mut dyn FnMut(u64) -> bool,
}

impl BoundedSolver<'_> {
    /// The position as a puzzle that has yet to get its moves and its rating, if it is one.
    fn examine(&mut self, position: &Position) -> Result<Option<Puzzle>, GaveUp> {
        for result in [Verdict::Win, Verdict::Draw] {
            let answer = self.solver.ask(position, result, self.keep_going).ok_or(GaveUp)?;
            if let Some(square) = answer.square() {
                let is_puzzle = self.is_only_move(position, square, result)?;
                return is_puzzle.then(|| self.play_out(position, square, result)).transpose();
            }
        }
        Ok(None)
    }

    fn is_only_move(
        &mut self,
        position: &Position,
        square: Square,
        result: Verdict,
    ) -> Result<bool, GaveUp> {
        for &other in position.legal_moves().iter().filter(|&&other| other != square) {
            let next = position.after(other);
            if self.solver.concedes(&next, result, self.keep_going).ok_or(GaveUp)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn play_out(
        &mut self,
        start: &Position,
        first: Square,
        result: Verdict,
    ) -> Result<Puzzle, GaveUp> {
        let (mut position, mut line) = (start.after(first), vec![first]);
        let (mut length, mut is_unique) = (1, true);
        while !position.is_over() {
            let is_solvers_turn = position.side_to_move() == start.side_to_move();
            let movers = if is_solvers_turn { result } else { !result };
            let square = self.solver.best_play(&position, movers, self.keep_going).ok_or(GaveUp)?;
            line.push(square);
            if is_solvers_turn && is_unique && position.legal_moves().len() > 1 {
                is_unique = self.is_only_move(&position, square, result)?;
                length = if is_unique { line.len() } else { length };
            }
            position.play(square);
        }
        let ending = line.split_off(length);
        Ok(Puzzle { game: Game::new(*start), result, line, ending, nodes: 0 })
    }
}
