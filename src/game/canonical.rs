//! One form for a position and all its mirror images, however they were reached.

use super::{Player, Position, Square, Symmetry};

/// Equal for two positions exactly if one is an image of the other, whatever their last moves.
/// Keys sort by ply, so a position comes before all that follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CanonicalKey {
    ply: u8,
    /// Each board's stones and owner, and whether it may be played in.
    pub(super) boards: [u32; 9],
}

/// How a position maps to its canonical form, which is the least of its eight images.
#[derive(Clone, Copy)]
pub struct Canonical {
    pub key: CanonicalKey,
    /// Which of `Symmetry::ALL` lead there. Several do if the position is symmetric.
    ways: [bool; 8],
}

impl Canonical {
    pub fn of(position: &Position) -> Self {
        let images = Symmetry::ALL.map(|symmetry| image(position, symmetry));
        let boards = images.into_iter().fold(images[0], Ord::min);
        let key = CanonicalKey { ply: position.ply() as u8, boards };
        Self { key, ways: images.map(|image| image == boards) }
    }

    /// A move's name in the canonical form. Moves that mirror each other get the same one.
    pub fn square(&self, square: Square) -> Square {
        let ways = Symmetry::ALL.into_iter().zip(self.ways).filter(|&(_, leads)| leads);
        let images = ways.map(|(symmetry, _)| symmetry.square(square));
        images.min_by_key(|image| image.index()).unwrap_or(square)
    }

    /// `moves` of the position, without those that mirror an earlier one.
    pub fn distinct(&self, moves: &[Square]) -> Vec<Square> {
        let mut is_new = [true; Square::COUNT];
        let first = |&square: &Square| std::mem::take(&mut is_new[self.square(square).index()]);
        moves.iter().copied().filter(first).collect()
    }
}

fn image(position: &Position, symmetry: Symmetry) -> [u32; 9] {
    let mut boards = [0; 9];
    for board in 0..9 {
        let [x, o] = Player::BOTH.map(|player| {
            let stones = symmetry.grid(position.stones(player)[board]).bits();
            u32::from(stones) << 1 | u32::from(position.won(player).contains(board))
        });
        let is_playable = position.playable_boards().contains(board);
        boards[symmetry.spot(board)] = x << 11 | o << 1 | u32::from(is_playable);
    }
    boards
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::Rules;

    fn after(moves: &str) -> Position {
        let squares = moves.split_whitespace().map(|word| word.parse().unwrap());
        squares.fold(Position::new(Rules::Standard), |position, square| position.after(square))
    }

    #[test]
    fn mirror_images_count_once() {
        let count =
            |moves| Canonical::of(&after(moves)).distinct(&after(moves).legal_moves()).len();
        assert_eq!(["", "e5", "e5 d6", "e5 e6", "e5 d6 b9"].map(count), [15, 2, 6, 6, 9]);
    }

    #[test]
    fn the_order_of_moves_does_not_count_but_the_board_to_play_in_does() {
        let key = |moves| Canonical::of(&after(moves)).key;
        assert_eq!(key("e5 d6 b8 f6 h8 d4 b2 f4"), key("e5 f6 h8 d6 b8 d4 b2 f4"));
        assert_ne!(key("e5 d6 b8 e6 e8 f4"), key("e5 f4 h2 e6 e8 d6"));
        assert_ne!(key("a9 b9 d9 c9"), key("d9 b9"));
        let [bound, free] = ["e5", "0000"].map(|last| {
            let fen = format!("9/9/9/9/4x4/9/9/9/9 o 1 {last}");
            Canonical::of(&Position::from_fen(Rules::Standard, &fen).unwrap()).key
        });
        assert_ne!(bound, free);
    }

    #[test]
    fn images_agree_on_the_key_and_on_the_names_of_moves() {
        for rules in Rules::ALL {
            let (mut position, mut keys) = (Position::new(rules), HashSet::new());
            while !position.is_over() {
                let (canonical, moves) = (Canonical::of(&position), position.legal_moves());
                assert!(keys.insert(canonical.key));
                for symmetry in Symmetry::ALL {
                    let image = Canonical::of(&symmetry.position(&position));
                    assert_eq!(image.key, canonical.key);
                    for &square in moves.iter() {
                        assert_eq!(image.square(symmetry.square(square)), canonical.square(square));
                    }
                }
                position.play(moves[position.ply() * 7 % moves.len()]);
            }
        }
    }
}
