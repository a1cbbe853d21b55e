//! What is kept of a child's standard error, which is always drained.

use std::io::{self, Read};
use std::process::ChildStderr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::log::Tap;
use crate::support::lock::held;

const TAIL_BYTES: usize = 2000;
const MAX_DATA_LINE_BYTES: usize = 1000;
const MAX_DATA_LINES: usize = 10_000;

/// What a child that has ended wrote to its standard error.
#[derive(Default)]
pub struct Remains {
    pub last_words: String,
    /// The lines that start with `[PDATA` or `[TDATA`, by which bots hand figures to an arena.
    pub data_lines: Vec<String>,
}

#[derive(Default)]
struct Kept {
    tail: Vec<u8>,
    /// The line that is being read.
    line: Vec<u8>,
    data_lines: Vec<String>,
}

impl Kept {
    fn add(&mut self, bytes: &[u8]) {
        self.tail.extend_from_slice(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.line.len() <= MAX_DATA_LINE_BYTES {
                self.line.extend_from_slice(part);
            }
            if part.ends_with(b"\n") {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let line = self.line.trim_ascii();
        let start = line.get(..6).unwrap_or_default();
        let is_data = [b"[PDATA", b"[TDATA"].iter().any(|mark| start.eq_ignore_ascii_case(*mark));
        let fits = self.line.len() <= MAX_DATA_LINE_BYTES && self.data_lines.len() < MAX_DATA_LINES;
        if is_data && fits {
            self.data_lines.push(String::from_utf8_lossy(line).into());
        }
        self.line.clear();
    }
}

pub struct ErrorReader {
    kept: Arc<Mutex<Kept>>,
    /// Disconnects when the pipe has been read to its end.
    drained: Receiver<()>,
}

impl ErrorReader {
    pub fn drain(mut pipe: ChildStderr, tap: Tap) -> io::Result<Self> {
        let (reading, drained) = mpsc::channel();
        let kept = Arc::new(Mutex::new(Kept::default()));
        let shared = Arc::clone(&kept);
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 64 << 10];
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                tap.note('!', &chunk[..length]);
                let mut kept = held(shared.lock());
                kept.add(&chunk[..length]);
            }
            drop(reading);
        })?;
        Ok(Self { kept, drained })
    }

    /// Waits a moment for the last words of a child that has ended.
    pub fn finish(self) -> Remains {
        let _ = self.drained.recv_timeout(Duration::from_millis(300));
        let mut kept = held(self.kept.lock());
        kept.end_line();
        let last_words = String::from_utf8_lossy(&kept.tail).trim().to_owned();
        Remains { last_words, data_lines: std::mem::take(&mut kept.data_lines) }
    }
}
