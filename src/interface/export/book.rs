//! A book's two repertoires, as the numbers that the bot's own book is read from.

use std::collections::HashMap;

use super::{packed_constants, pasted_units};
use crate::engine::book::{Book, Repertoire};
use crate::game::{Canonical, CanonicalKey, Player, Position, Rules, Square};

/// About 7,500 units. More would seldom be met, and take time to unpack.
const MOST_MOVES: usize = 10_000;

/// A position, and the canonical name of the bot's move in it.
type BookChoice = (CanonicalKey, Square);

/// The constants `BOOK` and `BOOK_SIZES` within `room` units, and how many moves they hold. `None`
/// if there is no room even for an empty book.
pub fn constants(book: Option<&Book>, room: usize) -> Option<(String, usize)> {
    let fitted = |choices: &[BookChoice]| {
        let (numbers, count) = numbers(choices);
        let text = packed_constants("BOOK", &numbers, &[[1, 1, numbers.len(), 1]]);
        (pasted_units(&text) <= room).then_some((text, count))
    };
    fitted(&[])?;
    let choices = book.map(choices).unwrap_or_default();
    let fewer = |&count: &usize| Some(count * 19 / 20);
    std::iter::successors(Some(choices.len().min(MOST_MOVES)), fewer)
        .find_map(|count| fitted(&choices[..count]))
}

/// The choices of both sides, those that games meet most often first.
fn choices(book: &Book) -> Vec<BookChoice> {
    let mut all = Player::BOTH.map(|side| Repertoire::new(book, side).moves()).concat();
    all.sort_by(|a, b| b.2.total_cmp(&a.2));
    let choice = |(position, square, _)| {
        let canonical = Canonical::of(&position);
        (canonical.key, canonical.square(square))
    };
    all.into_iter().map(choice).collect()
}

/// What `BotBook::new` reads, and how many of the `choices` that is: one to which the others do not
/// lead is left out.
fn numbers(choices: &[BookChoice]) -> (Vec<i8>, usize) {
    let (mut unwritten, mut numbers) = (choices.iter().copied().collect(), Vec::new());
    for side in Player::BOTH {
        write(side, &Position::new(Rules::Standard), &mut unwritten, &mut numbers);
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
    use crate::game::Symmetry;
    use crate::interface::export::bot::BotBook;

    #[test]
    fn a_book_is_cut_to_the_room_that_is_left() {
        let book = Book::built_in(Rules::Standard);
        let (whole, all) = constants(book, usize::MAX).unwrap();
        let room = pasted_units(&whole) - 1;
        let (cut, fewer) = constants(book, room).unwrap();
        assert!(pasted_units(&cut) <= room && (all / 2..all).contains(&fewer));
        assert_eq!(constants(book, 20), None);
    }

    #[test]
    fn the_bot_gets_every_move_of_both_repertoires_in_every_image() {
        let book = Book::built_in(Rules::Standard).unwrap();
        let choices = choices(book);
        let (numbers, count) = numbers(&choices);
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
