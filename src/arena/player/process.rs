//! A child that speaks in lines, is trusted in nothing, and ends when it is dropped.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::log::Tap;
use super::pipes::{self, ErrorTail, Line, MAX_LINE_BYTES};
use super::supervisor::StopFlag;
use super::{Program, Supervisor};
use crate::arena::fault::{Failure, FaultKind};

/// How often a wait looks for an exit or a stop.
const POLL: Duration = Duration::from_millis(50);

/// A request may draw this much output, and `FLOOD_BYTES_A_SECOND` more as time passes.
const FLOOD_BYTES: u64 = 4 << 20;
const FLOOD_BYTES_A_SECOND: u64 = 1 << 20;
/// Short lines count as this long, since each costs time to read.
const MIN_LINE_COST: usize = 128;

/// A child and its descendants: a process group, or on Windows a job.
struct Family(Box<dyn ChildWrapper>);

impl Family {
    fn spawn(program: &Program) -> io::Result<Self> {
        let mut command = program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    /// Asks the child alone, which leaves it to `kill` to wait for the others.
    fn status(&mut self, patience: Duration) -> Option<ExitStatus> {
        let give_up = Instant::now() + patience;
        loop {
            match self.0.inner_mut().try_wait() {
                Ok(None) if Instant::now() < give_up => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        // In case the child has left its own group.
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.wait();
    }
}

pub struct Process {
    family: Family,
    input: Sender<String>,
    output: Receiver<Line>,
    errors: ErrorTail,
    tap: Tap,
    stop: StopFlag,
    /// When the latest request was sent, and how much output it has drawn.
    asked: Instant,
    drawn: u64,
}

impl Process {
    pub fn spawn(program: &Program, name: &str, supervisor: &Supervisor) -> Result<Self, Failure> {
        Self::try_spawn(program, name, supervisor).map_err(|error| {
            let place = program.directory.as_ref().map(|dir| format!(" in {}", dir.display()));
            let (path, place) = (program.path.display(), place.unwrap_or_default());
            Failure::Setup(format!("cannot start: {path}{place}: {error}"))
        })
    }

    fn try_spawn(program: &Program, name: &str, supervisor: &Supervisor) -> io::Result<Self> {
        let mut family = Family::spawn(program)?;
        let child = &mut family.0;
        let label = format!("{}[{}]", name.escape_debug(), child.id());
        let tap = Tap { log: supervisor.log.clone(), label };
        let piped = "all three streams are piped";
        Ok(Self {
            input: pipes::feed(child.stdin().take().expect(piped))?,
            output: pipes::read_lines(child.stdout().take().expect(piped), tap.clone())?,
            errors: ErrorTail::drain(child.stderr().take().expect(piped), tap.clone())?,
            family,
            tap,
            stop: supervisor.stop.clone(),
            asked: Instant::now(),
            drawn: 0,
        })
    }

    /// Sends whole lines, and never waits. A child that has gone shows in `receive`.
    pub fn send(&mut self, text: String) {
        self.tap.note('<', text.as_bytes());
        (self.asked, self.drawn) = (Instant::now(), 0);
        let _ = self.input.send(text);
    }

    /// The next line, and how long after the latest `send` it came, which must be within `allowed`.
    pub fn receive(&mut self, allowed: Duration) -> Result<(String, Duration), Failure> {
        let mut has_exited = false;
        loop {
            if self.stop.is_set() {
                return Err(Failure::Stopped);
            }
            let left = allowed.saturating_sub(self.asked.elapsed());
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(line) => return self.accept(line, allowed),
                // A grandchild may keep the pipe open, so an exit needs no end of file. One more
                // wait lets the last lines through.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = self.family.status(Duration::ZERO).is_some();
                    if left.is_zero() && !has_exited {
                        return Err(too_late(allowed));
                    }
                }
                Err(_) => return Err(self.crash()),
            }
        }
    }

    /// The next line, if one comes within `wait`.
    pub fn poll(&mut self, wait: Duration) -> Result<Option<String>, Failure> {
        if self.stop.is_set() {
            return Err(Failure::Stopped);
        }
        match self.output.recv_timeout(wait) {
            Ok(line) => Ok(Some(self.accept(line, Duration::MAX)?.0)),
            Err(RecvTimeoutError::Timeout) if self.family.status(Duration::ZERO).is_none() => {
                Ok(None)
            }
            Err(_) => Err(self.crash()),
        }
    }

    fn accept(&mut self, line: Line, allowed: Duration) -> Result<(String, Duration), Failure> {
        let time = line.arrived.saturating_duration_since(self.asked);
        self.drawn += line.text.len().max(MIN_LINE_COST) as u64;
        if line.text.len() > MAX_LINE_BYTES {
            let reason = format!("wrote a line of over {} KiB", MAX_LINE_BYTES >> 10);
            Err(Failure::Fault(FaultKind::Flood, reason))
        } else if self.drawn > FLOOD_BYTES + FLOOD_BYTES_A_SECOND * time.as_secs() {
            Err(Failure::Fault(FaultKind::Flood, "flooded its output".into()))
        } else if time > allowed {
            Err(too_late(allowed))
        } else {
            Ok((line.text, time))
        }
    }

    fn crash(&mut self) -> Failure {
        let reason = match self.family.status(5 * POLL) {
            Some(status) => format!("ended ({status})"),
            None => "closed its output".into(),
        };
        Failure::Fault(FaultKind::Crash, reason)
    }

    /// Ends the child at once, and returns the last of its standard error.
    pub fn kill(self) -> String {
        drop(self.family);
        self.errors.last_words()
    }

    /// Closes the child's input, and gives it this long to end by itself.
    pub fn close(mut self, grace: Duration) {
        drop(self.input);
        self.family.status(grace);
    }
}

fn too_late(allowed: Duration) -> Failure {
    Failure::Fault(FaultKind::Time, format!("gave no answer within {} ms", allowed.as_millis()))
}
