//! A search that somebody watches, and may call off.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::fault::{Failure, FaultKind};
use super::ugi::read_best_move;
use super::{Info, UgiClient};
use crate::game::{Game, Square};

const TICK: Duration = Duration::from_millis(20);
/// After this long a silence, the engine is asked whether it is still there.
const SILENCE: Duration = Duration::from_secs(2);
/// How long it has to answer that, or `stop`.
const PATIENCE: Duration = Duration::from_secs(6);

impl UgiClient {
    /// Searches with `limits` as the words after `go`. `watch` gets each `info` line, and `None`
    /// at short intervals between them. When it breaks, the engine is told to stop.
    pub fn follow(
        &mut self,
        game: &Game,
        limits: &str,
        mut watch: impl FnMut(Option<Info>) -> ControlFlow<()>,
    ) -> Result<Square, Failure> {
        self.start_search(game, limits, PATIENCE)?;
        let (mut heard, mut is_probed, mut stopped) = (Instant::now(), false, None);
        loop {
            let line = self.process.poll(TICK)?;
            if line.is_some() {
                (heard, is_probed) = (Instant::now(), false);
            }
            let mut words = line.as_deref().unwrap_or_default().split_whitespace();
            let info = match words.next() {
                Some("bestmove") => return read_best_move(words),
                Some("info") => Some(Info::parse(words, self.is_ninefold)),
                _ => None,
            };
            if watch(info).is_break() && stopped.is_none() {
                self.process.send("stop\n".into());
                stopped = Some(Instant::now());
            }
            if !is_probed && heard.elapsed() > SILENCE {
                self.process.send("isready\n".into());
                is_probed = true;
            }
            if heard.elapsed() > SILENCE + PATIENCE
                || stopped.is_some_and(|when| when.elapsed() > PATIENCE)
            {
                return Err(Failure::Fault(FaultKind::Time, "stopped answering".into()));
            }
        }
    }
}
