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
