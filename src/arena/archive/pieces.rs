//! A match's file cut into games by their layout alone, so that damage to one cannot hide another.

use std::io::{BufRead, Read};

use anyhow::{ensure, Result};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const MAX_PIECE_BYTES: u64 = 64 << 20;

/// One game with the empty lines after it, or whatever stands between two.
#[derive(Default)]
pub struct Piece {
    pub bytes: Vec<u8>,
    /// Where it starts: the byte from 0, and the line from 0.
    pub offset: u64,
    pub line: u64,
}

impl Piece {
    /// Without the zeros that a power cut leaves where data had not reached the disk.
    pub fn written(&self) -> &[u8] {
        let end = self.bytes.iter().rposition(|&byte| byte != 0 && !byte.is_ascii_whitespace());
        let bytes = &self.bytes[..end.map_or(0, |last| last + 1)];
        bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
    }

    /// Whether it starts as a match's game does, however soon it ends.
    pub fn starts_as_ours(&self, first_line: &[u8]) -> bool {
        self.written().iter().zip(first_line).all(|(byte, expected)| byte == expected)
    }

    /// Whether it is a match's game, as far as the zeros in it let one tell.
    pub fn is_ours_with_zeros(&self, first_line: &[u8]) -> bool {
        let mut start = self.written().iter().zip(first_line);
        self.written().contains(&0)
            && start.all(|(byte, expected)| byte == expected || *byte == 0)
            && (self.starts_as_ours(first_line) || self.ends_with_result())
    }

    pub fn ends_with_result(&self) -> bool {
        let last = self.written().rsplit(|&it| it.is_ascii_whitespace() || it == b'}').next();
        matches!(last, Some(b"1-0" | b"0-1" | b"1/2-1/2" | b"*"))
    }

    pub fn is_text(&self) -> bool {
        let is_plain = |text: &str| text.chars().all(|it| it.is_whitespace() || !it.is_control());
        std::str::from_utf8(self.written()).is_ok_and(is_plain)
    }

    /// A tag's value as it is spelt, if its line is whole.
    pub fn tag(&self, name: &str) -> Option<&[u8]> {
        let start = format!("[{name} \"");
        let mut lines = self.bytes.split(|&byte| byte == b'\n');
        lines
            .find_map(|line| line.trim_ascii().strip_prefix(start.as_bytes())?.strip_suffix(b"\"]"))
            .filter(|value| !value.contains(&0))
    }
}

/// Shows each piece to `visit`, in order. Every game of the match starts with `first_line`.
pub fn cut(
    mut input: impl BufRead,
    first_line: &[u8],
    mut visit: impl FnMut(Piece) -> Result<()>,
) -> Result<()> {
    let (mut piece, mut line) = (Piece::default(), Vec::new());
    let (mut lines, mut follows_gap, mut is_over) = (0, false, false);
    while input.by_ref().take(MAX_PIECE_BYTES).read_until(b'\n', &mut line)? > 0 {
        let text = line.trim_ascii_end();
        // After a torn end, the next game starts in the middle of a line.
        let start = text.strip_suffix(first_line).map(<[u8]>::len);
        let starts_other = follows_gap && !text.is_empty() && (is_over || text.starts_with(b"["));
        let start = start.or(starts_other.then_some(0));
        if let Some(start) = start {
            piece.bytes.extend_from_slice(&line[..start]);
            let offset = piece.offset + piece.bytes.len() as u64;
            visit(std::mem::replace(&mut piece, Piece { bytes: Vec::new(), offset, line: lines }))?;
        }
        piece.bytes.extend_from_slice(&line[start.unwrap_or(0)..]);
        let size = piece.bytes.len() as u64;
        ensure!(size < MAX_PIECE_BYTES, "line {}: it is too long for a game", piece.line + 1);
        if text.is_empty() && !follows_gap {
            is_over = piece.ends_with_result();
        }
        (lines, follows_gap) = (lines + 1, text.is_empty());
        line.clear();
    }
    visit(piece)
}
