//! The solver: it turns the prover's yes-or-no answers into results with their lines, strategies
//! that the rules alone can check, and puzzles.

#[cfg(feature = "cli")]
mod audit;
#[cfg(feature = "cli")]
mod parts;
#[cfg(feature = "cli")]
pub mod puzzles;
mod query;
mod solution;
#[cfg(feature = "cli")]
mod strategy;
#[cfg(feature = "cli")]
pub mod suite;
#[cfg(test)]
mod tests;

use std::io;

use crate::engine::endgame::{Answer, Goal};
use crate::engine::prover::{Advisor, Prover};
use crate::engine::search::{Instant, Score};
use crate::engine::Options;
pub use crate::game::{Bounds, Verdict};
use crate::game::{Position, Square};
#[cfg(feature = "cli")]
pub use audit::{Auditor, Finding};
#[cfg(feature = "cli")]
pub use parts::{split, Arrangement, Guide, MergedParts, Part, Question, MOST_PLIES};
pub use query::Query;
pub use solution::Solution;
use solution::Step;
#[cfg(feature = "cli")]
pub use strategy::{write_proof, ProofReader, PROOF_SIGNATURE};

/// About a millisecond's search.
const QUICK_NODES: u64 = 1000;

/// Is shown the solver's count of nodes now and then. If it says no, the call that was given it
/// returns `None`.
type KeepGoing<'a> = &'a mut dyn FnMut(u64) -> bool;

/// Finds the result of perfect play. It keeps what it has proven, so positions that are related
/// are quicker to solve one after another.
///
/// ```
/// use ninefold::{Options, Position, Query, Rules, Solver, Verdict};
///
/// let fen = "xxooooxx1/xxo1o3x/o1xxx1oxx/o1oo2x2/o1ox1ox2/o2x1xx2/o1o1xxox1/xxoxo3o/xoo1oxoox o 27 i7";
/// let position = Position::from_fen(Rules::Standard, fen)?;
/// let mut solver = Solver::new(Options::default().with("Hash", 16)?)?;
/// let solution = solver.solve(Query::new(position).all_moves());
/// assert_eq!(solution.result(), Some(Verdict::Draw));
/// assert_eq!(solution.best_move(), Some("i3".parse()?));
/// for (square, bounds) in solution.moves() {
///     println!("{square}: {bounds}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pub(crate) hash_mib: usize,
    pub(crate) prover: Prover,
    advisor: Advisor,
}

impl Solver {
    /// Takes `Hash`, `Threads`, `StoreFile` and the network from the options. The rules are always
    /// those of the position.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    #[allow(clippy::needless_pass_by_value, reason = "an engine takes its options so too")]
    pub fn new(options: Options) -> io::Result<Self> {
        let (hash_mib, prover) = (options.hash_mib, Prover::with_options(&options)?);
        Ok(Self { hash_mib, prover, advisor: Advisor::new(&options)? })
    }

    /// Solves a [`Position`] or a [`Query`], on this thread.
    pub fn solve(&mut self, query: impl Into<Query>) -> Solution {
        let mut solution = Solution::new(query);
        self.work_on(&mut solution, |_| true);
        solution
    }

    /// Works until the solution is complete, its query's limits are met, or `watch` returns false.
    /// Another call carries on from there. `watch` sees the progress every millisecond or so.
    pub fn work_on(&mut self, solution: &mut Solution, mut watch: impl FnMut(&Solution) -> bool) {
        let (start, nodes_at_start) = (Instant::now(), self.nodes());
        let (earlier_nodes, earlier_time) = (solution.nodes, solution.time);
        let account = |solution: &mut Solution, nodes: u64| {
            solution.nodes = earlier_nodes + nodes - nodes_at_start;
            solution.time = earlier_time + start.elapsed();
        };
        let mut keep_going = |solution: &mut Solution, nodes| {
            account(solution, nodes);
            solution.query.allows(solution.nodes, solution.time) && watch(solution)
        };
        let looks_lost = self.advisor.looks_lost(solution.position());
        while let Some(step) = solution.next_step(looks_lost) {
            if !keep_going(solution, self.nodes())
                || self.take(&step, solution, &mut keep_going).is_none()
            {
                break;
            }
        }
        account(solution, self.nodes());
    }

    /// Forgets what has been proven. With one thread, the same queries then repeat exactly.
    pub fn clear(&mut self) {
        self.prover.clear();
    }

    fn take(
        &mut self,
        step: &Step,
        solution: &mut Solution,
        keep_going: &mut dyn FnMut(&mut Solution, u64) -> bool,
    ) -> Option<()> {
        let position = *solution.position();
        match *step {
            Step::Position(goal) => {
                let answer = self.ask(&position, goal, &mut |it| keep_going(solution, it))?;
                solution.learn(goal, answer.square());
                if solution.result() == Some(Verdict::Loss) {
                    solution.witness = Some(self.advisor.favourite(&position, QUICK_NODES).0);
                }
            }
            Step::Line(end, result) => {
                let square = self.best_play(&end, result, &mut |it| keep_going(solution, it))?;
                solution.line.push(square);
            }
            Step::Move(index, goal) => {
                let next = position.after(solution.moves[index].0);
                let is_reached = self.concedes(&next, goal, &mut |it| keep_going(solution, it))?;
                solution.moves[index].1.learn(goal, is_reached);
            }
        }
        Some(())
    }

    /// Fails if its work has shown its store to be wrong. What it has found must not be shown then.
    pub(crate) fn check_store(&self) -> anyhow::Result<()> {
        self.prover.store.as_ref().map_or(Ok(()), |store| store.check_undisputed())
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.prover.nodes()
    }

    /// Whether the side to move can force a win or a draw, in a game that is not over.
    pub(crate) fn ask(
        &mut self,
        position: &Position,
        goal: Verdict,
        keep_going: KeepGoing,
    ) -> Option<Answer> {
        let goal = if goal == Verdict::Win { Goal::Win } else { Goal::Draw };
        self.prover.ask(position, goal, keep_going)
    }

    /// Whether the side that has just moved can force a win or a draw. The game may be over.
    pub(crate) fn concedes(
        &mut self,
        position: &Position,
        goal: Verdict,
        keep_going: KeepGoing,
    ) -> Option<bool> {
        match Verdict::of_finished(position) {
            Some(result) => Some(!result >= goal),
            None => Some(!self.ask(position, !goal.missed(), keep_going)?.is_yes()),
        }
    }

    /// A move that keeps a position's proven `result`. The prover knows no distances, so it is the
    /// engine that makes the winner hurry and the loser resist.
    pub(crate) fn best_play(
        &mut self,
        position: &Position,
        result: Verdict,
        keep_going: KeepGoing,
    ) -> Option<Square> {
        if result != Verdict::Draw {
            let (square, score) = self.advisor.favourite(position, QUICK_NODES);
            let sees_win = matches!(score, Score::Win(_));
            if result == Verdict::Loss
                || sees_win && self.concedes(&position.after(square), result, keep_going)?
            {
                return Some(square);
            }
        }
        self.keeping_move(position, result, keep_going)
    }

    /// The prover's move for a win or a draw that it has proven.
    fn keeping_move(
        &mut self,
        position: &Position,
        goal: Verdict,
        keep_going: KeepGoing,
    ) -> Option<Square> {
        let square = self.ask(position, goal, keep_going)?.square();
        if square.is_none() {
            // A store is the one thing that the solver takes on trust.
            self.prover.store.as_ref().expect("a move keeps a proven result").dispute(position);
        }
        square
    }
}
