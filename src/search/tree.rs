//! The tree that lasts from move to move.

use std::ops::Deref;

use super::arena::{Arena, View};
use super::evaluator::Evaluator;
use super::formulas::Judgement;
use super::node::Node;
use super::proof::Proof;
use crate::game::{Position, Square};

/// What earlier searches have found, in memory of a fixed size.
pub struct Tree {
    pub(super) arena: Arena,
    /// The position whose legal moves fill the arena's root slots.
    root: Option<Position>,
}

impl Tree {
    /// An empty tree that lives in `memory`, whatever that holds now.
    ///
    /// # Panics
    ///
    /// If the memory is under a quarter of a MiB.
    pub fn new(memory: impl Deref<Target = [Node]> + Send + Sync + 'static) -> Self {
        Self { arena: Arena::new(Box::new(memory)), root: None }
    }

    /// An empty tree on the heap.
    pub fn with_mebibytes(mebibytes: usize) -> Self {
        let count = (mebibytes << 20) / size_of::<Node>();
        Self::new(std::iter::repeat_with(Node::default).take(count).collect::<Vec<_>>())
    }

    /// Forgets everything, in no time.
    pub fn clear(&mut self) {
        self.root = None;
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
        let moves: Vec<Node> = squares.iter().map(|_| Node::default()).collect();
        if !self.copy_known_moves(position, &moves) {
            self.arena.clear();
            if !moves.is_empty() {
                let tuning = &evaluator.tuning();
                Judgement::new()
                    .of(position, &squares, evaluator, tuning)
                    .reset_nodes(&squares, &moves, tuning);
            }
        }
        self.root = Some(*position);

        let (first, rest): (Vec<_>, Vec<_>) = moves.iter().partition(|node| allowed(node.square()));
        for (slot, node) in self.arena.root_slots().iter().zip(first.iter().chain(&rest)) {
            slot.copy_from(node);
            // Even a search with no time takes a win in one, and avoids allowing one.
            let proof = Proof::at_a_glance(&position.after(node.square()));
            if proof.is_exact() {
                slot.set_proof(proof);
            }
        }
        first.len()
    }

    fn copy_known_moves(&self, position: &Position, moves: &[Node]) -> bool {
        let view = self.arena.view();
        let known = self.root.and_then(|root| {
            find(&view, &root, &self.arena.root_slots()[..root.legal_moves().len()], position)
        });
        known.map(|known| view.copy(known, moves)).is_some()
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
