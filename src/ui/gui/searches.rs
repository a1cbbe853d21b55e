//! The engine's work for the page: one search at a time, and the newest wins.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::{json, Value};
use tokio::sync::mpsc as feed;

use crate::engine::Level;
use crate::game::{Game, Square};
use crate::ui::analysis::Analysis;
use crate::ui::{fresh_seed, Analyst, Effort, Opponent};

/// How often an idle wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(100);
/// A page that falls this many lines behind misses some.
const FEED_LINES: usize = 8;
/// Every move gets a line, for the heat map.
const ANALYSIS: Effort = Effort { nodes: None, time: None, lines: Square::COUNT };

pub struct Order {
    game: Game,
    level: Option<Level>,
    feed: feed::Sender<String>,
}

impl Order {
    /// The feed gets `analysis` lines, and a last one with a `move` or an `error`.
    pub fn new(game: Game, level: Option<Level>) -> (Self, feed::Receiver<String>) {
        let (feed, lines) = feed::channel(FEED_LINES);
        (Self { game, level, feed }, lines)
    }

    fn send(&self, message: &Value) {
        let _ = self.feed.try_send(format!("{message}\n"));
    }

    /// Analyses until the page leaves or `is_displaced`.
    fn analyse(
        &self,
        analyst: &mut Analyst,
        mut is_displaced: impl FnMut() -> bool,
    ) -> anyhow::Result<Square> {
        let mut shown = Analysis::default();
        let line = analyst.search(&self.game, ANALYSIS, |analysis| {
            // One place is kept for the last line.
            if *analysis != shown && self.feed.capacity() > 1 {
                self.send(&json!({ "analysis": analysis }));
                shown.clone_from(analysis);
            }
            stop_if(self.feed.is_closed() || is_displaced())
        })?;
        Ok(line.moves[0])
    }
}

/// Carries out orders until the user ends the program, or no more can come.
pub fn work(analyst: &mut Analyst, inbox: &Receiver<Order>, time: Duration) {
    let mut next = None;
    while !analyst.is_dismissed() {
        let order = match next.take().map_or_else(|| inbox.recv_timeout(POLL), Ok) {
            Ok(order) if !order.feed.is_closed() => order,
            Ok(_) | Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        // A move takes little time, and is not cut short for another tab.
        let found = match order.level {
            Some(level) => {
                Opponent { level, time, seed: fresh_seed() }
                    .choose(analyst, &order.game, || stop_if(order.feed.is_closed()))
            }
            None => order.analyse(analyst, || {
                next = next.take().or_else(|| inbox.try_recv().ok());
                next.is_some()
            }),
        };
        order.send(&match found {
            Ok(square) => json!({ "move": square.to_string() }),
            Err(error) => json!({ "error": error.to_string() }),
        });
    }
}

fn stop_if(condition: bool) -> ControlFlow<()> {
    if condition {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
