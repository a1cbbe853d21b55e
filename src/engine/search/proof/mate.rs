//! Wins within a given number of plies.
//!
//! The tree proves the first win that it meets. A small depth-first search then looks for quicker
//! ones and writes them into the tree, where the following moves find them.

use super::Proof;
use crate::engine::search::root::Root;
use crate::engine::search::tree::{Lease, Node, View};
use crate::game::{Outcome, Player, Position, Verdict};

/// The positions between two looks at `must_stop`.
const POLLING_INTERVAL: u64 = 1024;

/// Whether the side to move wins within `plies`, which the tree then proves too. `None` if that
/// takes more than `budget` positions, or `must_stop` says so.
pub fn seek(
    view: &View,
    root: &Root,
    plies: u8,
    budget: u64,
    must_stop: &dyn Fn() -> bool,
) -> Option<bool> {
    let winner = root.position.side_to_move();
    let mut search = MateSearch { view, lease: Lease::default(), winner, budget, must_stop };
    for node in
        root.ranked().into_iter().filter(|node| plies > 0 && node.proof().upper() == Verdict::Win)
    {
        if search.record_if_won(node, &root.position.after(node.square()), plies - 1)? {
            return Some(true);
        }
    }
    Some(false)
}

/// Tightens the distances of a won or lost root, looking at about `budget` positions at most.
pub fn shorten(view: &View, root: &Root, budget: u64) {
    let mover = root.position.side_to_move();
    let winner = if root.opponents_proof().upper() == Verdict::Loss { mover } else { !mover };
    let mut search =
        MateSearch { view, lease: Lease::default(), winner, budget, must_stop: &|| false };
    let plies_left = |plies: &u8| root.opponents_proof().plies().is_some_and(|all| plies + 1 < all);
    for plies in (1..).take_while(plies_left) {
        for node in root.moves {
            let position = root.position.after(node.square());
            if search.record_if_won(node, &position, plies).is_none() {
                return;
            }
        }
    }
}

/// Its methods give `None` when the budget or the time runs out.
struct MateSearch<'v, 't> {
    view: &'v View<'t>,
    lease: Lease,
    winner: Player,
    budget: u64,
    must_stop: &'v dyn Fn() -> bool,
}

impl<'t> MateSearch<'_, 't> {
    fn wins_within(&mut self, position: &Position, plies: u8) -> Option<bool> {
        self.budget = self.budget.checked_sub(1)?;
        if self.budget.is_multiple_of(POLLING_INTERVAL) && (self.must_stop)() {
            return None;
        }
        if plies == 0 || position.is_over() {
            return Some(position.outcome() == Some(Outcome::Win(self.winner)));
        }
        let attacking = position.side_to_move() == self.winner;
        if position.winning_move().is_some() {
            return Some(attacking);
        }
        if attacking && plies == 1 {
            return Some(false);
        }
        for &square in position.legal_moves().iter() {
            if self.wins_within(&position.after(square), plies - 1)? == attacking {
                return Some(attacking);
            }
        }
        Some(!attacking)
    }

    /// Says whether the winner needs at most `plies` after `node`, which led to `position`, and
    /// if so makes the tree prove it.
    fn record_if_won(&mut self, node: &Node, position: &Position, plies: u8) -> Option<bool> {
        let attacking = position.side_to_move() == self.winner;
        let proof = node.proof();
        if proof.plies().is_some_and(|known| known <= plies) {
            return Some((proof.upper() == Verdict::Loss) == attacking);
        }
        if !self.wins_within(position, plies)? {
            return Some(false);
        }
        if node.prove_immediately(position) {
            return Some(true);
        }
        if let Some(replies) = self.replies(node, position) {
            for reply in replies {
                if self.record_if_won(reply, &position.after(reply.square()), plies - 1)?
                    && attacking
                {
                    break;
                }
            }
            node.prove_by(replies);
        } else {
            // With no room for the moves of the proof, the tree still gets its result.
            node.narrow_proof(if attacking { Proof::loss(plies) } else { Proof::win(plies) });
        }
        node.set_value(node.proof().clamp(0.0));
        Some(true)
    }

    /// `None` if the memory has no room for them.
    fn replies(&mut self, node: &Node, position: &Position) -> Option<&'t [Node]> {
        if node.replies().is_none() {
            let squares = position.legal_moves();
            let fill = |replies: &[Node]| {
                for (reply, &square) in replies.iter().zip(squares.iter()) {
                    reply.reset(square, 1.0 / squares.len() as f32, 0.0, 1.0);
                }
            };
            node.set_estimate(node.value());
            self.view.add_replies(node, squares.len(), &mut self.lease, fill).ok()?;
        }
        // Only proofs are written here, and they need no sharing to be right.
        self.view.enter(node, || None, &mut self.lease).ok()?
    }
}
