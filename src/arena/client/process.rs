//! A child that speaks in lines, is trusted in nothing, and ends when it is dropped.
//!
//! Each of its pipes has a thread, so that none can block the owner. The threads are never joined:
//! a stray grandchild could hold a pipe open for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::errors::{ErrorReader, Remains};
use super::family::Family;
use super::fault::{Failure, FaultKind};
use super::log::Tap;
use super::meter::Meter;
use super::supervisor::StopFlag;
use super::{Program, Supervisor};

/// How often a wait looks for an exit or a stop.
const POLL: Duration = Duration::from_millis(50);
/// A longer gap between two looks means that this process was suspended, as by Ctrl-Z.
const SUSPENSION: Duration = Duration::from_millis(500);

/// A request may draw this much output, and `FLOOD_BYTES_A_SECOND` more as time passes.
const FLOOD_BYTES: u64 = 4 << 20;
const FLOOD_BYTES_A_SECOND: u64 = 1 << 20;
/// Short lines count as this long, since each costs time to read.
const MIN_LINE_COST: usize = 128;
const MAX_LINE_BYTES: usize = 64 << 10;
const QUEUED_LINES: usize = 256;

pub struct Process {
    family: Family,
    pub meter: Meter,
    input: Sender<String>,
    output: Receiver<OutputLine>,
    errors: ErrorReader,
    tap: Tap,
    stop: StopFlag,
    /// When the latest request was sent, and how much output it has drawn.
    asked: Instant,
    drawn: u64,
    /// When this process was last known to be running.
    awake: Instant,
    has_spoken: bool,
}

