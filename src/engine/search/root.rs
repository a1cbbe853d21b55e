//! The choice among the root's moves: which to search, and which to play.

use super::formulas::{select, Exploration};
use super::proof::Proof;
use super::tree::{total_visits, Node, View};
use super::tuning::Tuning;
use crate::engine::numbers::{as_float, rough_log2};
use crate::game::{Bounds, Position, Verdict};

/// Keeps the logarithm of any count of visits below 1.
const TIE_BREAK: f32 = 1.0 / 64.0;

/// The searched position, and the moves to choose among.
pub struct Root<'t> {
    pub position: Position,
    pub moves: &'t [Node],
    /// How many of the best moves must have trustworthy values.
    pub lines: usize,
    pub tuning: Tuning,
}

impl<'t> Root<'t> {
    /// The move to search next, or none when all lines are proven.
    pub fn select(&self) -> Option<&'t Node> {
        let (visits, alpha) = (self.visits(), self.alpha());
        let exploration =
            Exploration::after(visits + 1, &self.tuning).times(self.tuning.root_exploration);
        self.neglected_line(visits, alpha).or_else(|| select(self.moves, exploration, alpha))
    }

    /// The moves from best to worst.
    pub fn ranked(&self) -> Vec<&'t Node> {
        // The merits are read once, as other threads may change them during the sort.
        let mut merits: Vec<_> = self.moves.iter().map(|node| (self.merit(node), node)).collect();
        merits.sort_by(|a, b| b.0.total_cmp(&a.0));
        merits.into_iter().map(|(_, node)| node).collect()
    }

    /// The move to play among `moves`, which are the root's or those of a later position. Of
    /// equals it is the first legal one, as in `ranked`.
    pub fn best<'n>(&self, moves: &'n [Node]) -> Option<&'n Node> {
        let by_square = |a: &Node, b: &Node| a.square().index().cmp(&b.square().index());
        moves.iter().min_by(|a, b| self.merit(b).total_cmp(&self.merit(a)).then(by_square(a, b)))
    }

    /// `first`, and the best replies after it for as long as they have been searched.
    pub fn principal_variation<'n>(
        &'n self,
        first: &'n Node,
        view: &'n View,
    ) -> impl Iterator<Item = &'n Node> {
        std::iter::successors(Some(first), |node| {
            self.best(view.peek(node)?)
                .filter(|reply| reply.visits() > 0 || reply.proof().is_exact())
        })
    }

    pub fn visits(&self) -> u64 {
        total_visits(self.moves)
    }

    /// The proof of the opponent's last move, which is the root's seen from the other side.
    pub fn opponents_proof(&self) -> Proof {
        Proof::from_replies(self.moves.iter().map(Node::proof))
    }

    /// What is proven of the best of the moves.
    pub fn bounds(&self) -> Bounds {
        !self.opponents_proof().bounds()
    }

    /// Whether no more search can change the move to play.
    pub fn is_settled(&self) -> bool {
        // With one line, `select` notices a proof by itself.
        self.moves.len() == 1 || self.lines > 1 && self.opponents_proof().is_exact()
    }

    /// The result that every line is sure of. A move matters only while it can beat that.
    pub fn alpha(&self) -> Verdict {
        let count = |bound| self.moves.iter().filter(|node| node.proof().lower() >= bound).count();
        [Verdict::Win, Verdict::Draw]
            .into_iter()
            .find(|&bound| count(bound) >= self.lines)
            .unwrap_or(Verdict::Loss)
    }

    /// PUCT starves all but the best move, so half of the visits are shared evenly by the lines.
    fn neglected_line(&self, visits: u64, alpha: Verdict) -> Option<&'t Node> {
        if self.lines == 1 {
            return None;
        }
        self.ranked().into_iter().take(self.lines).find(|node| {
            node.proof().can_beat(alpha) && node.visits() * 2 * self.lines as u64 <= visits
        })
    }

    /// Short wins come first and short losses last. Between them stands what a move can be trusted
    /// to be worth, which is less than its value while it has few visits.
    fn merit(&self, node: &Node) -> f32 {
        let proof = node.proof();
        let margin = self.tuning.caution / (as_float(node.visits()) + node.prior()).sqrt().max(0.1);
        let trusted = proof.clamp(node.value()) - margin;
        // Among equal proofs, the move that the search liked best is the hardest to answer.
        let favour = TIE_BREAK * rough_log2(as_float(node.visits() + 1));
        match (proof.lower(), proof.plies()) {
            (Verdict::Win, Some(plies)) => 200.0 - f32::from(plies) + favour,
            (_, Some(plies)) => f32::from(plies) - 200.0 + favour,
            _ if proof == Proof::DRAW => favour * f32::EPSILON,
            // A draw with winning chances beats a dead one.
            (Verdict::Draw, _) => trusted.max(f32::EPSILON),
            _ => trusted,
        }
    }
}
