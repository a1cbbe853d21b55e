//! Where a list of moves ends, when it has neither tags nor a result to say so.
//!
//! A new line may go on with the game, or start the next. Its moves and the lines so far decide.

use super::lexer::Lexer;
use super::token::{Lexeme, Token};
use super::Dialect;
use crate::game::{Position, Rules, Square};

/// Whether a game ends before a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Break {
    None,
    Doubtful,
    Sure,
}

impl Break {
    pub fn sure_if(condition: bool) -> Self {
        if condition {
            Self::Sure
        } else {
            Self::None
        }
    }
}

/// How a game's moves lie on its lines, legal or not.
#[derive(Default)]
pub struct MoveLayout {
    /// The latest line with a move, a move number or a position.
    line: u64,
    pub lines: usize,
    /// Whether that line has a position, or more than one move.
    is_row: bool,
    moves_in_line: usize,
    pub moves: usize,
    first: Option<Square>,
    latest: Option<Square>,
}

impl MoveLayout {
    pub fn add(&mut self, lexeme: &Lexeme) {
        let (square, is_start) = (lexeme.token.square(), matches!(lexeme.token, Token::Start(_)));
        if square.is_none() && !is_start && !matches!(lexeme.token, Token::Number(_)) {
            return;
        }
        if lexeme.line != self.line {
            (self.line, self.moves_in_line, self.is_row) = (lexeme.line, 0, false);
            self.lines += 1;
        }
        self.moves += usize::from(square.is_some());
        self.moves_in_line += usize::from(square.is_some());
        self.is_row |= is_start || self.moves_in_line > 1;
        self.first = self.first.or(square);
        self.latest = square.or(self.latest);
    }

    /// Whether there was a move or a position.
    pub fn has_game(&self) -> bool {
        self.moves > 0 || self.is_row
    }

    /// `end` is the game's position so far, which a damaged game lacks.
    pub fn break_before(&self, lexeme: &Lexeme, lexer: &Lexer, end: Option<&Position>) -> Break {
        match lexeme.token {
            _ if lexeme.line == self.line => Break::None,
            Token::Number(number) => {
                Break::sure_if(number == 1 && (self.moves > 1 || end.is_none()))
            }
            Token::Move(_) | Token::Action(..) => {
                self.break_before_line(&lexer.moves_of_line(), lexeme.line, lexer.dialect, end)
            }
            _ => Break::None,
        }
    }

    /// For a line inside a variation, which may never be closed.
    pub fn break_in_variation(&self, lexeme: &Lexeme, lexer: &Lexer, rules: Rules) -> Break {
        let starts_moves = lexeme.line != self.line && lexeme.starts_line;
        Break::sure_if(starts_moves && is_whole_game(&lexer.moves_of_line(), rules))
    }

    fn break_before_line(
        &self,
        moves: &[Square],
        line: u64,
        dialect: Dialect,
        end: Option<&Position>,
    ) -> Break {
        let (is_row, follows_gap) = (moves.len() > 1, line > self.line + 1);
        if self.lines == 0 {
            // A title is no part of the game below it.
            return Break::sure_if(end.is_none() && is_row);
        }
        let rules = end.map_or(Rules::default(), Position::rules);
        let is_over = end.is_some_and(Position::is_over);
        if is_over && (self.is_row || follows_gap || is_row) || is_whole_game(moves, rules) {
            return Break::Sure;
        }
        let fits = |moves: &[Square]| match end {
            Some(end) => play(*end, moves).is_some(),
            None => self.latest.zip(moves.first()).is_none_or(|(a, b)| a.cell() == b.board()),
        };
        let goes_on = fits(&moves[..moves.len().min(1)])
            && (fits(moves) || play(Position::new(rules), moves).is_none());
        let is_column = !self.is_row && !is_row;
        if dialect == Dialect::GamePerLine && self.lines == 1 && (!is_column || follows_gap) {
            return if goes_on && end.is_some() { Break::Doubtful } else { Break::Sure };
        }
        let is_alike = if is_column { follows_gap } else { self.lines == 1 && is_row };
        match end {
            _ if goes_on || !is_alike => Break::None,
            Some(_) if is_row && !self.starts_like_a_game(moves, rules) => Break::None,
            Some(_) => Break::Doubtful,
            None => Break::Sure,
        }
    }

    /// Any one move can open a game. So if the second does not follow it, the first is more likely
    /// a slip in this game, unless it is how this game opened too.
    fn starts_like_a_game(&self, row: &[Square], rules: Rules) -> bool {
        self.first == Some(row[0]) || play(Position::new(rules), &row[..2]).is_some()
    }
}

fn play(mut position: Position, moves: &[Square]) -> Option<Position> {
    moves.iter().all(|&square| position.try_play(square).is_ok()).then_some(position)
}

fn is_whole_game(moves: &[Square], rules: Rules) -> bool {
    play(Position::new(rules), moves).is_some_and(|end| end.is_over())
}
