//! The bot's book: one move for each position that it knows. Needs only `std`.

use std::collections::HashMap;

use crate::game::{Canonical, CanonicalKey, Player, Position, Rules, Square};

/// The moves, by their canonical names.
#[derive(Default)]
pub struct BotBook(HashMap<CanonicalKey, Square>);

impl BotBook {
    /// `numbers` are two trees of moves, for X and for O. In a tree, each move is its place among
    /// the legal ones, counted from 1, and then the tree after it. A 0 ends the tree.
    pub fn new(numbers: Vec<i8>) -> Self {
        let (mut book, mut numbers) = (Self::default(), numbers.into_iter());
        for side in Player::BOTH {
            book.read(side, &Position::new(Rules::Standard), &mut numbers);
        }
        book
    }

    fn read(&mut self, side: Player, position: &Position, numbers: &mut impl Iterator<Item = i8>) {
        while let Some(number @ 1..) = numbers.next() {
            let square = position.legal_moves()[number as usize - 1];
            if position.side_to_move() == side {
                let canonical = Canonical::of(position);
                self.0.insert(canonical.key, canonical.square(square));
            }
            self.read(side, &position.after(square), numbers);
        }
    }

    /// The book's move, if it or a mirror image of it is `allowed`.
    pub fn choose(&self, position: &Position, allowed: &[Square]) -> Option<Square> {
        let canonical = Canonical::of(position);
        let name = *self.0.get(&canonical.key)?;
        allowed.iter().copied().find(|&square| canonical.square(square) == name)
    }
}
