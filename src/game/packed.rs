//! A position in a few bytes, for files and large maps.

use super::validate::validate;
use super::{Canonical, CanonicalKey, Grid, Position, Rules};

/// A board of a [`CanonicalKey`] has this many bits. From the top: X's stones, whether X owns it,
/// O's stones, whether O owns it, and whether it may be played in.
const BOARD_BITS: usize = 21;
/// The place of each player's bit of ownership, above which lie their stones.
const OWNER_BITS: [u32; 2] = [11, 1];

/// A position's canonical form, whole: three little-endian words, each with a row of boards from its
/// low bits up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedPosition(pub [u8; 24]);

impl PackedPosition {
    pub fn new(key: &CanonicalKey) -> Self {
        let mut bytes = [0; 24];
        for (word, row) in bytes.chunks_exact_mut(8).zip(key.boards.chunks_exact(3)) {
            let bits = row.iter().rev().fold(0, |bits, &it| bits << BOARD_BITS | u64::from(it));
            word.copy_from_slice(&bits.to_le_bytes());
        }
        Self(bytes)
    }

    /// The position, which has no last move. `None` unless a game under `rules` can have it, and it
    /// packs to these very bytes.
    pub fn unpack(self, rules: Rules) -> Option<Position> {
        let (words, _) = self.0.as_chunks();
        let boards: [u64; 9] =
            std::array::from_fn(|it| u64::from_le_bytes(words[it / 3]) >> (it % 3 * BOARD_BITS));
        let with_bit = |bit: u32| (0..9).filter(|&it| boards[it] >> bit & 1 == 1).collect::<Grid>();
        let stones =
            OWNER_BITS.map(|bit| boards.map(|it| Grid::from_bits((it >> bit >> 1) as u16)));
        let free = Position::from_parts(rules, stones, OWNER_BITS.map(with_bit), None);
        validate(&free, free.side_to_move()).ok()?;
        let position = with_bit(0).only_spot().map_or(free, |board| free.sending_to(board));
        (Self::new(&Canonical::of(&position).key) == self).then_some(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_of_a_game_comes_back_as_one_of_its_images() {
        for (rules, stride) in Rules::ALL.into_iter().flat_map(|it| (1..40).map(move |n| (it, n))) {
            let mut position = Position::new(rules);
            while !position.is_over() {
                let (key, moves) = (Canonical::of(&position).key, position.legal_moves());
                let image = PackedPosition::new(&key).unpack(rules).unwrap();
                assert_eq!((Canonical::of(&image).key, image.perft(2)), (key, position.perft(2)));
                position.play(moves[position.ply() * stride % moves.len()]);
            }
        }
        assert_eq!(PackedPosition([0xff; 24]).unpack(Rules::Standard), None);
    }
}
