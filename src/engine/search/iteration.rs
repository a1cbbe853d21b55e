//! The four steps of an iteration: select, evaluate, expand, back up. A leaf is evaluated first, as
//! its replies are laid out by their priors.

use super::evaluator::Evaluator;
use super::formulas::{back_up, batch_size, select_reply};
use super::leaf::Leaf;
use super::proof::dives::Dives;
use super::proof::Proof;
use super::tree::{is_shared, shared_key, Full, Key, Lease, Node, View};
use super::tuning::Tuning;
use crate::engine::numbers::as_float;
use crate::game::{Position, Square};

/// The work of some iterations.
#[derive(Clone, Copy, Default)]
pub struct Counters {
    pub iterations: u64,
    pub total_depth: u64,
    pub deepest: u64,
}

impl Counters {
    fn add_iteration(&mut self, depth: u64) {
        self.iterations += 1;
        self.total_depth += depth;
        self.deepest = self.deepest.max(depth);
    }
}

/// One thread's part in a search.
pub struct Worker<'e, E: ?Sized> {
    evaluator: &'e mut E,
    leaf: Leaf,
    tuning: &'e Tuning,
    dives: Option<Dives<'e>>,
    pub lease: Lease,
    pub counters: Counters,
    /// Whether other workers are in the tree.
    pub has_other_threads: bool,
}

impl<'e, E: Evaluator + ?Sized> Worker<'e, E> {
    pub fn new(evaluator: &'e mut E, tuning: &'e Tuning, dives: Option<Dives<'e>>) -> Self {
        Self {
            evaluator,
            leaf: Leaf::default(),
            tuning,
            dives,
            lease: Lease::default(),
            counters: Counters::default(),
            has_other_threads: false,
        }
    }

    /// The root is no node, so it gets its dive here, before so many `iterations`.
    pub fn begin_round(&mut self, iterations: u64) {
        if let Some(dives) = &mut self.dives {
            dives.begin_round(self.evaluator, self.counters.iterations, iterations);
        }
    }

    /// Gives `node`, a move from `parent` at `depth`, a batch of iterations. It stops when
    /// `counters.iterations` reaches `limit`, if not before.
    pub fn visit(
        &mut self,
        view: &View,
        node: &Node,
        parent: &Position,
        depth: u64,
        limit: u64,
    ) -> Result<(), Full> {
        let (mut position, tuning) = (*parent, self.tuning);
        position.play(node.square());

        let Some(replies) = view.enter(node, || shared_key(&position, tuning), &mut self.lease)?
        else {
            // 2. Evaluate a leaf, unless its result is plain, and 3. expand it.
            if !node.prove_immediately(&position) {
                let (squares, key) = (position.legal_moves(), view.prefetch_key(&position, tuning));
                self.leaf.evaluate(&position, &squares, self.evaluator, tuning);
                self.expand(view, node, &position, &squares, key)?;
            }
            node.add_visits(1);
            self.counters.add_iteration(depth);
            return Ok(());
        };

        let (earlier_visits, start) =
            (catch_up(node, replies, &position, tuning), self.counters.iterations);
        let limit = limit.min(start + batch_size(node, tuning));
        if let Some(dives) = &self.dives {
            if dives.is_due(&position, earlier_visits, node.doubt()) {
                dives.narrow(self.evaluator, &position, replies, -node.value(), limit - start);
                node.prove_by(replies);
            }
        }
        self.add_virtual_loss(node, limit - start);
        let mut room = Ok(());
        while self.counters.iterations < limit && room.is_ok() {
            // 1. Select a reply, and go down it.
            let visits = earlier_visits + self.counters.iterations - start;
            let alpha = node.proof().alpha_of_replies();
            let reply =
                select_reply(replies, visits, alpha, tuning, |it| view.prefetch_replies(it));
            if let Some(reply) = reply {
                room = self.visit(view, reply, &position, depth + 1, limit);
            }
            if reply.is_none_or(|reply| reply.proof() != Proof::OPEN) && node.prove_by(replies) {
                break;
            }
        }

        // 4. Back up.
        node.add_visits(self.counters.iterations - start);
        back_up(node, replies, position.ply(), tuning);
        room
    }

    /// Gives `node`, which has just been evaluated, its value and its replies. Those are the ones of
    /// a transposition, if there is one.
    fn expand(
        &mut self,
        view: &View,
        node: &Node,
        position: &Position,
        squares: &[Square],
        key: Option<Key>,
    ) -> Result<(), Full> {
        let (leaf, tuning) = (&mut self.leaf, self.tuning);
        // A node whose replies were forgotten knows better than one evaluation does.
        let remembered = (node.visits() > 0).then(|| node.value());
        if let Some(replies) = key.and_then(|key| view.adopt_replies(node, key)) {
            node.set_estimate(remembered.unwrap_or(node.estimate()));
            node.prove_by(replies);
            back_up(node, replies, position.ply(), tuning);
            return Ok(());
        }
        view.add_replies(node, squares.len(), &mut self.lease, |replies| {
            leaf.blend_with_fpu(node, tuning);
            leaf.add_optimism(tuning);
            leaf.write_moves(squares, replies, tuning);
            let estimate = remembered.unwrap_or(-leaf.opinion.value);
            node.set_doubt(leaf.opinion.doubt);
            node.set_estimate(estimate);
            node.set_value(estimate);
        })?;
        if let Some(key) = key {
            view.share_replies(node, key);
        }
        Ok(())
    }

    /// Until the backup, `node` looks as if the batch had gone badly, which steers other threads away.
    fn add_virtual_loss(&self, node: &Node, batch: u64) {
        if self.has_other_threads {
            let share =
                self.tuning.virtual_loss * as_float(batch) / as_float(node.visits() + batch);
            node.set_value(node.value() - share * (node.value() + 1.0));
        }
    }
}

/// The visits to `position` by `node` and by any other move that leads there. Also takes in what
/// those moves have proven of its replies.
#[inline]
fn catch_up(node: &Node, replies: &[Node], position: &Position, tuning: &Tuning) -> u64 {
    if !is_shared(position, tuning) {
        return node.visits();
    }
    let alpha = node.proof().alpha_of_replies();
    let (mut visits, mut has_proof) = (1, false);
    for reply in replies {
        visits += reply.visits();
        has_proof |= reply.proof().lower() > alpha;
    }
    if has_proof {
        node.prove_by(replies);
    }
    visits.max(node.visits())
}
