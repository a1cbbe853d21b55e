//! Telling a comment from a slip that would hide moves or games in one.

use std::io::{self, BufRead};

use super::tag_pair;
use super::token::{is_gap, parse_result, Token};
use crate::game::Square;
use crate::record::reader::MAX_GAME_BYTES;
use crate::record::Lines;

/// Looks for the `}` of a comment that starts with `text`. Returns 0 if there is one, and otherwise
/// the number of the line at which the search was given up.
///
/// A `}` of a later game does not count. That game shows by tags that follow a result or an empty
/// line, or by a `{` of its own after any tag or result.
pub fn unclosed_before(text: &str, lines: &mut Lines<impl BufRead>) -> io::Result<u64> {
    if text.contains('}') {
        return Ok(0);
    }
    let mut number = lines.number;
    let mut may_be_between_games = ends_with_result(text);
    let mut has_left_game = may_be_between_games;
    let is_closed = lines.look_ahead(MAX_GAME_BYTES as usize, |line| {
        number += 1;
        let line = line.trim_matches(is_gap);
        let is_tag = line.starts_with('[') && matches!(tag_pair::read(line).0, Token::Tag(..));
        has_left_game |= is_tag;
        let reopens = line.find(['{', '}']).is_some_and(|at| line[at..].starts_with('{'));
        if is_tag && may_be_between_games || reopens && has_left_game {
            return Some(false);
        }
        may_be_between_games = line.is_empty() || ends_with_result(line);
        has_left_game |= ends_with_result(line);
        line.contains('}').then_some(true)
    })?;
    Ok(match is_closed {
        Some(true) => 0,
        Some(false) => number,
        None => number + 1,
    })
}

fn ends_with_result(line: &str) -> bool {
    line.split_whitespace().next_back().and_then(parse_result).is_some()
}

/// Whether the `;` between these texts stands between moves, as in `e5;d6` or `e5; d6; a9`.
pub fn is_separator(before: &str, after: &str) -> bool {
    let after = after.split(['#', '{']).next().unwrap_or_default();
    let is_of_game = |word: &&str| {
        without_number(word).is_none_or(is_square)
            || word.parse::<i8>().is_ok()
            || parse_result(word).is_some()
    };
    let (known, all) = (words(after).filter(is_of_game).count(), words(after).count());
    let touches_before = !before.ends_with(char::is_whitespace);
    let touches_both = touches_before && !after.starts_with(char::is_whitespace);
    if after.contains(';') {
        known * 2 >= all
    } else {
        touches_before && known == all
            || touches_both && words(after).next().is_some_and(|word| is_of_game(&word))
    }
}

/// Whether the text is one move, or starts with two.
pub fn starts_with_moves(text: &str) -> bool {
    let mut words = words(text).filter_map(without_number);
    words.next().is_some_and(is_square) && words.next().is_none_or(is_square)
}

/// Whether a line of a comment looks like the start of a game, given the text before it.
pub fn may_start_game(before: &str, line: &str) -> bool {
    (line.starts_with("1.") && !line.starts_with("1..") || ends_with_result(before))
        && words(line).find_map(without_number).is_some_and(is_square)
}

/// `None` for a word that is only a move number.
fn without_number(word: &str) -> Option<&str> {
    let after = word.trim_start_matches(|it: char| it.is_ascii_digit()).strip_prefix('.');
    Some(after.map_or(word, |it| it.trim_start_matches('.'))).filter(|it| !it.is_empty())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| is_gap(letter) || letter == ';').filter(|word| !word.is_empty())
}

fn is_square(word: &str) -> bool {
    word.trim_end_matches(['!', '?']).parse::<Square>().is_ok()
}
