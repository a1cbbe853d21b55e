//! The commands that take time: a search or a perft.

use std::sync::Arc;

use super::reply::{say, say_all};
use super::report::Style;
use crate::engine::search::Signals;
use crate::engine::Job;
use crate::game::Position;

/// A count of this depth takes about a millisecond, so it need not look for `stop`.
const UNBROKEN_DEPTH: u32 = 4;

pub enum Task {
    Search(Box<Job>, Style),
    Perft(Position, u32, Arc<Signals>),
}

/// What a task has left to say when its work is done.
pub struct Ending {
    /// The final `info` lines.
    pub findings: Vec<String>,
    pub last_line: String,
}

impl Task {
    pub fn signals(&self) -> Arc<Signals> {
        match self {
            Self::Search(job, _) => job.signals(),
            Self::Perft(.., signals) => Arc::clone(signals),
        }
    }

    pub fn run(self) -> Ending {
        match self {
            Self::Search(job, style) => {
                let report = job.run(|so_far| say_all(style.infos(so_far)));
                Ending { findings: style.infos(&report), last_line: style.best_move(&report) }
            }
            Self::Perft(position, depth, signals) => {
                let last_line = match count_by_move(&position, depth, &signals) {
                    Some(total) => format!("Nodes searched: {total}"),
                    None => "info string perft stopped".into(),
                };
                Ending { findings: Vec::new(), last_line }
            }
        }
    }
}

/// Prints the count under each move and returns the total, or `None` if stopped.
fn count_by_move(position: &Position, depth: u32, signals: &Signals) -> Option<u64> {
    let Some(below) = depth.checked_sub(1) else { return Some(1) };
    let moves = position.legal_moves();
    let counts = moves.iter().map(|&square| {
        count(&position.after(square), below, signals)
            .inspect(|count| say(format_args!("{square}: {count}")))
    });
    counts.sum()
}

fn count(position: &Position, depth: u32, signals: &Signals) -> Option<u64> {
    if signals.is_stopped() {
        return None;
    }
    if depth <= UNBROKEN_DEPTH {
        return Some(position.perft(depth));
    }
    let moves = position.legal_moves();
    moves.iter().map(|&square| count(&position.after(square), depth - 1, signals)).sum()
}
