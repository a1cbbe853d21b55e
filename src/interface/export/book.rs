//! A book's two repertoires, as the numbers that the bot's own book is read from.

use std::collections::{HashMap, HashSet};

use super::bot::BotBook;
use super::{packed_constants, pasted_units};
use crate::engine::book::{Book, Repertoire, RepertoireMove};
use crate::game::{Canonical, CanonicalKey, Player, Position, Rules, Square};

/// About 7,500 units. More would seldom be met, and take time to unpack.
const MOST_MOVES: usize = 10_000;

/// The canonical names of the bot's moves, by position.
type BotMoves = HashMap<CanonicalKey, Vec<Square>>;

/// As much of a book as there is room for.
pub struct FittedBook {
    /// The constants `BOOK` and `BOOK_SIZES`.
    pub constants: String,
    pub moves: usize,
    /// Each prepared line to its end, and whether the bot has all of it.
    pub prepared_lines: Vec<(Vec<Square>, bool)>,
}

/// `None` if `room` units are too few even for an empty book.
pub fn fit(book: Option<&Book>, room: usize) -> Option<FittedBook> {
    let packed = |moves: &[RepertoireMove]| {
        let numbers = numbers(moves);
        let constants = packed_constants("BOOK", &numbers, &[[1, 1, numbers.len(), 1]]);
        (pasted_units(&constants) <= room).then_some((numbers, constants))
    };
    packed(&[])?;
    let all = book.map(both_repertoires).unwrap_or_default();
    let mut counts =
        std::iter::successors(Some(all.len().min(MOST_MOVES)), |count| Some(count * 19 / 20));
    let (numbers, constants) = counts.find_map(|count| packed(&all[..count]))?;
    let kept = BotBook::new(numbers);
    let is_kept = |it: &&RepertoireMove| !kept.moves(&it.position, &[it.square]).is_empty();
    let (moves, prepared_lines) =
        (all.iter().filter(is_kept).count(), prepared_lines(&all, is_kept));
    Some(FittedBook { constants, moves, prepared_lines })
}

fn both_repertoires(book: &Book) -> Vec<RepertoireMove> {
    let mut all = Player::BOTH.map(|side| Repertoire::new(book, side).moves()).concat();
    all.sort_by(RepertoireMove::by_priority);
    all
}

/// A line ends at a prepared move that no other of its side follows.
fn prepared_lines(
    all: &[RepertoireMove],
    is_kept: impl Fn(&&RepertoireMove) -> bool,
) -> Vec<(Vec<Square>, bool)> {
    let prepared = || all.iter().filter(|it| it.is_prepared);
    let followed: HashSet<_> =
        prepared().map(|it| &it.line[..it.line.len().saturating_sub(2)]).collect();
    let ends = prepared().filter(|it| !followed.contains(&it.line[..]));
    ends.map(|it| (it.line.clone(), is_kept(&it))).collect()
}

/// What `BotBook::new` reads. A move to which the others do not lead is left out.
fn numbers(moves: &[RepertoireMove]) -> Vec<i8> {
    let (mut unwritten, mut numbers) = (BotMoves::new(), Vec::new());
    for RepertoireMove { position, square, .. } in moves {
        let canonical = Canonical::of(position);
        unwritten.entry(canonical.key).or_default().push(canonical.square(*square));
    }
    for side in Player::BOTH {
        write(side, &Position::new(Rules::Standard), &mut unwritten, &mut numbers);
    }
    numbers
}

fn write(side: Player, position: &Position, unwritten: &mut BotMoves, numbers: &mut Vec<i8>) {
    let (canonical, is_ours) = (Canonical::of(position), position.side_to_move() == side);
    let mut chosen =
        if is_ours { unwritten.remove(&canonical.key).unwrap_or_default() } else { Vec::new() };
    for (&square, number) in position.legal_moves().iter().zip(1..) {
        let next = position.after(square);
        let belongs = if is_ours {
            chosen.extract_if(.., |name| *name == canonical.square(square)).count() > 0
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

    #[test]
    fn a_book_is_cut_to_the_room_that_is_left() {
        let book = Book::built_in(Rules::Standard);
        let whole = fit(book, usize::MAX).unwrap();
        let room = pasted_units(&whole.constants) - 1;
        let cut = fit(book, room).unwrap();
        assert!(
            pasted_units(&cut.constants) <= room
                && (whole.moves / 2..whole.moves).contains(&cut.moves)
        );
        assert!(fit(book, 20).is_none());
    }

    #[test]
    fn two_bots_with_the_built_in_book_do_not_always_follow_one_line() {
        let book =
            BotBook::new(numbers(&both_repertoires(Book::built_in(Rules::Standard).unwrap())));
        let mut positions = vec![Position::new(Rules::Standard)];
        for _ in 0..10 {
            let next = |position: Position| {
                let moves = book.moves(&position, &position.legal_moves());
                moves.into_iter().map(move |square| position.after(square))
            };
            positions = positions.into_iter().flat_map(next).collect();
        }
        assert!(positions.len() >= 4, "{}", positions.len());
    }

    #[test]
    fn the_bot_gets_every_move_of_both_repertoires_in_every_image() {
        let moves = both_repertoires(Book::built_in(Rules::Standard).unwrap());
        assert!(!moves.is_empty());
        let read = BotBook::new(numbers(&moves));
        for (known, symmetry) in moves.into_iter().zip(Symmetry::ALL.iter().cycle()) {
            let image = symmetry.position(&known.position);
            let key = |position: Position| Canonical::of(&position).key;
            let mut chosen = read.moves(&image, &image.legal_moves()).into_iter();
            assert!(
                chosen.any(|it| key(image.after(it)) == key(known.position.after(known.square)))
            );
        }
    }
}
