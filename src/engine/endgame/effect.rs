//! What a stone does to its own board.

use super::boards::{Class, Mark};
use super::lanes::Row;
use super::order::merit_in_board;

/// For one class and one player, by cell.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Effect {
    /// What is then true of the board, as the flags below.
    pub facts: Row,
    pub merit: Row,
}

impl Effect {
    /// The cell is free.
    pub const LEGAL: i16 = 1;
    pub const OPEN: i16 = 2;
    pub const WON: i16 = 4;
    pub const THREAT: i16 = 8;
    pub const RIVAL_HOPE: i16 = 16;
    pub const RIVAL_THREAT: i16 = 32;

    /// `after` gives the class that follows a stone of `side` on a cell.
    pub fn new<'a>(class: &Class, side: usize, after: impl Fn(usize) -> &'a Class) -> Self {
        let mut effect = Self::default();
        for cell in class.free.spots() {
            let after = after(cell);
            let flags = [
                (Self::LEGAL, true),
                (Self::OPEN, !after.free.is_empty()),
                (Self::WON, after.has(side, Mark::Won)),
                (Self::THREAT, after.has(side, Mark::Threat)),
                (Self::RIVAL_HOPE, after.has(side ^ 1, Mark::Hope)),
                (Self::RIVAL_THREAT, after.has(side ^ 1, Mark::Threat)),
            ];
            let flags: i16 = flags.iter().map(|&(flag, is_true)| flag * i16::from(is_true)).sum();
            effect.facts[cell] = flags;
            effect.merit[cell] = merit_in_board(class, after, side);
        }
        effect
    }
}
