//! What can be wrong with a record, and where.

use std::error::Error;
use std::{fmt, io};

use super::pgn::result_text;
use crate::game::{IllegalMove, Outcome, Rules, Square};
use crate::support::quoted::Quoted;

/// A game that cannot be read, or stray text where one should be.
#[derive(Debug)]
pub struct ReadError {
    /// Counted from 1, as are the lines. Stray text has 0.
    pub game: u64,
    pub line: u64,
    /// The end of what was passed over.
    pub last_line: u64,
    pub problem: Problem,
}

impl ReadError {
    /// Whether the rest of the input stays unread.
    pub fn is_fatal(&self) -> bool {
        matches!(self.problem, Problem::Io(_) | Problem::TooLong(_) | Problem::NoGames(_))
    }

    pub fn is_game(&self) -> bool {
        self.game > 0
    }

    /// The error, and what was done about it.
    pub fn as_warning(&self) -> String {
        let what = if self.is_game() { "The game" } else { "The text" };
        match self.last_line {
            _ if self.is_fatal() => format!("{self}. The rest is not read."),
            last if last > self.line => format!("{self}. {what} is skipped, up to line {last}."),
            _ => format!("{self}. {what} is skipped."),
        }
    }
}

#[derive(Debug)]
pub enum Problem {
    Io(io::Error),
    /// The input is another kind of file, or fails before its first line.
    NoGames(String),
    /// The limit, in bytes.
    TooLong(u64),
    Malformed(String),
    UnknownWord(String),
    BareNumber(String),
    /// A comment or a variation.
    NeverClosed(&'static str),
    /// Our writer stopped in the middle of the game.
    Cut,
    Illegal {
        ply: usize,
        square: Square,
        why: IllegalMove,
    },
    WrongResult {
        stated: Outcome,
        actual: Outcome,
        rules: Rules,
    },
}

impl Problem {
    pub(super) fn unreadable(what: &str, text: &str, why: impl fmt::Display) -> Self {
        Self::Malformed(format!("cannot read {what} {}: {why}", Quoted(text)))
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// For a line that must give a position.
pub const NO_POSITION: &str =
    "the line gives no position: write moves, a FEN or `startpos`, in no brackets or tag";

/// Numbers can mean several things, so the user must say which.
pub(super) const NUMBERS_HINT: &str =
    "for a list of numbers, use `ninefold convert --from indices`, `openspiel` or `rowcol`";

pub(super) const ENCODING_HINT: &str = "name its encoding, as in --encoding windows-1251";
const UTF16_HINT: &str = "if it is UTF-16, give --encoding";
pub(super) const ALL_WARNINGS_HINT: &str = "; `ninefold convert` shows them all";

/// An error or a warning of the reader, reworded for a user who has no command line.
pub fn without_flags(message: &str) -> String {
    message
        .replace(NUMBERS_HINT, "for a list of numbers, choose its notation")
        .replace(ENCODING_HINT, "choose its encoding, such as windows-1251")
        .replace(UTF16_HINT, "if it is UTF-16, choose that encoding")
        .replace(ALL_WARNINGS_HINT, "")
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::TooLong(limit) => write!(f, "the game is longer than {} MiB", limit >> 20),
            Self::Malformed(message) | Self::NoGames(message) => f.write_str(message),
            Self::UnknownWord(word) if word.contains("\0\0") => {
                f.write_str("there is a run of zero bytes, as a power cut leaves")
            }
            Self::UnknownWord(word) if word.contains('\0') => {
                write!(f, "{} has zero bytes; {UTF16_HINT}", Quoted(word))
            }
            Self::UnknownWord(word) => write!(f, "{} is not a square from a1 to i9", Quoted(word)),
            Self::BareNumber(text) => {
                write!(f, "{} is not a square from a1 to i9; {NUMBERS_HINT}", Quoted(text))
            }
            Self::NeverClosed(what) => write!(f, "{what} is never closed"),
            Self::Cut => f.write_str("the game is cut short"),
            Self::Illegal { ply, square, why } => {
                write!(f, "ply {ply}: illegal move {square}: {why}")
            }
            Self::WrongResult { stated, actual, rules } => write!(
                f,
                "the result says {}, but under {rules} rules the moves end {}",
                result_text(Some(*stated)),
                result_text(Some(*actual))
            ),
        }
    }
}

impl Error for Problem {}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game {
            _ if matches!(self.problem, Problem::NoGames(_)) => self.problem.fmt(f),
            0 => write!(f, "line {}: {}", self.line, self.problem),
            game => write!(f, "line {}, game {game}: {}", self.line, self.problem),
        }
    }
}

impl Error for ReadError {}

/// Something that was read, but perhaps not as its writer meant it.
#[derive(Debug)]
pub struct Warning {
    pub line: u64,
    pub text: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.text)
    }
}

/// A game cannot be read. It displays as the line, the game's number and the cause.
#[derive(Debug)]
pub struct RecordError(pub(super) ReadError);

impl RecordError {
    /// The line of the problem, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// Whether the rest of the text stays unread.
    pub fn is_fatal(&self) -> bool {
        self.0.is_fatal()
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Error for RecordError {}
