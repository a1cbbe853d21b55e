//! One move of the tree, with what the search has learned of it.

use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicI16, AtomicU16, AtomicU32, AtomicU64, AtomicU8};

use super::transpositions::Expansion;
use super::zeroed::Zeroable;
use crate::engine::search::proof::Proof;
use crate::game::{Bounds, Position, Square};

/// A move. Values are expected results from -1 to 1 for the player who makes it. Guesses may
/// stray past that range, so reports clamp them.
///
/// Every field is an atomic integer, so threads share nodes freely and any bytes are a valid node.
/// A value may be overwritten by a staler one, but is recomputed from the replies at the next visit.
#[derive(Debug, Default)]
pub struct Node {
    visits: AtomicU64,
    value: AtomicU32,
    /// Where the replies start in the pool, or `NO_REPLIES`.
    first_reply: AtomicU32,
    prior: AtomicU16,
    estimate: AtomicI16,
    doubt: AtomicU8,
    square: AtomicU8,
    reply_count: AtomicU8,
    proof: AtomicU8,
}

const _: () = assert!(size_of::<Node>() == 24);

// SAFETY: all fields are integers.
unsafe impl Zeroable for Node {
    fn rewrite(&self, zero: u64) {
        self.add_visits(zero);
    }
}

/// The pool starts with the root's moves, which are nobody's replies.
const NO_REPLIES: u32 = 0;
const PRIOR_ONE: f32 = u16::MAX as f32;
const DOUBT_ONE: f32 = u8::MAX as f32;
const ESTIMATE_ONE: f32 = i16::MAX as f32;

impl Node {
    /// Makes this an untried move that is guessed to be worth `value`.
    pub fn reset(&self, square: Square, prior: f32, value: f32, doubt: f32) {
        self.visits.store(0, Relaxed);
        self.first_reply.store(NO_REPLIES, Relaxed);
        self.square.store(square.index() as u8, Relaxed);
        self.set_value(value);
        self.set_prior(prior);
        self.set_doubt(doubt);
        self.set_proof(Proof::OPEN);
    }

    pub fn copy_from(&self, other: &Self) {
        self.visits.store(other.visits(), Relaxed);
        self.value.store(other.value.load(Relaxed), Relaxed);
        self.first_reply.store(other.first_reply.load(Relaxed), Relaxed);
        self.prior.store(other.prior.load(Relaxed), Relaxed);
        self.estimate.store(other.estimate.load(Relaxed), Relaxed);
        self.doubt.store(other.doubt.load(Relaxed), Relaxed);
        self.square.store(other.square.load(Relaxed), Relaxed);
        self.reply_count.store(other.reply_count.load(Relaxed), Relaxed);
        self.set_proof(other.proof());
    }

    pub fn square(&self) -> Square {
        Square::from_index(self.square.load(Relaxed).into())
    }

    pub fn visits(&self) -> u64 {
        self.visits.load(Relaxed)
    }

    pub fn add_visits(&self, visits: u64) {
        self.visits.fetch_add(visits, Relaxed);
    }

    /// The present opinion, backed up from the replies.
    pub fn value(&self) -> f32 {
        f32::from_bits(self.value.load(Relaxed))
    }

    pub fn set_value(&self, value: f32) {
        self.value.store(value.to_bits(), Relaxed);
    }

    /// The opinion from before the replies were searched.
    pub fn estimate(&self) -> f32 {
        f32::from(self.estimate.load(Relaxed)) * ESTIMATE_ONE.recip()
    }

    pub fn set_estimate(&self, estimate: f32) {
        self.estimate.store((estimate * ESTIMATE_ONE) as i16, Relaxed);
    }

    pub fn prior(&self) -> f32 {
        f32::from(self.prior.load(Relaxed)) * PRIOR_ONE.recip()
    }

