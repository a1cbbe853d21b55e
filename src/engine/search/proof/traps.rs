//! Playing on after a proof. A proof makes all drawing moves equal, and all losing ones, but a real
//! opponent is likelier to go wrong after some than after others.
//!
//! The tree already shows where: a bad reply that took many visits to see through is one that a
//! shorter search would play.

use crate::engine::search::numbers::as_float;
use crate::engine::search::tree::{Node, View};
use crate::engine::search::{Root, Score};
use crate::game::{Square, Verdict};

/// If the best move is proven to draw or to lose, the move with that same proof that sets the best
/// traps. The best move keeps a tie.
pub fn best(root: &Root, view: &View) -> Option<Square> {
    let ranked = root.ranked();
    let bounds = ranked.first()?.proof().bounds();
    if bounds.result()? == Verdict::Win {
        return None;
    }
    let equals = ranked.into_iter().filter(|node| node.proof().bounds() == bounds);
    let values = equals.map(|node| (node.square(), value_against_errors(node, root, view)));
    values.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(square, _)| square)
}

/// The value of one of our moves, if the opponent cannot tell apart the replies that have had more
/// than `trap_visits`, and seldom plays those that had far fewer.
fn value_against_errors(node: &Node, root: &Root, view: &View) -> f32 {
    let (mut sum, mut total_weight) = (Score::of(node).expected(), 1.0);
    for reply in view.peek(node).unwrap_or_default() {
        let visits = as_float(reply.visits()).min(root.tuning.trap_visits);
        let value = match view.peek(reply).and_then(|answers| root.best(answers)) {
            Some(answer) if as_float(answer.visits()) > root.tuning.trap_visits => {
                value_against_errors(answer, root, view)
            }
            _ => -Score::of(reply).expected(),
        };
        sum += visits * visits * value;
        total_weight += visits * visits;
    }
    sum / total_weight
}
