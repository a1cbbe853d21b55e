//! The ways to lose a game other than on the board.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Time,
    Illegal,
    Crash,
    Flood,
    Memory,
}

impl FaultKind {
    /// In the order of their discriminants, as the results name them.
    pub const NAMES: [&str; 5] = ["time", "illegal", "crash", "flood", "memory"];

    /// The value of a record's `Termination` tag.
    pub const fn termination(self) -> &'static str {
        match self {
            Self::Time => "time forfeit",
            Self::Illegal => "illegal move",
            Self::Crash => "crash",
            Self::Flood => "flood",
            Self::Memory => "memory",
        }
    }

    /// The fault that ended a game, in our words or those of cutegames.
    pub fn of(record: &crate::record::Record) -> Option<Self> {
        let words = record.tags.get("Termination").or(record.tags.get("Adjudicated"))?;
        Some(match words.trim().to_lowercase().as_str() {
            "time forfeit" | "out of time" => Self::Time,
            "illegal move" => Self::Illegal,
            "crash" | "crashed" => Self::Crash,
            "flood" => Self::Flood,
            "memory" => Self::Memory,
            _ => return None,
        })
    }
}

/// Why a player gave no answer that can be used.
#[derive(Debug)]
pub enum Failure {
    /// The player loses the game, for this reason.
    Fault(FaultKind, String),
    /// The match cannot go on as it was set up.
    Setup(String),
    /// The match is stopping, and the game does not count.
    Stopped,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(_, reason) | Self::Setup(reason) => f.write_str(reason),
            Self::Stopped => f.write_str("was stopped"),
        }
    }
}