    /// No prior rounds to zero, so that every move is tried in the end.
    pub fn set_prior(&self, prior: f32) {
        self.prior.store((prior * PRIOR_ONE + 1.0) as u16, Relaxed);
    }

    /// How far more search may move the value. An untried move has its parent's.
    pub fn doubt(&self) -> f32 {
        f32::from(self.doubt.load(Relaxed)) * DOUBT_ONE.recip()
    }

    /// Rounds to the nearest, so that backups do not make it drift, but never to zero.
    pub fn set_doubt(&self, doubt: f32) {
        self.doubt.store(((doubt * DOUBT_ONE + 0.5) as u8).max(1), Relaxed);
    }

    pub fn proof(&self) -> Proof {
        Proof::from_byte(self.proof.load(Relaxed))
    }

    pub fn set_proof(&self, proof: Proof) {
        self.proof.store(proof.byte(), Relaxed);
    }

    /// Adds to the proof, and keeps whatever another thread has just added.
    pub fn narrow_proof(&self, news: Proof) {
        let _ = self.proof.fetch_update(Relaxed, Relaxed, |known| {
            let narrowed = Proof::from_byte(known).and(news).byte();
            (narrowed != known).then_some(narrowed)
        });
    }

    /// Adds bounds that come without a distance. It is a move from `position`, and no game outlasts
    /// its cells.
    pub fn bound(&self, bounds: Bounds, position: &Position) {
        self.narrow_proof(Proof::between(bounds, position.playable_cells() as u8 - 1));
        self.set_value(self.proof().clamp(self.value()));
    }

    /// Takes in the proofs of its replies, and says whether its result is now known.
    #[inline]
    pub fn prove_by(&self, replies: &[Self]) -> bool {
        self.narrow_proof(Proof::from_replies(replies.iter().map(Self::proof)));
        self.proof().is_exact()
    }

    /// Whether its result is plain from `position`, to which it leads. If so, that is now its proof.
    #[inline]
    pub fn prove_immediately(&self, position: &Position) -> bool {
        let proof = Proof::immediate(position);
        if proof.is_exact() {
            self.set_proof(proof);
            self.set_value(proof.clamp(0.0));
        }
        proof.is_exact()
    }

    /// Where the replies lie in the pool.
    pub fn replies(&self) -> Option<Range<usize>> {
        let first = self.first_reply.load(Acquire);
        let count = usize::from(self.reply_count.load(Relaxed));
        (first != NO_REPLIES).then(|| first as usize..first as usize + count)
    }

    /// Where the replies start, or the pool does if there are none.
    pub fn first_reply(&self) -> usize {
        self.first_reply.load(Relaxed) as usize
    }

    /// Publishes `new` as the replies, unless another thread has replaced `old` first.
    pub fn replace_replies(&self, old: Option<Range<usize>>, new: Range<usize>) {
        let old = old.map_or(NO_REPLIES, |replies| replies.start as u32);
        // Racing threads write the same count: the number of legal moves.
        self.reply_count.store(new.len() as u8, Relaxed);
        let _ = self.first_reply.compare_exchange(old, new.start as u32, AcqRel, Acquire);
    }

    pub fn expansion(&self) -> Expansion {
        Expansion {
            first_reply: self.first_reply.load(Acquire),
            reply_count: self.reply_count.load(Relaxed),
            doubt: self.doubt.load(Relaxed),
            estimate: self.estimate.load(Relaxed),
        }
    }

    /// Takes over the expansion of another move that leads to the same position.
    pub fn adopt(&self, expansion: Expansion) {
        self.doubt.store(expansion.doubt, Relaxed);
        self.estimate.store(expansion.estimate, Relaxed);
        self.replace_replies(None, expansion.replies());
    }

    pub fn forget_replies(&self) {
        self.first_reply.store(NO_REPLIES, Relaxed);
    }
}

pub fn total_visits(moves: &[Node]) -> u64 {
    moves.iter().map(Node::visits).sum()
}
