//! The parts of a record's text, and the words that spell them.

use std::fmt;

use crate::game::{Outcome, Player, Square};
use crate::record::notation::Start;
use crate::record::Problem;

/// The suffixes that stand for the numeric annotation glyphs from 1 up.
const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

pub enum Token {
    /// A name, and the value as it is quoted.
    Tag(String, String),
    /// Where the moves start from, said without a tag.
    Start(Start),
    Number(usize),
    Move(Square),
    /// A move as `row col`, and what its bot said.
    Action(Square, String),
    Mark(u8),
    Comment(String),
    Open,
    Close,
    Result(Option<Outcome>),
    /// The text, from its `[`.
    BadTag(String),
    Bad(Problem),
    /// The end of the input, and the last line's number if it has no line break.
    End {
        open_line: Option<u64>,
    },
}

/// A token in its place.
pub struct Lexeme {
    pub token: Token,
    pub line: u64,
    pub starts_line: bool,
    /// Where it starts in the input.
    pub offset: u64,
}

impl Token {
    pub fn square(&self) -> Option<Square> {
        match self {
            Self::Move(square) | Self::Action(square, _) => Some(*square),
            _ => None,
        }
    }
}

/// A token as a comment may quote it.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}."),
            Self::Move(square) => square.fmt(f),
            Self::Action(square, message) => write!(f, "{square} {message}"),
            Self::Result(result) => result_text(*result).fmt(f),
            Self::Mark(glyph) => write!(f, "${glyph}"),
            Self::Comment(text)
            | Self::Bad(Problem::UnknownWord(text) | Problem::BareNumber(text)) => text.fmt(f),
            _ => Ok(()),
        }
    }
}

/// Files joined end to end have byte-order marks in the middle, and spreadsheets add quotes.
pub fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '"' | '\u{feff}')
}

/// The first word, and the text after it.
pub fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |letter| is_gap(letter) || matches!(letter, '{' | '(' | ')' | ';' | '[' | '$');
    // Most words are squares and move numbers, which bytes alone get past.
    let plain =
        text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'.').count();
    let start = plain.max(text.chars().next().map_or(0, char::len_utf8));
    text.split_at(text[start..].find(ends_word).map_or(text.len(), |end| start + end))
}

/// Whether the text starts with a comment that runs to the end of its line. A spreadsheet's
/// `#N/A` or `#REF!` stands where a move should, and is none.
pub fn is_remark(text: &str) -> bool {
    const CELL_ERRORS: [&str; 7] =
        ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
    text.starts_with(['#', '%']) && !CELL_ERRORS.iter().any(|error| text.starts_with(error))
}

/// Reads a move, a mark, a move number or a result, and returns the text after it.
pub fn common_word(text: &str) -> Option<(Token, &str)> {
    let (word, after) = split_word(text);
    if let Ok(square) = word.trim_end_matches(['!', '?', '+', '#', '*']).parse() {
        return Some((Token::Move(square), text[2..].trim_start_matches(['+', '#'])));
    }
    let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = word.len() - after_digits.len();
    let dots = text[digits..].trim_start_matches(' ');
    if digits > 0 && dots.starts_with(['.', '…']) {
        let number = word[..digits].parse().ok()?;
        return Some((Token::Number(number), dots.trim_start_matches(['.', '…'])));
    }
    if let Some(result) = parse_result(word) {
        return Some((Token::Result(result.0), after));
    }
    Some((Token::Mark(parse_mark(word)?), after))
}

fn parse_mark(word: &str) -> Option<u8> {
    if let Some(number) = word.strip_prefix('$') {
        return number.parse().ok();
    }
    let suffix = word.trim_end_matches(['+', '#']);
    let known =
        suffix.trim_matches(['!', '?']).is_empty().then(|| &suffix[..suffix.len().min(2)])?;
    SUFFIXES.iter().position(|&it| it == known).map(|index| index as u8 + 1)
}

/// A result as a record states it: `None` is `*`.
pub struct Stated(pub Option<Outcome>);

pub fn parse_result(word: &str) -> Option<Stated> {
    Some(Stated(match word {
        "1-0" | "1–0" => Some(Outcome::Win(Player::X)),
        "0-1" | "0–1" => Some(Outcome::Win(Player::O)),
        "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" => Some(Outcome::Draw),
        "*" => None,
        _ => return None,
    }))
}

pub fn result_text(result: Option<Outcome>) -> &'static str {
    match result {
        Some(Outcome::Win(Player::X)) => "1-0",
        Some(Outcome::Win(Player::O)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}
