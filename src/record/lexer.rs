//! Text to tokens. Move numbers, annotation marks and variations go no further.

use std::io::BufRead;

use super::{excerpt, tags, Lines, Problem, MATCH_EVENT};
use crate::game::{Outcome, Player, Square};

pub(super) const MAX_GAME_BYTES: u64 = 4 << 20;

pub(super) enum Token {
    Tag(String, String),
    Comment(String),
    Move(Square),
    Result(Option<Outcome>),
}

pub(super) struct Lexer<R> {
    pub lines: Lines<R>,
    /// Where the current game starts, which bounds how far it may run.
    pub game_offset: u64,
    line: String,
    /// How much of the line has been read.
    at: usize,
}

impl<R: BufRead> Lexer<R> {
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), game_offset: 0, line: String::new(), at: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Token>, Problem> {
        let mut open_variations = 0_u32;
        loop {
            let starts_line = self.at == 0;
            let rest = self.line[self.at..].trim_start_matches(is_gap);
            self.at = self.line.len() - rest.len();
            let (token, after) = match rest.as_bytes().first() {
                None => match (self.next_line()?, open_variations) {
                    (true, _) => continue,
                    (false, 0) => return Ok(None),
                    (false, _) => return Err(never_closed("a variation")),
                },
                Some(b'{') => match self.braced_comment()? {
                    comment if open_variations == 0 => return Ok(Some(Token::Comment(comment))),
                    _ => continue,
                },
                Some(b';' | b'#' | b'%') => (Some(Token::Comment(rest[1..].trim().into())), ""),
                Some(b'(') => {
                    open_variations += 1;
                    (None, &rest[1..])
                }
                Some(b')') if open_variations > 0 => {
                    open_variations -= 1;
                    (None, &rest[1..])
                }
                Some(b'[') if open_variations > 0 => return Err(never_closed("a variation")),
                Some(_) if open_variations > 0 => (None, split_word(rest).1),
                Some(b'[') => {
                    let (name, value, after) = tags::parse(rest).ok_or(Problem::UnclosedTag)?;
                    (Some(Token::Tag(name.into(), value)), after)
                }
                Some(_) => match row_and_column(rest) {
                    Some((square, after)) => {
                        let (square, at) = (square?, self.line.len() - after.len());
                        if starts_line && is_message(after) {
                            self.line.insert(at, ';');
                        }
                        self.at = at;
                        match square {
                            Some(square) => return Ok(Some(Token::Move(square))),
                            None => continue,
                        }
                    }
                    None => word(rest)?,
                },
            };
            self.at = self.line.len() - after.len();
            if token.is_some() && open_variations == 0 {
                return Ok(token);
            }
        }
    }

    /// Whether the line is the first of a match's game, or the start of that.
    pub fn is_in_match_event(&self) -> bool {
        format!("[{} \"{}\"]", MATCH_EVENT.0, MATCH_EVENT.1).starts_with(&self.line)
    }

    fn next_line(&mut self) -> Result<bool, Problem> {
        self.at = 0;
        let more = self.lines.read(&mut self.line)?;
        if self.lines.offset - self.game_offset > MAX_GAME_BYTES {
            return Err(Problem::TooLong);
        }
        Ok(more)
    }

    fn braced_comment(&mut self) -> Result<String, Problem> {
        self.at += 1;
        let mut comment = String::new();
        loop {
            let rest = &self.line[self.at..];
            let end = rest.bytes().position(|byte| byte == b'}');
            let text = rest[..end.unwrap_or(rest.len())].trim();
            if !comment.is_empty() && !text.is_empty() {
                comment.push(' ');
            }
            comment.push_str(text);
            if let Some(end) = end {
                self.at += end + 1;
                return Ok(comment);
            }
            if !self.next_line()? {
                return Err(never_closed("a comment"));
            }
        }
    }
}

fn never_closed(what: &str) -> Problem {
    Problem::Malformed(format!("{what} is never closed"))
}

/// Files joined end to end have byte-order marks in the middle.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '\u{feff}')
}

fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |letter| is_gap(letter) || matches!(letter, '{' | '(' | ')' | ';' | '[');
    let end = text.char_indices().skip(1).find(|&(_, letter)| ends_word(letter));
    text.split_at(end.map_or(text.len(), |(end, _)| end))
}

/// Reads one word of move text, and returns the text after it.
fn word(text: &str) -> Result<(Option<Token>, &str), Problem> {
    let (word, after) = split_word(text);
    if let Ok(square) = word.trim_end_matches(['!', '?', '+', '#']).parse() {
        return Ok((Some(Token::Move(square)), after));
    }
    if let Some(result) = parse_result(word) {
        return Ok((Some(Token::Result(result.outcome())), after));
    }
    let after_digits = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if after_digits.starts_with(['.', '…']) {
        return Ok((None, after_digits.trim_start_matches(['.', '…'])));
    }
    let is_move_number = after_digits == after && !after.trim().is_empty();
    let is_annotation = word.starts_with('$') || word.trim_matches(['!', '?']).is_empty();
    let is_ugi = ["position", "startpos", "moves"].iter().any(|ugi| ugi.eq_ignore_ascii_case(word));
    if is_move_number || is_annotation || is_ugi {
        return Ok((None, after));
    }
    Err(Problem::Malformed(format!("{} is not a square from a1 to i9", excerpt(word))))
}

/// A result as a record states it.
#[derive(Clone, Copy)]
pub(super) enum Stated {
    Finished(Outcome),
    Unfinished,
}

impl Stated {
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Finished(outcome) => Some(outcome),
            Self::Unfinished => None,
        }
    }
}

pub(super) fn parse_result(word: &str) -> Option<Stated> {
    Some(match word {
        "1-0" | "1–0" => Stated::Finished(Outcome::Win(Player::X)),
        "0-1" | "0–1" => Stated::Finished(Outcome::Win(Player::O)),
        "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" => Stated::Finished(Outcome::Draw),
        "*" => Stated::Unfinished,
        _ => return None,
    })
}

/// Reads CodinGame's `row col`, where `-1 -1` is no move, and returns the text after it.
fn row_and_column(text: &str) -> Option<(Result<Option<Square>, Problem>, &str)> {
    fn number(text: &str) -> Option<(i8, &str)> {
        text.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-').then_some(())?;
        let (word, after) = split_word(text);
        Some((word.parse().ok()?, after))
    }
    let (row, after) = number(text)?;
    let (column, after) = number(after.trim_start_matches(is_gap))?;
    let square = match Square::from_row_column(row as usize, column as usize) {
        None if (row, column) != (-1, -1) => {
            Err(Problem::Malformed(format!("{row} {column} is not a row and column from 0 to 8")))
        }
        square => Ok(square),
    };
    Some((square, after))
}

/// Whether the rest of a `row col` line is a bot's message, and not more of the game.
fn is_message(rest: &str) -> bool {
    let rest = rest.trim_start_matches(is_gap);
    let is_more = rest.is_empty()
        || rest.starts_with(['{', ';', '#'])
        || row_and_column(rest).is_some_and(|(square, _)| square.is_ok())
        || parse_result(rest.trim_end()).is_some();
    !is_more
}
