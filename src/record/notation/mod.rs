//! The ways to write down a game or a position, ours and other programs'.

mod codingame;
mod diagram;
mod lists;
mod numbering;
mod replays;
mod start;
mod ultimattt;
mod utttai;
mod writer;

pub(super) use lists::Lists;
pub(super) use numbering::Numbering;
pub(super) use replays::Replays;
pub use start::read_position;
pub(super) use start::{is_link, Start};
pub use writer::Writer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Pgn,
    Moves,
    Fen,
    Rowcol,
    Indices,
    Openspiel,
    Utttai,
    Ultimattt,
    /// A replay, which can only be read.
    Codingame,
}

impl Notation {
    /// Each with its name and a description. The last can only be read.
    pub const READABLE: &[(&str, Self, &str)] = &[
        ("pgn", Self::Pgn, "Tags, moves, comments and variations"),
        ("moves", Self::Moves, "A game a line: e5 d6 a9"),
        ("fen", Self::Fen, "The last position"),
        ("rowcol", Self::Rowcol, "A move a line, as on CodinGame: 4 4"),
        ("indices", Self::Indices, "9 x board + cell: 40, 36, 0"),
        ("openspiel", Self::Openspiel, "OpenSpiel's actions: 4, 4, 0, 0"),
        ("utttai", Self::Utttai, "A uttt.ai link, or its 93 digits for a position"),
        ("ultimattt", Self::Ultimattt, "The last position, for nelhage/ultimattt"),
        ("codingame", Self::Codingame, "A replay's JSON"),
    ];
    pub const WRITABLE: &[(&str, Self, &str)] = Self::READABLE.split_last().unwrap().1;

    pub fn named(name: &str) -> Option<Self> {
        let mut entries = Self::READABLE.iter();
        entries.find(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| entry.1)
    }
}
