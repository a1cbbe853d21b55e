//! A thread for each of a child's pipes, so that none of them can block its owner.
//!
//! The threads are never joined: a stray grandchild could hold a pipe open for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::log::Tap;

pub const MAX_LINE_BYTES: usize = 64 << 10;
const QUEUED_LINES: usize = 256;
const KEPT_ERROR_BYTES: usize = 2000;

/// Writes whatever is sent, and closes the pipe when the sender is dropped.
pub fn feed(mut pipe: ChildStdin) -> io::Result<Sender<String>> {
    let (sender, texts) = mpsc::channel::<String>();
    let work = move || texts.iter().try_for_each(|text| pipe.write_all(text.as_bytes()));
    thread::Builder::new().spawn(work)?;
    Ok(sender)
}

pub struct Line {
    /// Without its line break. Longer than `MAX_LINE_BYTES` if it was too long to read whole.
    pub text: String,
    pub arrived: Instant,
}

pub fn read_lines(pipe: ChildStdout, tap: Tap) -> io::Result<Receiver<Line>> {
    let (sender, lines) = mpsc::sync_channel(QUEUED_LINES);
    thread::Builder::new().spawn(move || {
        let (mut pipe, mut bytes) = (BufReader::new(pipe), Vec::new());
        let room = MAX_LINE_BYTES as u64 + 1;
        while let Ok(1..) = pipe.by_ref().take(room).read_until(b'\n', &mut bytes) {
            let arrived = Instant::now();
            tap.note('>', &bytes);
            let text = String::from_utf8_lossy(&bytes);
            let text = text.lines().next().unwrap_or_default().to_owned();
            if sender.send(Line { text, arrived }).is_err() {
                break;
            }
            bytes.clear();
        }
    })?;
    Ok(lines)
}

/// The last of what a child wrote to its standard error.
pub struct ErrorTail {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the pipe has been read to its end.
    drained: Receiver<()>,
}

impl ErrorTail {
    pub fn drain(mut pipe: ChildStderr, tap: Tap) -> io::Result<Self> {
        let (reading, drained) = mpsc::channel();
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let tail = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 64 << 10];
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                tap.note('!', &chunk[..length]);
                let Ok(mut tail) = tail.lock() else { break };
                tail.extend_from_slice(&chunk[..length]);
                let excess = tail.len().saturating_sub(KEPT_ERROR_BYTES);
                tail.drain(..excess);
            }
            drop(reading);
        })?;
        Ok(Self { bytes, drained })
    }

    /// Waits a moment for the last words of a child that has ended.
    pub fn last_words(&self) -> String {
        let _ = self.drained.recv_timeout(Duration::from_millis(300));
        let bytes = self.bytes.lock().map(|bytes| bytes.clone()).unwrap_or_default();
        String::from_utf8_lossy(&bytes).trim().to_owned()
    }
}
