//! The Universal Game Interface, on standard input and output.
//!
//! Two threads take turns. The one that reads a `go` runs it at once, and the other takes over the
//! input, so no thread has to wake between `go` and the search or between the search and `bestmove`.

mod command;
mod go;
mod reply;
mod report;
mod session;
mod task;

use std::io::{self, BufRead};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;
use std::{process, thread};

use super::text::read_line;
use crate::engine::Engine;
use crate::support::lock::held;
use command::Command;
use reply::say_all;
use session::Session;
use task::{Ending, Task};

/// With this many commands waiting for their turn, reading pauses.
const MAX_WAITING: usize = 100_000;
/// Scripts put `isready` or `quit` straight after a perft, and expect its count first.
const PERFT_GRACE: Duration = Duration::from_secs(1);

/// Obeys commands until `quit` or the end of input.
pub fn serve(engine: Engine) -> io::Result<()> {
    let server = Server { session: Mutex::new(Session::new(engine)), changed: Condvar::new() };
    // If one thread died alone, the host would wait for ever for a move.
    let take_turns = || {
        if panic::catch_unwind(AssertUnwindSafe(|| server.take_turns())).is_err() {
            process::abort();
        }
    };
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, take_turns).map(|_| take_turns())
    })
}

struct Server {
    session: Mutex<Session>,
    /// Notified when a task ends, or may.
    changed: Condvar,
}

type Guard<'a> = MutexGuard<'a, Session>;

impl Server {
    fn take_turns(&self) {
        while let Some(first) = self.read_until_task() {
            let mut next = Some(first);
            while let Some(task) = next {
                next = self.finish(&task.run());
            }
        }
    }

    /// Returns `None` once there is no more input.
    fn read_until_task(&self) -> Option<Task> {
        let mut input = io::stdin().lock();
        while self.lock().expects_input() {
            let command = read_command(&mut input);
            let mut session = self.receive(command);
            let task = session.advance();
            self.changed.notify_all();
            if task.is_some() {
                return task;
            }
            drop(self.wait_while(session, |session| session.backlog() >= MAX_WAITING));
        }
        None
    }

    /// Carries out the commands that do not wait for their turn, and queues the others.
    fn receive(&self, command: Option<Result<Command, String>>) -> Guard<'_> {
        let mut session = self.lock();
        if matches!(command, Some(Ok(Command::IsReady | Command::Quit))) {
            let waited = self.changed.wait_timeout_while(session, PERFT_GRACE, |s| s.is_counting());
            session = waited.expect("no thread panics").0;
        }
        match command {
            None => session.end_input(),
            Some(Ok(Command::IsReady)) => session.confirm_ready(),
            Some(Ok(Command::Stop)) => session = self.stop(session),
            Some(Ok(Command::Quit)) => {
                session = self.stop(session);
                session.end_input();
            }
            Some(command) => session.queue(command),
        }
        session
    }

    /// Returns when every `go` so far has been answered.
    fn stop<'a>(&self, mut session: Guard<'a>) -> Guard<'a> {
        session.stop_all();
        self.changed.notify_all();
        self.wait_while(session, Session::is_busy)
    }

    /// Sends a task's ending when it is due, and returns the next task.
    fn finish(&self, ending: &Ending) -> Option<Task> {
        let mut session = self.lock();
        if session.is_open_ended() {
            say_all(&ending.findings);
            session = self.wait_while(session, Session::is_open_ended);
        }
        say_all(ending.findings.iter().chain([&ending.last_line]));
        let next = session.finish();
        self.changed.notify_all();
        next
    }

    fn lock(&self) -> Guard<'_> {
        held(self.session.lock())
    }

    fn wait_while<'a>(&self, session: Guard<'a>, condition: fn(&Session) -> bool) -> Guard<'a> {
        self.changed.wait_while(session, |session| condition(session)).expect("no thread panics")
    }
}

/// The next command, or the error to answer it with. Input that cannot be read has ended.
fn read_command(input: &mut impl BufRead) -> Option<Result<Command, String>> {
    loop {
        match read_line(input).ok()?? {
            Ok(line) if line.trim().is_empty() => {}
            line => return Some(line.and_then(|line| Command::parse(&line))),
        }
    }
}
