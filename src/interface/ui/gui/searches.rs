//! The engine's work for the page: one search at a time, and the newest wins.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use tokio::sync::mpsc as feed;

use crate::game::Square;
use crate::interface::backend::{Analysis, Line, Message, Search, Task, REVIEW_TIME};
use crate::interface::ui::{fresh_seed, Analyst, Effort, Opponent};

/// How often an idle wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(100);
/// A page that falls this many lines behind misses some.
const FEED_LINES: usize = 8;
/// Every move gets a line, for the heat map.
const ANALYSIS: Effort =
    Effort { nodes: None, time: None, lines: Square::COUNT, wants_proof: true };
const REVIEW: Effort = Effort { nodes: None, time: Some(REVIEW_TIME), lines: 1, wants_proof: true };

pub struct Order {
    search: Search,
    feed: feed::Sender<String>,
}

impl Order {
    /// The feed gets a line for each [`Message`].
    pub fn new(search: Search) -> (Self, feed::Receiver<String>) {
        let (feed, lines) = feed::channel(FEED_LINES);
        (Self { search, feed }, lines)
    }

    fn send(&self, message: &Message) {
        let _ = self.feed.try_send(message.to_json() + "\n");
    }

    /// Ends early if the page leaves. Only an analysis ends when it `is_displaced`: the others take
    /// little time, and are not cut short for another tab.
    fn carry_out(
        &self,
        analyst: &mut Analyst,
        time: Duration,
        mut is_displaced: impl FnMut() -> bool,
    ) -> anyhow::Result<Line> {
        let watch = || stop_if(self.feed.is_closed());
        let mut shown = Analysis::default();
        self.search.answer(|game| match self.search.task {
            Task::Move(level) => {
                let opponent = Opponent { level, time, seed: fresh_seed() };
                Ok(Line { score: None, moves: vec![opponent.choose(analyst, game, watch)?] })
            }
            Task::Review => analyst.assess(game, REVIEW, watch),
            Task::Analysis => analyst.search(game, ANALYSIS, |analysis| {
                // One place is kept for the last line.
                if *analysis != shown && self.feed.capacity() > 1 {
                    self.send(&Message::Progress(analysis, game.position()));
                    shown.clone_from(analysis);
                }
                stop_if(self.feed.is_closed() || is_displaced())
            }),
        })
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
        let found = order.carry_out(analyst, time, || {
            next = next.take().or_else(|| inbox.try_recv().ok());
            next.is_some()
        });
        order.send(&found.as_ref().map_or_else(Message::Failed, Message::Done));
    }
}

fn stop_if(condition: bool) -> ControlFlow<()> {
    if condition {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
