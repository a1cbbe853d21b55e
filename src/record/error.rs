//! What can be wrong with a record, and where.

use std::error::Error;
use std::{fmt, io};

use super::lexer::MAX_GAME_BYTES;
use super::writer::result_text;
use crate::game::{IllegalMove, Outcome, Rules, Square};

#[derive(Debug)]
pub struct ReadError {
    /// Counted from 1, as is the line.
    pub game: u64,
    pub line: u64,
    pub problem: Problem,
}

#[derive(Debug)]
pub enum Problem {
    Io(io::Error),
    Malformed(String),
    TooLong,
    UnclosedTag,
    /// The writer stopped in the middle of the game that starts at this byte.
    Cut {
        offset: u64,
    },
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

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Malformed(message) => f.write_str(message),
            Self::TooLong => write!(f, "the game is longer than {} MiB", MAX_GAME_BYTES >> 20),
            Self::UnclosedTag => f.write_str("a tag must read [Name \"value\"], on one line"),
            Self::Cut { .. } => f.write_str("the game is cut short"),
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

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, game {}: {}", self.line, self.game, self.problem)
    }
}

impl Error for ReadError {}
