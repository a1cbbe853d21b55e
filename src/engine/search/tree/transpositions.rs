//! Where a position's replies lie in the pool, so that other move orders can share them.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::zeroed::{Zeroable, ZeroedArray};
use crate::engine::hints::prefetch;
use crate::engine::search::Tuning;
use crate::game::{Player, Position};

/// Arbitrary odd numbers, about half of whose bits are set.
const PLACE_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
const CHECK_FACTOR: u64 = 0xb7e1_5162_8aed_2a6b;

/// Two independent hashes of what still matters in a position. That leaves out the last move and
/// the stones of closed boards. A look-up takes another position for its own once in 2^64 times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    place: u64,
    check: u64,
}

impl Key {
    #[inline]
    pub fn of(position: &Position) -> Self {
        let closed = position.closed_boards();
        let [x, o] = Player::BOTH.map(|player| position.stones(player));
        let mut words = [0, 0, 0, position.side_to_move().index() as u64];
        for board in 0..9 {
            let stones = u64::from(x[board].bits()) << 9 | u64::from(o[board].bits());
            words[board / 3] =
                words[board / 3] << 18 | (stones * u64::from(!closed.contains(board)));
        }
        let [x, o] = Player::BOTH.map(|player| position.won(player));
        for boards in [x, o, closed, position.playable_boards()] {
            words[3] = words[3] << 9 | u64::from(boards.bits());
        }
        let hash = |factor: u64| {
            words.iter().fold(factor, |hash, word| {
                let product = u128::from(hash ^ word) * u128::from(factor);
                product as u64 ^ (product >> 64) as u64
            })
        };
        Self { place: hash(PLACE_FACTOR), check: hash(CHECK_FACTOR) }
    }
}

/// Whether the moves that lead to `position` share its replies.
pub fn is_shared(position: &Position, tuning: &Tuning) -> bool {
    position.ply() as f32 >= tuning.first_shared_ply
}

/// The key of `position`, if its replies are shared.
#[inline]
pub fn shared_key(position: &Position, tuning: &Tuning) -> Option<Key> {
    is_shared(position, tuning).then(|| Key::of(position))
}

/// What a move gets when it is first searched: its replies, and a first opinion of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expansion {
    pub first_reply: u32,
    pub reply_count: u8,
    /// These two are as a node holds them.
    pub doubt: u8,
    pub estimate: i16,
}

impl Expansion {
    pub fn replies(self) -> Range<usize> {
        self.first_reply as usize..self.first_reply as usize + usize::from(self.reply_count)
    }

    fn to_bits(self) -> u64 {
        u64::from(self.first_reply)
            | u64::from(self.reply_count) << 32
            | u64::from(self.doubt) << 40
            | u64::from(self.estimate as u16) << 48
    }

    fn from_bits(bits: u64) -> Self {
        Self {
            first_reply: bits as u32,
            reply_count: (bits >> 32) as u8,
            doubt: (bits >> 40) as u8,
            estimate: (bits >> 48) as i16,
        }
    }
}

pub struct Slot {
    /// Stands for the key, the era and the content, so a mix of two threads' writes is no match.
    seal: AtomicU64,
    content: AtomicU64,
}

// SAFETY: both fields are integers.
unsafe impl Zeroable for Slot {
    fn rewrite(&self, zero: u64) {
        self.seal.fetch_add(zero, Relaxed);
    }
}

/// A position has one slot, and takes it from any other. An entry is found only in the `era` in
/// which it was written, so a new era empties the table in no time.
pub struct Transpositions(pub ZeroedArray<Slot>);

impl Transpositions {
    #[inline]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.slot(key), size_of::<Slot>());
    }

    #[inline]
    pub fn find(&self, key: Key, era: u64) -> Option<Expansion> {
        let slot = self.slot(key);
        let content = slot.content.load(Acquire);
        (slot.seal.load(Relaxed) == seal(key, era, content)).then(|| Expansion::from_bits(content))
    }

    #[inline]
    pub fn record(&self, key: Key, era: u64, expansion: Expansion) {
        let (slot, content) = (self.slot(key), expansion.to_bits());
        slot.seal.store(seal(key, era, content), Relaxed);
        slot.content.store(content, Release);
    }

    fn slot(&self, key: Key) -> &Slot {
        &self.0[((u128::from(key.place) * self.0.len() as u128) >> 64) as usize]
    }
}

fn seal(key: Key, era: u64, content: u64) -> u64 {
    key.check ^ era.wrapping_mul(PLACE_FACTOR) ^ content
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn an_entry_is_found_by_its_own_key_in_its_own_era() {
        let table = Transpositions(ZeroedArray::new(size_of::<Slot>()).unwrap());
        let start = Position::new(Rules::Standard);
        let [key, other] = [start, start.after("e5".parse().unwrap())].map(|at| Key::of(&at));
        let expansion =
            Expansion { first_reply: u32::MAX, reply_count: 81, doubt: 7, estimate: -2 };
        assert_eq!(table.find(key, 0), None);
        table.record(key, 0, expansion);
        assert_eq!(table.find(key, 0), Some(expansion));
        assert_eq!([table.find(key, 1), table.find(other, 0)], [None; 2]);
    }
}
