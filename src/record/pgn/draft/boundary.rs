//! Where one game ends and the next begins.

use super::{Draft, Stage};
use crate::record::pgn::layout::Break;
use crate::record::pgn::lexer::Lexer;
use crate::record::pgn::token::{Lexeme, Token};
use crate::record::MATCH_EVENT;

impl Draft {
    /// Whether the game has come to its result, with nothing wrong.
    pub fn is_complete(&self) -> bool {
        self.ending.is_some() && matches!(&self.stage, Stage::Moves(it) if !it.is_in_variation())
    }

    pub fn break_before(&self, lexeme: &Lexeme, lexer: &Lexer) -> Break {
        let is_damaged = matches!(self.stage, Stage::Damaged(..));
        let is_on_later_line = lexeme.line > self.last_line;
        let has_hole =
            is_damaged && self.ending.is_none() && lexer.outline.zeros_line >= self.first_line;
        match (&lexeme.token, &self.stage) {
            (Token::Comment(_), _) => Break::None,
            _ if self.is_complete() => Break::Sure,
            // What follows zeros may be the rest of another game, which lacks its first tags.
            (Token::Tag(name, _), _) if has_hole && name == MATCH_EVENT.0 => Break::Sure,
            (Token::Tag(..) | Token::BadTag(_), _) if has_hole => {
                Break::sure_if(lexeme.starts_line && lexeme.line == lexer.outline.paragraph_line)
            }
            _ if has_hole && lexer.outline.has_tags => Break::None,
            // An unclosed comment may quote a tag, but we start no line with one.
            (Token::Tag(name, _), _) if is_damaged && self.head.is_ours && self.is_past_tags => {
                Break::sure_if(is_on_later_line || name == MATCH_EVENT.0)
            }
            (Token::Tag(name, _), _) => {
                Break::sure_if(self.is_past_tags || self.head.starts_again_with(name))
            }
            (Token::BadTag(text), _) => {
                // The text of an unclosed comment may have brackets, as in `[%clk 0:01:00]`.
                let may_be_tag = !is_damaged || self.ending.is_some() || text.contains('"');
                Break::sure_if(self.is_past_tags && lexeme.starts_line && may_be_tag)
            }
            (Token::Close, _) => Break::None,
            // Tags follow our own games. In others, a word that is only like a result, in a
            // variation or an unclosed comment, seldom ends its line.
            _ if is_damaged && self.head.is_ours => Break::None,
            _ if self.ending.is_some() => {
                Break::sure_if(is_on_later_line || is_damaged && self.head.count == 0)
            }
            (Token::Start(_), _) => Break::sure_if(self.is_past_tags && is_on_later_line),
            (_, Stage::Head(_)) => Break::None,
            _ if self.head.count > 0 => Break::None,
            (_, Stage::Moves(tree)) if tree.is_in_variation() => {
                self.layout.break_in_variation(lexeme, lexer, tree.game().start().rules())
            }
            (_, Stage::Moves(tree)) => {
                self.layout.break_before(lexeme, lexer, Some(tree.game().position()))
            }
            (_, Stage::Damaged(..)) => self.layout.break_before(lexeme, lexer, None),
        }
    }
}
