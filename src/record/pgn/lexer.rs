//! Text to tokens. What is no other token is a bad one, so nothing goes unseen.

use std::io::BufRead;

use super::token::{common_word, is_gap, is_remark, split_word, Lexeme, Token};
use super::{comment, numbers, tag_pair, Dialect};
use crate::game::Square;
use crate::record::notation::Start;
use crate::record::reader::MAX_GAME_BYTES;
use crate::record::{Lines, Problem};
use crate::support::quoted::Quoted;

/// The words of a UGI `position` command that say nothing about the game.
const UGI_WORDS: [&str; 3] = ["position", "fen", "moves"];

/// What whole lines show of a text, which still holds where zeros have broken its tokens.
#[derive(Default)]
pub struct Outline {
    /// The latest line with a run of zero bytes, as a power cut leaves.
    pub zeros_line: Option<u64>,
    /// Whether any line so far has ended as a tag does.
    pub has_tags: bool,
    /// The line after the latest empty one.
    pub paragraph_line: u64,
}

impl Outline {
    pub fn add(&mut self, line: &str, number: u64) {
        let line = line.trim_end();
        self.has_tags |= line.ends_with("\"]");
        if line.is_empty() {
            self.paragraph_line = number + 1;
        } else if line.contains("\0\0") {
            self.zeros_line = Some(number);
        }
    }
}

pub struct Lexer {
    pub dialect: Dialect,
    /// Where the current game starts, which bounds how far it may run.
    pub game_offset: u64,
    pub outline: Outline,
    line: String,
    /// How much of the line has been read.
    at: usize,
    starts_line: bool,
    /// Whether the line has semicolons between its moves, as some spreadsheets write it.
    has_columns: bool,
    /// The latest line, if it has no line break.
    open_line: Option<u64>,
    /// No `}` comes before this line, which spares looking for one again.
    first_closable_line: u64,
}

