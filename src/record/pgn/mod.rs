//! PGN, and the looser lists of moves that read like it.
//!
//! The lexer turns all of the text into tokens, bad ones too. A draft takes the tokens of one game,
//! and goes on to its end after a problem, so that the next game starts in the right place.

mod comment;
mod draft;
mod head;
mod layout;
mod lexer;
mod numbers;
mod tag_pair;
mod token;
mod variations;
mod writer;

use std::io::BufRead;

use draft::Draft;
use layout::Break;
use lexer::Lexer;
pub(super) use token::{is_gap, is_remark, result_text};
use token::{Lexeme, Token};

use super::reader::FoundGame;
use super::{Lines, Problem};
use crate::game::Rules;

/// What the user has said about the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Any,
    GamePerLine,
    RowsAndColumns,
}

pub(super) struct Parser {
    lexer: Lexer,
    rules: Option<Rules>,
    /// What was read with one game but belongs to the next.
    pending: Option<Result<Lexeme, Problem>>,
    /// Comments on lines of their own, which go with whatever follows them.
    headings: Vec<String>,
    has_split_in_doubt: bool,
}

impl Parser {
    pub fn new(dialect: Dialect, rules: Option<Rules>) -> Self {
        let lexer = Lexer::new(dialect);
        Self { lexer, rules, pending: None, headings: Vec::new(), has_split_in_doubt: false }
    }

    /// Fails only if the reading cannot go on.
    pub fn next(&mut self, lines: &mut Lines<impl BufRead>) -> Result<Option<FoundGame>, Problem> {
        let mut draft = Draft::new(self.lexer.dialect, self.rules);
        self.lexer.game_offset = lines.text_bytes();
        loop {
            let lexeme = match self.pending.take().unwrap_or_else(|| self.lexer.next(lines)) {
                Err(fatal) if draft.is_complete() => {
                    self.pending = Some(Err(fatal));
                    return Ok(draft.finish(None, lines));
                }
                lexeme => lexeme?,
            };
            match lexeme.token {
                Token::Comment(text) if lexeme.starts_line || !self.headings.is_empty() => {
                    self.headings.push(text);
                }
                Token::End { open_line } => {
                    self.headings.drain(..).for_each(|text| draft.add_comment(text));
                    return Ok(draft.finish(open_line, lines));
                }
                _ if self.starts_next_game(&draft, &lexeme, lines) => {
                    self.pending = Some(Ok(lexeme));
                    return Ok(draft.finish(None, lines));
                }
                _ => {
                    self.headings.drain(..).for_each(|text| draft.add_comment(text));
                    draft.take(lexeme, lines);
                }
            }
        }
    }

    /// Where the next game starts, if its first token has been read.
    pub fn next_offset(&self) -> Option<u64> {
        Some(self.pending.as_ref()?.as_ref().ok()?.offset)
    }

    fn starts_next_game(
        &mut self,
        draft: &Draft,
        lexeme: &Lexeme,
        lines: &mut Lines<impl BufRead>,
    ) -> bool {
        let found = draft.break_before(lexeme, &self.lexer);
        if found == Break::Doubtful && !std::mem::replace(&mut self.has_split_in_doubt, true) {
            let text = "this line is read as a new game, though the one before it is unfinished; \
                        so are later lines of its kind";
            lines.warn(lexeme.line, text);
        }
        found != Break::None
    }
}
