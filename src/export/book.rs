//! A book's two repertoires, as the numbers that the bot's own book is read from.

use std::collections::HashMap;

use crate::book::{Book, Repertoire};
use crate::game::{Canonical, CanonicalKey, Player, Position, Square};

/// A position in which the bot has a move from the book.
pub struct Choice {
    key: CanonicalKey,
    /// The move's canonical name.
    name: Square,
}

/// The choices of both sides, those that games meet most often first.
pub fn choices(book: &Book) -> Vec<Choice> {
    let mut all = Player::BOTH.map(|side| Repertoire::new(book, side).moves()).concat();
    all.sort_by(|a, b| b.2.total_cmp(&a.2));
    let choice = |(position, square, _)| {
        let canonical = Canonical::of(&position);
        Choice { key: canonical.key, name: canonical.square(square) }
    };
    all.into_iter().map(choice).collect()
}

/// What `BotBook::new` reads, and how many of the `choices` that is: one to which the others do not
/// lead is left out.
pub fn numbers(start: &Position, choices: &[Choice]) -> (Vec<i8>, usize) {
    let mut unwritten = choices.iter().map(|choice| (choice.key, choice.name)).collect();
    let mut numbers = Vec::new();
    for side in Player::BOTH {
        write(side, start, &mut unwritten, &mut numbers);
    }
    (numbers, choices.len() - unwritten.len())
}

fn write(
    side: Player,
    position: &Position,
    unwritten: &mut HashMap<CanonicalKey, Square>,
    numbers: &mut Vec<i8>,
) {
    let canonical = Canonical::of(position);
    for (&square, number) in position.legal_moves().iter().zip(1..) {
        let next = position.after(square);
        let belongs = if position.side_to_move() == side {
            let is_chosen = unwritten.get(&canonical.key) == Some(&canonical.square(square));
            is_chosen && unwritten.remove(&canonical.key).is_some()
        } else {
            unwritten.contains_key(&Canonical::of(&next).key)
        };
        if belongs {
            numbers.push(number);
            write(side, &next, unwritten, numbers);
        }
    }
    numbers.push(0);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::bot::BotBook;
    use crate::game::{Rules, Symmetry};

    #[test]
    fn the_bot_gets_every_move_of_both_repertoires_in_every_image() {
        let book = Book::built_in(Rules::Standard).unwrap();
        let choices = choices(book);
        let (numbers, count) = numbers(&Position::new(Rules::Standard), &choices);
        assert!(count > 0 && count == choices.len());
        let read = BotBook::new(numbers);
        let moves = Player::BOTH.map(|side| Repertoire::new(book, side).moves()).concat();
        for ((position, square, _), symmetry) in moves.into_iter().zip(Symmetry::ALL.iter().cycle())
        {
            let image = symmetry.position(&position);
            let chosen = read.choose(&image, &image.legal_moves()).unwrap();
            let key = |position: Position| Canonical::of(&position).key;
            assert_eq!(key(image.after(chosen)), key(position.after(square)));
        }
    }
}
