//! The board in the browser. The page keeps the game, and sends it with each request. One thread
//! serves HTTP, and the caller's drives the engine: one search at a time, and the newest wins.

mod http;

use std::io;
use std::net::TcpListener;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc::Sender;

use super::ChildEngine;
use crate::interface::backend::{Analysis, Calls, SearchMessage, SearchRequest, Task};
use crate::record::Encoding;

/// How often an idle wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(100);

/// Serves until the user ends the program. `time` is the most that a move may take.
pub fn serve(
    listener: TcpListener,
    mut engine: ChildEngine,
    time: Duration,
    encoding: Encoding,
) -> io::Result<()> {
    let (orders, inbox) = mpsc::channel();
    let calls = Calls { engine: engine.name().into(), encoding };
    let server = thread::Builder::new().spawn(move || http::serve(listener, calls, orders))?;
    let mut next = None;
    while !engine.is_dismissed() {
        let mut order = match next.take().map_or_else(|| inbox.recv_timeout(POLL), Ok) {
            Ok(order) if !order.feed.is_closed() => order,
            Ok(_) | Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => {
                return server.join().expect("the server does not panic");
            }
        };
        if matches!(order.request.task, Task::Move(..)) {
            order.request.time = Some(time);
        }
        order.carry_out(&mut engine, || {
            next = next.take().or_else(|| inbox.try_recv().ok());
            next.is_some()
        });
    }
    Ok(())
}

struct Order {
    request: SearchRequest,
    /// It gets a line for each [`SearchMessage`].
    feed: Sender<String>,
}

impl Order {
    /// Ends early if the page leaves. Only an analysis ends when it `is_displaced`: the others take
    /// little time, and are not cut short for another tab.
    fn carry_out(&self, engine: &mut ChildEngine, mut is_displaced: impl FnMut() -> bool) {
        let send = |message: SearchMessage| _ = self.feed.try_send(message.to_json() + "\n");
        let (is_analysis, mut shown) = (self.request.task == Task::Analysis, Analysis::default());
        let found = engine.search(&self.request, |analysis| {
            // One place is kept for the last line.
            if is_analysis && *analysis != shown && self.feed.capacity() > 1 {
                send(SearchMessage::Progress(analysis, self.request.game.position()));
                shown.clone_from(analysis);
            }
            if self.feed.is_closed() || is_analysis && is_displaced() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        send(found.as_ref().map_or_else(SearchMessage::Failed, SearchMessage::Done));
    }
}
