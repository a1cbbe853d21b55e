//! Text, a line at a time, in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_LINE_BYTES: usize = 1 << 20;

pub fn open_text(path: &Path) -> io::Result<impl BufRead> {
    File::open(path).map(decode)
}

/// Reads UTF-8, or the encoding that a byte-order mark names.
pub fn decode(bytes: impl Read) -> impl BufRead {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    BufReader::with_capacity(1 << 16, text)
}

/// Splits input at LF, CRLF or CR.
pub struct Lines<R> {
    input: R,
    bytes: Vec<u8>,
    /// The number of the latest line, from 1.
    pub number: u64,
    /// Where the latest line starts in the input.
    pub offset: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, bytes: Vec::new(), number: 0, offset: 0 }
    }

    /// Replaces `line` with the next one, its line break included. False at the end of the input.
    pub fn read(&mut self, line: &mut String) -> io::Result<bool> {
        self.offset += self.bytes.len() as u64;
        self.bytes.clear();
        while !matches!(self.bytes.last(), Some(b'\n' | b'\r')) {
            let chunk = self.input.fill_buf()?;
            if chunk.is_empty() {
                break;
            }
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let taken = end.map_or(chunk.len(), |end| end + 1);
            self.bytes.extend_from_slice(&chunk[..taken]);
            self.input.consume(taken);
            if self.bytes.len() > MAX_LINE_BYTES {
                self.number += 1;
                return Err(io::Error::other("a line is longer than 1 MiB"));
            }
        }
        if self.bytes.ends_with(b"\r") && self.input.fill_buf()?.starts_with(b"\n") {
            self.bytes.push(b'\n');
            self.input.consume(1);
        }
        line.clear();
        line.push_str(&String::from_utf8_lossy(&self.bytes));
        self.number += u64::from(!line.is_empty());
        Ok(!line.is_empty())
    }

    /// The input after the latest line.
    pub fn into_inner(self) -> R {
        self.input
    }

    /// Whether the input ended with the latest line, before any line break.
    pub(super) fn is_exhausted(&self) -> bool {
        !matches!(self.bytes.last(), Some(b'\n' | b'\r'))
    }
}
