//! Running the binary, with a deadline on everything so that a hang fails a test.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ninefold");
pub const ERROR: &str = "info string error ";
pub const START: &str = "9/9/9/9/9/9/9/9/9 x 1 0000";
/// X wins at once with g8, and no other way.
pub const X_WINS_IN_ONE: &str = "9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000";

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn ugi() -> Self {
        Self::with_args(&[])
    }

    pub fn with_args(args: &[&str]) -> Self {
        Self::spawn(Command::new(BINARY).args(args))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.send_raw(&[lines.as_ref(), b"\n"].concat());
    }

    pub fn send_raw(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// `None` when the output has ended.
    pub fn next_line(&self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            line => line.ok(),
        }
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn read_through(&self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.next_line();
            lines.push(line.unwrap_or_else(|| panic!("no {prefix:?} after {lines:#?}")));
        }
        lines
    }

    /// Sends `lines`, and returns the rest of the first answer that starts with `prefix`.
    pub fn ask(&mut self, lines: &str, prefix: &str) -> String {
        self.send(lines);
        self.read_through(prefix).pop().unwrap()[prefix.len()..].trim().into()
    }

    /// Everything said before `isready` is answered.
    pub fn sync(&mut self) -> Vec<String> {
        self.send("isready");
        let mut lines = self.read_through("readyok");
        lines.pop();
        lines
    }

    /// Waits for the exit with the input still open. Returns the status and both outputs.
    pub fn wait(mut self) -> (ExitStatus, Vec<String>, String) {
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        let mut complaints = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
        (self.child.wait().unwrap(), lines, complaints)
    }

    pub fn close(mut self) -> (ExitStatus, Vec<String>, String) {
        self.child.stdin = None;
        self.wait()
    }

    /// Ends the input, expects a clean exit, and returns the unread lines.
    pub fn finish(self) -> Vec<String> {
        let (status, lines, complaints) = self.close();
        assert!(status.success() && complaints.is_empty(), "{status}: {complaints}");
        lines
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The answers to a UGI script that is piped all at once.
pub fn run(script: impl AsRef<[u8]>) -> Vec<String> {
    let mut engine = Process::ugi();
    engine.send(script);
    engine.finish()
}

pub fn starting_with<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    let value = line.split(' ').skip_while(|&word| word != key).nth(1);
    value.unwrap_or_else(|| panic!("no {key} in {line:?}"))
}

pub fn number(line: &str, key: &str) -> i64 {
    field(line, key).parse().unwrap()
}

/// The line before each `bestmove`.
pub fn last_infos(lines: &[String]) -> Vec<&str> {
    lines.windows(2).filter(|pair| pair[1].starts_with("bestmove")).map(|pair| &*pair[0]).collect()
}

/// What each search found, without the figures that depend on the machine's speed.
pub fn findings(lines: &[String]) -> Vec<String> {
    let timeless = |info: &str| {
        let (before, pv) =
            (info.split(" nps ").next().unwrap(), info.split(" pv ").nth(1).unwrap());
        format!("{before} {pv}")
    };
    last_infos(lines).into_iter().map(timeless).collect()
}
