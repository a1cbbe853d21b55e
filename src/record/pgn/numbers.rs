//! Numbers among the moves: CodinGame's `row col`, and those that could mean anything.

use super::token::{is_gap, parse_result, split_word, Token};
use super::Dialect;
use crate::game::Square;
use crate::record::notation::Start;
use crate::record::Problem;

/// Reads what starts with a whole number, and returns the text after it.
pub fn read(text: &str, starts_line: bool, dialect: Dialect) -> Option<(Token, &str)> {
    let (first, after_first) = number(text)?;
    let bare = |after| Some((Token::Bad(Problem::BareNumber(before(text, after).into())), after));
    let Some((second, after)) = number(after_first.trim_start_matches(is_separator)) else {
        let (next, _) = split_word(after_first.trim_start_matches(is_separator));
        let is_move_number = next.get(..2).is_some_and(|start| start.parse::<Square>().is_ok());
        return match usize::try_from(first) {
            Ok(number) if is_move_number => Some((Token::Number(number), after_first)),
            _ => bare(after_first),
        };
    };
    if (first, second) == (-1, -1) {
        return Some((Token::Start(Start::Empty), after));
    }
    let Some(square) = square_at(first, second) else {
        let message = format!(
            "{first} {second} is not a row and column from 0 to 8; {}",
            crate::record::error::NUMBERS_HINT
        );
        return Some((Token::Bad(Problem::Malformed(message)), after));
    };
    if starts_line && dialect != Dialect::RowsAndColumns && are_indices(text) {
        return bare("");
    }
    let rest = after.trim_start_matches(is_gap);
    Some(if starts_line && is_message(rest) {
        (Token::Action(square, rest.trim_end().into()), "")
    } else {
        (Token::Action(square, String::new()), after)
    })
}

/// Whether a bot's message could as well be more numbers of a list.
pub fn is_numeric(message: &str) -> bool {
    !message.is_empty() && all_numbers(message).is_some()
}

/// The squares that a bot's message may name, as `row col` or in our way.
pub fn squares_in(message: &str) -> Vec<Square> {
    let words = message.split(|it: char| !it.is_alphanumeric() && it != '.');
    let words: Vec<_> = words.map(|it| it.trim_matches('.')).filter(|it| !it.is_empty()).collect();
    let actions =
        words.windows(2).filter_map(|it| square_at(it[0].parse().ok()?, it[1].parse().ok()?));
    actions.chain(words.iter().filter_map(|word| word.parse().ok())).collect()
}

fn is_separator(letter: char) -> bool {
    is_gap(letter) || letter == ';'
}

fn before<'a>(text: &'a str, after: &str) -> &'a str {
    text[..text.len() - after.len()].trim_end()
}

fn number(text: &str) -> Option<(i32, &str)> {
    text.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-').then_some(())?;
    let (word, after) = split_word(text);
    Some((word.parse().ok()?, after))
}

fn square_at(row: i32, column: i32) -> Option<Square> {
    Square::from_row_column(row.try_into().ok()?, column.try_into().ok()?)
}

fn all_numbers(text: &str) -> Option<Vec<usize>> {
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok().filter(|&number| number < Square::COUNT)).collect()
}

/// Whether the line starts like a game of indices, in which each move sends the next to its board.
fn are_indices(line: &str) -> bool {
    all_numbers(line).is_some_and(|numbers| {
        numbers.len() > 2
            && numbers[..3].windows(2).all(|pair| pair[0] % 9 == pair[1] / 9)
            && numbers[0] != numbers[1]
    })
}

/// Whether the rest of a `row col` line is a bot's message, and not more of the game.
fn is_message(rest: &str) -> bool {
    let next_action = || {
        let (row, after) = number(rest)?;
        square_at(row, number(after.trim_start_matches(is_separator))?.0)
    };
    let is_more = rest.is_empty()
        || rest.starts_with(['{', ';', '#'])
        || next_action().is_some()
        || parse_result(rest.trim_end()).is_some();
    !is_more
}