impl Lexer {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            game_offset: 0,
            outline: Outline::default(),
            line: String::new(),
            at: 0,
            starts_line: true,
            has_columns: false,
            open_line: None,
            first_closable_line: 0,
        }
    }

    /// Fails only if the reading cannot go on.
    pub fn next(&mut self, lines: &mut Lines<impl BufRead>) -> Result<Lexeme, Problem> {
        loop {
            let rest = self.line[self.at..].trim_start_matches(is_gap);
            self.at = self.line.len() - rest.len();
            let (line, starts_line) = (lines.number, self.starts_line);
            // Bytes that are not UTF-8 are longer once spelled out, so only a line's ends are exact.
            let offset = match self.at {
                0 => lines.offset,
                _ => lines.end().saturating_sub(rest.len() as u64).max(lines.offset),
            };
            let token = match rest.bytes().next() {
                Some(b'{') => Some(self.braced_comment(lines)?),
                Some(b';') => self.semicolon(lines),
                Some(_) => self.word(),
                None if self.next_line(lines)? => None,
                None => Some(Token::End { open_line: self.open_line }),
            };
            if let Some(token) = token {
                self.starts_line = false;
                return Ok(Lexeme { token, line, starts_line, offset });
            }
        }
    }

    /// The moves of the current line, apart from its variations.
    pub fn moves_of_line(&self) -> Vec<Square> {
        let (mut lexer, mut lines) = (Self::new(self.dialect), Lines::new(self.line.as_bytes()));
        let (mut moves, mut depth) = (Vec::new(), 0);
        loop {
            match lexer.next(&mut lines).map(|lexeme| lexeme.token) {
                Ok(Token::Open) => depth += 1,
                Ok(Token::Close) => depth -= 1,
                Ok(Token::End { .. } | Token::Result(_)) | Err(_) => return moves,
                Ok(token) if depth == 0 => moves.extend(token.square()),
                Ok(_) => {}
            }
        }
    }

    fn next_line(&mut self, lines: &mut Lines<impl BufRead>) -> Result<bool, Problem> {
        (self.at, self.starts_line, self.has_columns) = (0, true, false);
        let more = lines.read(&mut self.line)?;
        self.outline.add(&self.line, lines.number);
        if more && !self.line.ends_with(['\n', '\r']) {
            self.open_line = Some(lines.number);
        }
        if lines.text_bytes() - self.game_offset > MAX_GAME_BYTES {
            return Err(Problem::TooLong(MAX_GAME_BYTES));
        }
        Ok(more)
    }

    fn word(&mut self) -> Option<Token> {
        let rest = &self.line[self.at..];
        let (token, after) = match rest.as_bytes()[0] {
            _ if is_remark(rest) => (Some(Token::Comment(rest[1..].trim().into())), ""),
            b'(' => (Some(Token::Open), &rest[1..]),
            b')' => (Some(Token::Close), &rest[1..]),
            b'[' => {
                let (token, after) = tag_pair::read(rest);
                (Some(token), after)
            }
            _ => common_word(rest)
                .or_else(|| Start::read(rest).map(|(start, after)| (Token::Start(start), after)))
                .or_else(|| numbers::read(rest, self.starts_line, self.dialect))
                .map_or_else(|| other_word(rest), |(token, after)| (Some(token), after)),
        };
        self.at = self.line.len() - after.len();
        token
    }

    /// PGN starts a comment with it, and people put it between moves.
    fn semicolon(&mut self, lines: &mut Lines<impl BufRead>) -> Option<Token> {
        let (before, rest) = (&self.line[..self.at], &self.line[self.at + 1..]);
        if self.has_columns || !self.starts_line && comment::is_separator(before, rest) {
            self.has_columns = true;
            self.at += 1;
            return None;
        }
        let text = rest.trim().to_owned();
        if !self.starts_line && comment::starts_with_moves(&text) {
            let warning = format!("{} follows a `;`, and is read as a comment", Quoted(&text));
            lines.warn(lines.number, warning);
        }
        self.at = self.line.len();
        Some(Token::Comment(text))
    }

    /// If the comment is never closed, what follows its `{` is read like any other text.
    fn braced_comment(&mut self, lines: &mut Lines<impl BufRead>) -> Result<Token, Problem> {
        self.at += 1;
        if lines.number >= self.first_closable_line {
            self.first_closable_line = comment::unclosed_before(&self.line[self.at..], lines)?;
        }
        if lines.number < self.first_closable_line {
            return Ok(Token::Bad(Problem::NeverClosed("a comment")));
        }
        let (first_line, mut text, mut holds_game) = (lines.number, String::new(), false);
        loop {
            let rest = &self.line[self.at..];
            let end = rest.find('}');
            let part = rest[..end.unwrap_or(rest.len())].trim();
            holds_game |= lines.number > first_line && comment::may_start_game(&text, part);
            if !text.is_empty() && !part.is_empty() {
                text.push(' ');
            }
            text.push_str(part);
            if let Some(end) = end {
                self.at += end + 1;
                break;
            }
            self.next_line(lines)?;
        }
        if holds_game || text.contains('{') {
            // Zeros have covered its end, and the `}` is another comment's.
            if text.contains("\0\0") {
                return Ok(Token::Bad(Problem::UnknownWord(text)));
            }
            let what = if holds_game { "the start of a game" } else { "a `{`" };
            let warning = format!("the comment {} holds {what}: is a `}}` missing?", Quoted(&text));
            lines.warn(first_line, warning);
        }
        Ok(Token::Comment(text))
    }
}

fn other_word(text: &str) -> (Option<Token>, &str) {
    let (word, after) = split_word(text);
    let is_filler = UGI_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
    if word.starts_with(['.', '…']) {
        return (None, text.trim_start_matches(['.', '…']));
    }
    ((!is_filler).then(|| Token::Bad(Problem::UnknownWord(word.into()))), after)
}
