//! How proofs from outside the tree get into it.

use super::proof::Proof;
use super::root::Root;
use crate::game::{Position, Square, Verdict};

/// A move of the root that more search could still make the best.
pub struct OpenMove {
    pub square: Square,
    pub value: f32,
    /// What it is known to give at most, and what it must beat to matter.
    pub upper: Verdict,
    pub to_beat: Verdict,
}

/// The root, for a prover that works beside the tree search.
pub struct RootProofs<'a>(pub(super) &'a Root<'a>);

impl RootProofs<'_> {
    pub fn position(&self) -> &Position {
        &self.0.position
    }

    /// The best of the moves that still need a proof.
    pub fn most_urgent(&self) -> Option<OpenMove> {
        let secured = self.0.secured();
        let node = self.0.ranked().into_iter().find(|node| node.proof().can_beat(secured))?;
        let proof = node.proof();
        let to_beat = proof.lower().max(secured);
        Some(OpenMove { square: node.square(), value: node.value(), upper: proof.upper(), to_beat })
    }

    /// Takes in the least and the most that each unproven move is known to give.
    pub fn narrow(&self, mut bounds_of: impl FnMut(Square) -> [Verdict; 2]) {
        // No distance is known, but no game outlasts its cells.
        let plies = self.position().playable_cells() as u8 - 1;
        for node in self.0.moves.iter().filter(|node| !node.proof().is_exact()) {
            let proof = node.proof().and(Proof::between(bounds_of(node.square()), plies));
            node.set_proof(proof);
            node.set_value(proof.clamp(node.value()));
        }
    }
}
