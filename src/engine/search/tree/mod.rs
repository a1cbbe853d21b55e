//! The tree that lasts from move to move.

mod node;
mod pool;
mod transpositions;
mod zeroed;

use super::evaluator::Evaluator;
use super::leaf::Leaf;
use super::proof::Proof;
use crate::game::{Position, Square};
pub use node::{total_visits, Node};
pub use pool::{Full, Lease, Pool, View};
pub use transpositions::{is_shared, shared_key, Key};

/// What earlier searches have found, in memory of a fixed size.
pub struct Tree {
    pub(super) pool: Pool,
    /// The position whose legal moves fill the pool's root slots.
    root: Option<Position>,
}

impl Tree {
    /// An empty tree of at least 1 MiB, or `None` if the system refuses the memory.
    pub fn new(mebibytes: usize) -> Option<Self> {
        Some(Self { pool: Pool::new(mebibytes.checked_mul(1 << 20)?)?, root: None })
    }

    /// For sizes so small that any system grants them.
    pub fn with_mebibytes(mebibytes: usize) -> Self {
        Self::new(mebibytes).expect("the memory for a small tree")
    }

    /// Takes now the page faults that would slow a search, for as long as there `is_time`.
    pub fn touch(&self, is_time: impl Fn() -> bool) {
        self.pool.touch(is_time);
    }

    /// Forgets everything, in no time.
    pub fn clear(&mut self) {
        self.root = None;
    }

    /// Whether something is proven of the root, and `position` is no earlier in the game.
    pub(super) fn has_proof_before(&self, position: &Position) -> bool {
        self.root.is_some_and(|root| {
            let moves = &self.pool.root_slots()[..root.legal_moves().len()];
            root.ply() <= position.ply()
                && Proof::from_replies(moves.iter().map(Node::proof)) != Proof::OPEN
        })
    }

    /// Makes `position` the root, keeping its subtree if it has one. Those of its moves that are
    /// `allowed` come first in the root slots, and their number is returned.
    pub(super) fn move_root(
        &mut self,
        position: &Position,
        allowed: impl Fn(Square) -> bool,
        evaluator: &mut (impl Evaluator + ?Sized),
    ) -> usize {
        let squares = position.legal_moves();
        let mut moves: Vec<Node> = squares.iter().map(|_| Node::default()).collect();
        if !self.copy_known_moves(position, &moves) {
            self.pool.clear();
            if !moves.is_empty() {
                Leaf::write_moves_of(position, &moves, evaluator);
            }
        }
        self.root = Some(*position);

        // Unlike replies, the root's moves keep the order of the legal moves, which settles ties.
        moves.sort_by_key(|node| node.square().index());
        let (first, rest): (Vec<_>, Vec<_>) = moves.iter().partition(|node| allowed(node.square()));
        for (slot, node) in self.pool.root_slots().iter().zip(first.iter().chain(&rest)) {
            slot.copy_from(node);
            // Even a search with no time takes a win in one, and avoids allowing one.
            let proof = Proof::immediate(&position.after(node.square()));
            if proof.is_exact() {
                slot.set_proof(proof);
            }
        }
        first.len()
    }

    fn copy_known_moves(&self, position: &Position, moves: &[Node]) -> bool {
        let view = self.pool.view();
        let Some(root) = &self.root else { return false };
        let root_moves = &self.pool.root_slots()[..root.legal_moves().len()];
        let Some(known) = find(&view, root, root_moves, position) else { return false };
        view.copy(known, moves);
        true
    }
}

/// The moves of `target`, if the tree leads to it from `position`, whose moves are `moves`.
fn find<'a>(
    view: &View<'a>,
    position: &Position,
    moves: &'a [Node],
    target: &Position,
) -> Option<&'a [Node]> {
    if position.ply() >= target.ply() {
        return (position == target).then_some(moves);
    }
    moves
        .iter()
        .filter(|node| target.stone_at(node.square()) == Some(position.side_to_move()))
        .find_map(|node| find(view, &position.after(node.square()), view.peek(node)?, target))
}