impl Process {
    pub fn spawn(program: &Program, name: &str, supervisor: &Supervisor) -> Result<Self, Failure> {
        let attempt = || Self::try_spawn(program, name, supervisor);
        let mut process = attempt();
        // A copy that was just made may still be open in a child that another thread is starting.
        if process.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy) {
            thread::sleep(4 * POLL);
            process = attempt();
        }
        process.map_err(|error| {
            let place = program.directory.as_ref().map(|dir| format!(" in {}", dir.display()));
            let (path, place) = (program.path.display(), place.unwrap_or_default());
            let cause = program.why_it_cannot_start(&error).map(|cause| format!(": {cause}"));
            Failure::Setup(format!(
                "cannot start: {path}{place}: {error}{}",
                cause.unwrap_or_default()
            ))
        })
    }

    fn try_spawn(program: &Program, name: &str, supervisor: &Supervisor) -> io::Result<Self> {
        let mut family = Family::spawn(program)?;
        let label = format!("{}[{}]", name.escape_debug(), family.id());
        let tap = Tap { log: supervisor.log.clone(), label };
        let (input, output, errors) = family.take_pipes().expect("all three streams are piped");
        Ok(Self {
            input: feed(input)?,
            output: read_lines(output, tap.clone())?,
            errors: ErrorReader::drain(errors, tap.clone())?,
            meter: Meter::new(family.id(), program.memory_mib),
            family,
            tap,
            stop: supervisor.stop.clone(),
            asked: Instant::now(),
            drawn: 0,
            awake: Instant::now(),
            has_spoken: false,
        })
    }

    /// Sends whole lines, and never waits. A child that has gone shows in `receive`.
    pub fn send(&mut self, text: String) {
        self.tap.note('<', text.as_bytes());
        (self.asked, self.awake, self.drawn) = (Instant::now(), Instant::now(), 0);
        let _ = self.input.send(text);
    }

    /// The next line, and how long after the latest `send` it came, which must be within `allowed`.
    pub fn receive(&mut self, allowed: Duration) -> Result<(String, Duration), Failure> {
        let mut has_exited = false;
        loop {
            if self.stop.is_set() {
                return Err(Failure::Stopped);
            }
            self.meter.look(false)?;
            let left = allowed.saturating_sub(self.asked.elapsed());
            let line = self.output.recv_timeout(left.min(POLL));
            let gap = std::mem::replace(&mut self.awake, Instant::now()).elapsed();
            let was_suspended = gap > SUSPENSION;
            if was_suspended {
                self.asked += gap;
            }
            match line {
                Ok(line) => return self.accept(line, allowed),
                // A grandchild may keep the pipe open, so an exit needs no end of file. One more
                // wait lets the last lines through.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = self.family.status(Duration::ZERO).is_some();
                    if left.is_zero() && !has_exited && !was_suspended {
                        return Err(too_late(allowed, self.has_spoken));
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

    fn accept(
        &mut self,
        line: OutputLine,
        allowed: Duration,
    ) -> Result<(String, Duration), Failure> {
        let time = line.arrived.saturating_duration_since(self.asked);
        self.has_spoken = true;
        self.drawn += line.text.len().max(MIN_LINE_COST) as u64;
        if line.text.len() > MAX_LINE_BYTES {
            let reason = format!("wrote a line of over {} KiB", MAX_LINE_BYTES >> 10);
            Err(Failure::Fault(FaultKind::Flood, reason))
        } else if self.drawn > FLOOD_BYTES + FLOOD_BYTES_A_SECOND * time.as_secs() {
            Err(Failure::Fault(FaultKind::Flood, "flooded its output".into()))
        } else if time > allowed {
            Err(too_late(allowed, true))
        } else {
            Ok((line.text, time))
        }
    }

    /// Slurm and systemd signal all of a job's processes, in any order. So a child's end is held
    /// against it only once it is clear that this process was not told to stop too.
    fn crash(&mut self) -> Failure {
        let status = self.family.status(5 * POLL);
        let patience = if status.is_some_and(was_told_to_end) { 60 * POLL } else { 5 * POLL };
        if self.stop.is_set_within(patience) {
            return Failure::Stopped;
        }
        let reason =
            status.map_or("closed its output".into(), |status| format!("ended ({status})"));
        Failure::Fault(FaultKind::Crash, reason)
    }

    /// Ends the child at once.
    pub fn end(self) -> Remains {
        drop(self.family);
        self.errors.finish()
    }

    /// Ends the child at once, and returns the last of its standard error.
    pub fn kill(self) -> String {
        self.end().last_words
    }

    /// Closes the child's input, and gives it this long to end by itself.
    pub fn close(mut self, grace: Duration) {
        drop(self.input);
        self.family.status(grace);
    }
}

/// Whether `SIGHUP`, `SIGINT` or `SIGTERM` ended it. Shells and Java exit with 128 plus the signal.
fn was_told_to_end(status: ExitStatus) -> bool {
    let signal = status.code().map(|code| code.wrapping_sub(128));
    #[cfg(unix)]
    let signal = signal.or(std::os::unix::process::ExitStatusExt::signal(&status));
    matches!(signal, Some(1 | 2 | 15))
}

fn too_late(allowed: Duration, has_spoken: bool) -> Failure {
    let mut reason = format!("gave no answer within {} ms", allowed.as_millis());
    if !has_spoken {
        reason += " (no line of it has ever arrived: does it end each line and flush its output?)";
    }
    Failure::Fault(FaultKind::Time, reason)
}

/// Writes whatever is sent, and closes the pipe when the sender is dropped.
fn feed(mut pipe: ChildStdin) -> io::Result<Sender<String>> {
    let (sender, texts) = mpsc::channel::<String>();
    let work = move || texts.iter().try_for_each(|text| pipe.write_all(text.as_bytes()));
    thread::Builder::new().spawn(work)?;
    Ok(sender)
}

struct OutputLine {
    /// Without its line break. Longer than `MAX_LINE_BYTES` if it was too long to read whole.
    text: String,
    arrived: Instant,
}

fn read_lines(pipe: ChildStdout, tap: Tap) -> io::Result<Receiver<OutputLine>> {
    let (sender, lines) = mpsc::sync_channel(QUEUED_LINES);
    thread::Builder::new().spawn(move || {
        let (mut pipe, mut bytes) = (BufReader::new(pipe), Vec::new());
        let room = MAX_LINE_BYTES as u64 + 1;
        while let Ok(1..) = pipe.by_ref().take(room).read_until(b'\n', &mut bytes) {
            let arrived = Instant::now();
            tap.note('>', &bytes);
            let text = String::from_utf8_lossy(&bytes);
            let text = text.lines().next().unwrap_or_default().to_owned();
            if sender.send(OutputLine { text, arrived }).is_err() {
                break;
            }
            bytes.clear();
        }
    })?;
    Ok(lines)
}
