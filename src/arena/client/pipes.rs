//! A thread for each of a child's pipes, so that none of them can block its owner.
//!
//! The threads are never joined: a stray grandchild could hold a pipe open for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use super::log::Tap;

pub const MAX_LINE_BYTES: usize = 64 << 10;
const QUEUED_LINES: usize = 256;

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
