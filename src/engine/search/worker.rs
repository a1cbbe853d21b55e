//! The four steps of an iteration: select, expand, evaluate, back up.

use super::evaluator::Evaluator;
use super::formulas::{back_up, batch_size, select_reply};
use super::judgement::Judgement;
use super::node::Node;
use super::numbers::as_float;
use super::pool::{Full, Lease, View};
use super::proof::Proof;
use super::transpositions::{is_shared, shared_key, Key};
use super::tuning::Tuning;
use crate::game::Position;

/// The work of some iterations.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub iterations: u64,
    pub total_depth: u64,
    pub deepest: u64,
}

/// One thread's part in a search.
pub struct Worker<'e, E: ?Sized> {
    evaluator: &'e mut E,
    judgement: Judgement,
    tuning: &'e Tuning,
    pub lease: Lease,
    pub effort: Effort,
    /// Whether other workers are in the tree.
    pub has_company: bool,
}

impl<'e, E: Evaluator + ?Sized> Worker<'e, E> {
    pub fn new(evaluator: &'e mut E, tuning: &'e Tuning) -> Self {
        Self {
            evaluator,
            judgement: Judgement::new(),
            tuning,
            lease: Lease::default(),
            effort: Effort::default(),
            has_company: false,
        }
    }

    /// Gives `node`, a move from `parent` at `depth`, a batch of iterations. It stops when
    /// `effort.iterations` reaches `limit`, if not before.
    pub fn visit(
        &mut self,
        view: &View,
        node: &Node,
        parent: &Position,
        depth: u64,
        limit: u64,
    ) -> Result<(), Full> {
        // `after` would copy the position once more, and stall on the fields just written.
        let mut position = *parent;
        position.play(node.square());
        let tuning = self.tuning;
        let Some(replies) = view.enter(node, || shared_key(&position, tuning), &mut self.lease)?
        else {
            return self.visit_leaf(view, node, &position, depth);
        };
        // Other moves to this position may have visited its replies meanwhile, or proven one.
        let mut earlier_visits = node.visits();
        if is_shared(&position, tuning) {
            earlier_visits = earlier_visits.max(catch_up(node, replies));
        }
        let start = self.effort.iterations;
        let limit = limit.min(start + batch_size(node, tuning));
        self.discourage_others(node, limit - start);

        // The next level is seldom in the cache, so it is fetched while the choice is being made.
        let look_ahead = |reply: &Node| view.prefetch_replies(reply);
        let mut room = Ok(());
        while self.effort.iterations < limit && room.is_ok() {
            let visits = earlier_visits + self.effort.iterations - start;
            let secured = node.proof().secured_by_reply();
            let reply = select_reply(replies, visits, secured, tuning, look_ahead);
            if let Some(reply) = reply {
                room = self.visit(view, reply, &position, depth + 1, limit);
            }
            if reply.is_none_or(|reply| reply.proof() != Proof::OPEN) {
                update_proof(node, replies);
                if node.proof().is_exact() {
                    break;
                }
            }
        }
        node.add_visits(self.effort.iterations - start);
        back_up(node, replies, position.ply(), tuning);
        room
    }

    fn visit_leaf(
        &mut self,
        view: &View,
        node: &Node,
        position: &Position,
        depth: u64,
    ) -> Result<(), Full> {
        let key = shared_key(position, self.tuning);
        if let Some(key) = key {
            view.prefetch_transposition(key);
        }
        let proof = Proof::at_a_glance(position);
        if proof.is_exact() {
            node.set_proof(proof);
            node.set_value(proof.clamp(0.0));
        } else {
            self.expand(view, node, position, key)?;
        }
        node.add_visits(1);
        self.effort.iterations += 1;
        self.effort.total_depth += depth;
        self.effort.deepest = self.effort.deepest.max(depth);
        Ok(())
    }

    fn expand(
        &mut self,
        view: &View,
        node: &Node,
        position: &Position,
        key: Option<Key>,
    ) -> Result<(), Full> {
        // A node whose replies were forgotten knows better than one evaluation does.
        let remembered = (node.visits() > 0).then(|| node.value());
        let squares = position.legal_moves();
        // This comes first to fill the wait for the table, which seldom has the position.
        let judgement = self.judgement.of(position, &squares, self.evaluator, self.tuning);
        if let Some(replies) = key.and_then(|key| view.adopt_replies(node, key)) {
            node.set_estimate(remembered.unwrap_or(node.estimate()));
            update_proof(node, replies);
            back_up(node, replies, position.ply(), self.tuning);
            return Ok(());
        }
        view.add_replies(node, squares.len(), &mut self.lease, |replies| {
            judgement.heed_guess(node, self.tuning);
            judgement.favour_last_move(self.tuning);
            judgement.reset_nodes(&squares, replies, self.tuning);
            let estimate = remembered.unwrap_or(-judgement.opinion.value);
            node.set_doubt(judgement.opinion.doubt);
            node.set_estimate(estimate);
            node.set_value(estimate);
        })?;
        if let Some(key) = key {
            view.share_replies(node, key);
        }
        Ok(())
    }

    /// A virtual loss: until the backup, `node` looks as if the batch had gone badly.
    fn discourage_others(&self, node: &Node, batch: u64) {
        if self.has_company {
            let share =
                self.tuning.virtual_loss * as_float(batch) / as_float(node.visits() + batch);
            node.set_value(node.value() - share * (node.value() + 1.0));
        }
    }
}

/// Takes in what other moves to the position have proven of its replies, and returns its visits by
/// all of those moves.
fn catch_up(node: &Node, replies: &[Node]) -> u64 {
    let secured = node.proof().secured_by_reply();
    let (mut visits, mut has_proof) = (1, false);
    for reply in replies {
        visits += reply.visits();
        has_proof |= reply.proof().lower() > secured;
    }
    if has_proof {
        update_proof(node, replies);
    }
    visits
}

fn update_proof(node: &Node, replies: &[Node]) {
    node.narrow_proof(Proof::from_replies(replies.iter().map(Node::proof)));
}
