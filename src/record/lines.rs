//! Text, a line at a time, in bounded memory.

use std::collections::VecDeque;
use std::fmt::Write;
use std::io::{self, BufRead, Read};

use super::error::ENCODING_HINT;
use super::Warning;
use crate::support::file_kind::{self, FileKind};

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
/// A power cut may leave so many zero bytes in a line, which count toward no other limit.
const MAX_ZEROS: usize = 64 << 20;

/// Splits input at LF, CRLF or CR.
pub struct Lines<R> {
    input: R,
    /// Bytes that were looked at, and come before the rest of the input.
    ahead: VecDeque<u8>,
    bytes: Vec<u8>,
    /// The number of the latest line, from 1.
    pub number: u64,
    /// Where the latest line starts in the input.
    pub offset: u64,
    /// The zero bytes before the latest line.
    zeros: u64,
    pub(super) max_bytes: usize,
    /// If wanted, the bytes up to the end of the latest line that nobody has taken yet.
    pub(super) kept: Option<Vec<u8>>,
    /// About the lines so far, for whoever reads them to pass on.
    pub(super) warnings: Vec<Warning>,
    has_bad_bytes: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            ahead: VecDeque::new(),
            bytes: Vec::new(),
            number: 0,
            offset: 0,
            zeros: 0,
            max_bytes: MAX_LINE_BYTES,
            kept: None,
            warnings: Vec::new(),
            has_bad_bytes: false,
        }
    }

    /// Replaces `line` with the next one, its line break included. False at the end of the input.
    pub fn read(&mut self, line: &mut String) -> io::Result<bool> {
        self.offset += self.bytes.len() as u64;
        self.zeros += count_zeros(&self.bytes) as u64;
        self.bytes.clear();
        line.clear();
        let mut zeros = 0;
        let mut input = (&mut self.ahead).chain(&mut self.input);
        while !matches!(self.bytes.last(), Some(b'\n' | b'\r')) {
            let chunk = input.fill_buf()?;
            if chunk.is_empty() {
                break;
            }
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let taken = end.map_or(chunk.len(), |end| end + 1);
            self.bytes.extend_from_slice(&chunk[..taken]);
            zeros += count_zeros(&chunk[..taken]);
            input.consume(taken);
            if self.bytes.len() - zeros.min(MAX_ZEROS) > self.max_bytes {
                self.number += 1;
                let limit = self.max_bytes >> 20;
                return Err(io::Error::other(format!("a line is longer than {limit} MiB")));
            }
        }
        if self.bytes.ends_with(b"\r") && input.fill_buf()?.starts_with(b"\n") {
            self.bytes.push(b'\n');
            input.consume(1);
        }
        self.number += u64::from(!self.bytes.is_empty());
        if let Some(kept) = &mut self.kept {
            kept.extend_from_slice(&self.bytes);
        }
        self.spell_out(line);
        Ok(!line.is_empty())
    }

    /// Where the latest line ends in the input.
    pub(super) fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }

    /// How much text came before the latest line, by which a game's length is limited.
    pub(super) fn text_bytes(&self) -> u64 {
        self.offset - self.zeros.min(MAX_ZEROS as u64)
    }

    /// Refuses one of our own files that is not of an `accepted` kind. Call it before any reading.
    pub fn check_kind(&mut self, wanted: &str, accepted: &[FileKind]) -> anyhow::Result<()> {
        self.ahead.extend(file_kind::read_head(&mut self.input)?);
        file_kind::check(self.ahead.make_contiguous(), wanted, accepted)
    }

    /// One replacement character for all bad bytes would make different names the same.
    fn spell_out(&mut self, line: &mut String) {
        if let Ok(text) = std::str::from_utf8(&self.bytes) {
            return line.push_str(text);
        }
        for chunk in self.bytes.utf8_chunks() {
            line.push_str(chunk.valid());
            for byte in chunk.invalid() {
                let _ = write!(line, "<{byte:02X}>");
            }
        }
        if !std::mem::replace(&mut self.has_bad_bytes, true) {
            let text = "the text is not UTF-8, so some bytes are shown by number, as in <E9>";
            self.warn(self.number, format!("{text}; {ENCODING_HINT}"));
        }
    }

    pub(super) fn warn(&mut self, line: u64, text: impl Into<String>) {
        self.warnings.push(Warning { line, text: text.into() });
    }

    /// Shows `look` the coming lines until it has seen enough, and leaves them to be read.
    pub(super) fn look_ahead<T>(
        &mut self,
        max_bytes: usize,
        mut look: impl FnMut(&str) -> Option<T>,
    ) -> io::Result<Option<T>> {
        let before = (self.number, self.offset, self.zeros, self.bytes.clone(), self.kept.take());
        let (mut line, mut passed, mut found) = (String::new(), Vec::new(), None);
        while found.is_none() && passed.len() <= max_bytes && self.read(&mut line)? {
            passed.extend_from_slice(&self.bytes);
            found = look(&line);
        }
        (self.number, self.offset, self.zeros, self.bytes, self.kept) = before;
        passed.into_iter().rev().for_each(|byte| self.ahead.push_front(byte));
        Ok(found)
    }
}

fn count_zeros(bytes: &[u8]) -> usize {
    // Nearly all lines have none, which is quicker to find out than a count.
    if bytes.contains(&0) {
        bytes.iter().map(|&byte| usize::from(byte == 0)).sum()
    } else {
        0
    }
}
