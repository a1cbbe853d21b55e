//! Short proofs. A late position that the tree keeps coming back to is often cheaper to solve than to
//! judge, so it gets a *dive*: a few nodes of the endgame's plain search.
//!
//! What an unfinished dive has settled stays in the table, where the next one finds it.

use super::Proof;
use crate::engine::endgame::{Answer, Goal};
use crate::engine::numbers::{as_float, rough_log2};
use crate::engine::search::tree::Node;
use crate::engine::search::{Evaluator, Limits, Root, SolverUse};
use crate::game::{Bounds, Position, Verdict};

/// Even a young search reaches as far as one of so many iterations does.
const HEAD_START: u64 = 1024;
/// About a millisecond, for the cheap parts of a proof, which the table is the first to forget.
const RECALL_NODES: u64 = 5000;

/// When one thread dives, and what it makes of the answers.
pub struct Dives<'a> {
    root: &'a Root<'a>,
    seeks_proof: bool,
    /// The most cells to play at which a position gets a dive, before its visits and its doubt count.
    cells: f32,
}

impl<'a> Dives<'a> {
    /// `None` if the limits or the constants allow none.
    pub fn new(root: &'a Root, limits: &Limits) -> Option<Self> {
        let (seeks_proof, cells) = (limits.seeks_proof(), root.tuning.dive_cells);
        (limits.solver != SolverUse::Off && root.tuning.dive_share > 0.0).then_some(Self {
            root,
            seeks_proof,
            cells,
        })
    }

    /// Gives the root its dive before a round of `iterations`, which follow some `earlier` ones.
    pub fn begin_round(
        &mut self,
        evaluator: &mut (impl Evaluator + ?Sized),
        earlier: u64,
        iterations: u64,
    ) {
        let Root { position, moves, tuning, .. } = self.root;
        let reach = tuning.analysis_reach + (earlier + HEAD_START).ilog2() as f32;
        if self.seeks_proof && position.playable_cells() as f32 <= reach {
            self.cells = tuning.dive_cells + tuning.analysis_cells;
        }
        if self.is_due(position, self.root.visits(), 1.0) {
            let value = self.root.best(moves).map_or(0.0, Node::value);
            self.narrow(evaluator, position, moves, value, iterations);
        }
    }

    /// Whether a dive is likely to pay in a position with so many `visits`, and this `doubt`.
    #[inline]
    pub fn is_due(&self, position: &Position, visits: u64, doubt: f32) -> bool {
        let (tuning, visits) = (&self.root.tuning, as_float(visits));
        visits >= tuning.dive_visits
            && position.playable_cells() as f32
                <= self.cells
                    + tuning.dive_cells_by_visits * rough_log2(visits)
                    + tuning.dive_cells_by_doubt * doubt
    }

    /// Adds to the proofs of a position's `moves` what a dive shows, with the nodes that so many
    /// `iterations` earn. `value` is the search's opinion for the side to move.
    #[inline(never)]
    pub fn narrow(
        &self,
        evaluator: &mut (impl Evaluator + ?Sized),
        position: &Position,
        moves: &[Node],
        value: f32,
        iterations: u64,
    ) {
        let nodes = &mut ((self.root.tuning.dive_share * as_float(iterations)) as u64);
        for goal in Goal::in_order_for(value) {
            ask(evaluator, position, moves, goal, nodes);
        }
    }

    /// Proves again what an earlier search has, so that even one with no time keeps a result.
    pub fn recall(&self, evaluator: &mut (impl Evaluator + ?Sized)) {
        for goal in [Goal::Win, Goal::Draw] {
            ask(evaluator, &self.root.position, self.root.moves, goal, &mut { RECALL_NODES });
        }
    }
}

/// Dives for one goal, unless the proofs of `moves` answer that already. A yes is about its own move,
/// which the caller may have left out, and a no is about them all.
fn ask(
    evaluator: &mut (impl Evaluator + ?Sized),
    position: &Position,
    moves: &[Node],
    goal: Goal,
    nodes: &mut u64,
) {
    let known = !Proof::from_replies(moves.iter().map(Node::proof)).bounds();
    if *nodes == 0 || known.reaches(goal.verdict()).is_some() {
        return;
    }
    let Some(answer) = evaluator.dive(position, goal, nodes) else { return };
    let bounds = match (answer, goal) {
        (Answer::Yes(_), _) => Bounds { lower: goal.verdict(), upper: Verdict::Win },
        (Answer::No, Goal::Win) => Bounds { lower: Verdict::Loss, upper: Verdict::Draw },
        (Answer::No, Goal::Draw) => Bounds::exactly(Verdict::Loss),
    };
    for node in moves.iter().filter(|node| answer.square().is_none_or(|it| it == node.square())) {
        node.bound(bounds, position);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::endgame::tests::{endings, reaches};
    use crate::engine::search::tests::{nodes, search_with};
    use crate::engine::search::{Tree, Tuning};
    use crate::game::Rules;

    #[test]
    fn every_bound_is_that_of_a_plain_minimax() {
        let mut tree = Tree::with_mebibytes(1);
        for (rules, threads) in Rules::ALL.into_iter().zip([1, 2, 1, 3]) {
            for (position, count) in
                endings(rules, 100, 12).zip([4, 30, 1 << 20].into_iter().cycle())
            {
                let limits = Limits { lines: threads, ..nodes(count) };
                for line in
                    search_with(Tuning::NETWORK, threads, &mut tree, &position, &limits).lines
                {
                    let next = position.after(line.moves[0]);
                    let Bounds { lower, upper } = line.bounds;
                    assert!(
                        lower == Verdict::Loss || !reaches(&next, 2 - lower as i8),
                        "{rules} {}",
                        position.fen()
                    );
                    assert!(
                        upper == Verdict::Win || reaches(&next, 1 - upper as i8),
                        "{rules} {}",
                        position.fen()
                    );
                }
            }
        }
    }

    #[test]
    fn they_prove_endings_in_far_fewer_iterations() {
        let iterations = |dive_share| -> u64 {
            let (mut tree, tuning) =
                (Tree::with_mebibytes(8), Tuning { dive_share, ..Tuning::NETWORK });
            let search =
                |position| search_with(tuning, 1, &mut tree, &position, &nodes(1 << 20)).nodes;
            endings(Rules::Standard, 20, 20).map(search).sum()
        };
        assert!(10 * iterations(Tuning::NETWORK.dive_share) < iterations(0.0));
    }
}
