//! Playing on after a proof. A proof makes all drawing moves equal, and all losing ones, but a real
//! opponent is likelier to go wrong after some than after others.
//!
//! So a short search plays the opponent after each of them, and dives show which of its replies
//! would give the result away.

use super::tree::Node;
use super::{Evaluator, Instant, Limits, Search, Signals, SolverUse, Tree};
use crate::engine::endgame::Goal;
use crate::engine::numbers::as_float;
use crate::game::{Bounds, Position, Square, Verdict};

/// The nodes of a dive between two looks at the clock, and the most of those for one question.
const SLICE: u64 = 2000;
const MOST_SLICES: usize = 25;
/// So many nodes of a dive take about as long as an iteration.
const NODES_PER_ITERATION: u64 = 3;
/// A reply that the opponent plays more seldom than this is not worth a dive.
const LEAST_CHANCE: f32 = 0.02;

/// If the root is proven drawn or lost, the move that keeps that result and sets the best traps, as
/// far as the search's limits allow. The better ranked move keeps a tie.
pub fn best(search: &Search, evaluator: &mut (impl Evaluator + ?Sized)) -> Option<Square> {
    let root = &search.root;
    let result = root.bounds().result()?;
    if result == Verdict::Win || root.tuning.trap_nodes < 1.0 || search.dives().is_none() {
        return None;
    }
    let mut setter = TrapSetter { search, evaluator, result, tree: Tree::new(1)?, work: 0 };
    let mut best = (None, f32::MIN);
    for node in root.ranked() {
        let next = root.position.after(node.square());
        let is_decided = next.is_over() || next.winning_move().is_some();
        if !is_decided && setter.may_go_on() && setter.keeps_result(node, &next) {
            let gain = setter.expected_gain(&next);
            if gain > best.1 {
                best = (Some(node.square()), gain);
            }
        }
    }
    best.0
}

struct TrapSetter<'a, E: ?Sized> {
    search: &'a Search<'a>,
    evaluator: &'a mut E,
    /// Of the root.
    result: Verdict,
    /// The opponent's, who knows nothing of our proofs.
    tree: Tree,
    /// In iterations.
    work: u64,
}

impl<E: Evaluator + ?Sized> TrapSetter<'_, E> {
    /// Whether a move of the root, which leads to `next`, is proven to be as good as the best.
    fn keeps_result(&mut self, node: &Node, next: &Position) -> bool {
        if node.proof().bounds().reaches(self.result).is_none() {
            if let Some(is_lost) = self.can_force(next, Goal::Win) {
                let result = if is_lost { Verdict::Loss } else { Verdict::Draw };
                node.bound(Bounds::exactly(result), &self.search.root.position);
            }
        }
        node.proof().lower() == self.result
    }

    /// What the opponent's reply in `position` is likely to give away, where 1 is half a point.
    fn expected_gain(&mut self, position: &Position) -> f32 {
        let tuning = &self.search.root.tuning;
        let limits = Limits { solver: SolverUse::Off, ..Limits::default() }
            .nodes(tuning.trap_nodes as u64)
            .movetime(self.search.time_left());
        let (signals, evaluator) = (Signals::default(), &mut *self.evaluator);
        let theirs =
            Search::new(&mut self.tree, position, &limits, &signals, Instant::now(), evaluator);
        theirs.lead(evaluator, |_| {});
        let report = theirs.report();
        self.work += report.nodes;
        // A search that has seen to the end makes no mistake.
        if report.bounds.result().is_some() {
            return 0.0;
        }

        // It favours its best reply more than the visits say, which include exploration.
        let weight = |visits| as_float(visits * visits);
        let total = report.lines.iter().map(|line| weight(line.visits)).sum::<f32>().max(1.0);
        let (goal, now) =
            if self.result == Verdict::Draw { (Goal::Win, 0.0) } else { (Goal::Draw, -1.0) };
        let mut gain = 0.0;
        for line in &report.lines {
            let chance = weight(line.visits) / total;
            if chance >= LEAST_CHANCE {
                let is_error = self.can_force(&position.after(line.moves[0]), goal) == Some(true);
                let outlook = tuning.trap_outlook * (-line.score.expected() - now).min(1.0);
                gain += chance * if is_error { 1.0 } else { outlook };
            }
        }
        gain
    }

    fn can_force(&mut self, position: &Position, goal: Goal) -> Option<bool> {
        for _ in 0..MOST_SLICES {
            if !self.may_go_on() {
                break;
            }
            let mut nodes = SLICE;
            let answer = self.evaluator.can_force(position, goal, &mut nodes);
            self.work += (SLICE - nodes) / NODES_PER_ITERATION;
            if answer.is_some() {
                return answer;
            }
        }
        None
    }

    fn may_go_on(&self) -> bool {
        self.work < self.search.nodes_left() && !self.search.must_stop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::endgame::tests::{endings, reaches};
    use crate::engine::endgame::ProofTable;
    use crate::engine::search::tests::{nodes, Material};
    use crate::engine::search::{Tuned, Tuning};
    use crate::engine::Diving;
    use crate::game::Rules;

    const TUNING: Tuning = Tuning { trap_nodes: 20.0, trap_outlook: 0.0, ..Tuning::NETWORK };

    fn search(position: &Position, limits: &Limits) -> [Square; 2] {
        let (mut tree, signals) = (Tree::with_mebibytes(1), Signals::default());
        let table = ProofTable::new(1 << 16).unwrap().into();
        let evaluator = &mut Diving {
            evaluator: Tuned(Material, TUNING),
            table,
            level: crate::engine::endgame::VectorLevel::new(),
        };
        let search = Search::new(&mut tree, position, limits, &signals, Instant::now(), evaluator);
        search.lead(evaluator, |_| {});
        [search.report(), search.report_to_play(evaluator)].map(|it| it.best_move().unwrap())
    }

    #[test]
    fn a_trap_keeps_the_result_and_catches_a_short_search_more_often() {
        let mut catches = [0; 2];
        for position in Rules::ALL.into_iter().flat_map(|rules| endings(rules, 150, 12)) {
            let result = |at: &Position| [0, 1].iter().filter(|&&it| reaches(at, it)).count();
            let before = result(&position);
            for (square, catches) in
                search(&position, &nodes(1 << 20)).into_iter().zip(&mut catches)
            {
                let next = position.after(square);
                assert_eq!(2 - result(&next), before, "{}", position.fen());
                if !next.is_over() {
                    let limits = Limits { solver: SolverUse::Off, ..nodes(20) };
                    let [reply, _] = search(&next, &limits);
                    *catches += usize::from(result(&next.after(reply)) > before);
                }
            }
        }
        assert!(catches[1] > catches[0] * 5 / 4, "{catches:?}");
    }
}
