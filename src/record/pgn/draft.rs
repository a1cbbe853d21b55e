//! One game while its tokens come in: what it holds, where it ends, and what it comes to.

use std::io::BufRead;

use super::head::Head;
use super::layout::{Break, MoveLayout};
use super::lexer::Lexer;
use super::numbers::is_numeric;
use super::token::{Lexeme, Stated, Token};
use super::variations::TreeBuilder;
use super::Dialect;
use crate::game::Rules;
use crate::record::error::NUMBERS_HINT;
use crate::record::notation::Start;
use crate::record::reader::FoundGame;
use crate::record::{Form, Lines, Problem, Record, MATCH_EVENT};

enum Stage {
    /// Before the moves, with the comments so far.
    Head(String),
    Moves(Box<TreeBuilder>),
    /// The first problem, and its line.
    Damaged(u64, Problem),
}

pub struct Draft {
    dialect: Dialect,
    head: Head,
    stage: Stage,
    layout: MoveLayout,
    /// The line of the first token that is no comment.
    first_line: Option<u64>,
    /// Where that token starts in the input.
    offset: u64,
    last_line: u64,
    is_past_tags: bool,
    names_start: bool,
    /// The line of the outermost `(` that is open.
    variation_line: u64,
    /// The result, if it is the latest token.
    ending: Option<Stated>,
    /// Whether the latest move was a `row col`, with numbers after it or not.
    action: Option<bool>,
}

impl Draft {
    pub fn new(dialect: Dialect, rules: Option<Rules>) -> Self {
        Self {
            dialect,
            head: Head::new(rules),
            stage: Stage::Head(String::new()),
            layout: MoveLayout::default(),
            first_line: None,
            offset: 0,
            last_line: 0,
            is_past_tags: false,
            names_start: false,
            variation_line: 0,
            ending: None,
            action: None,
        }
    }

    pub fn add_comment(&mut self, text: String) {
        match &mut self.stage {
            Stage::Head(comment) if comment.is_empty() => *comment = text,
            Stage::Head(comment) => comment.extend([" ", &text]),
            Stage::Moves(tree) => tree.add_comment(text),
            Stage::Damaged(..) => {}
        }
    }

    pub fn take(&mut self, lexeme: Lexeme, lines: &mut Lines<impl BufRead>) {
        self.layout.add(&lexeme);
        let Lexeme { token, line, offset, .. } = lexeme;
        if let Token::Comment(text) = token {
            return self.add_comment(text);
        }
        if self.first_line.is_none() {
            (self.first_line, self.offset) = (Some(line), offset);
        }
        (self.last_line, self.ending) = (line, None);
        if let Token::Action(_, message) = &token {
            self.action = Some(is_numeric(message));
        }
        self.names_start |= matches!(token, Token::Start(_));
        let taken = match token {
            Token::Tag(name, quoted) => self.head.add(name, quoted).map(|()| None),
            Token::BadTag(text) => Err(self.bad_tag(text)),
            token => self.take_in_moves(token, line),
        };
        match taken {
            Ok(Some(warning)) => lines.warn(line, warning),
            Ok(None) => {}
            Err(problem) => self.fail(line, problem),
        }
    }

    fn bad_tag(&mut self, text: String) -> Problem {
        if text[1..].trim_start().starts_with(|letter: char| letter.is_ascii_digit()) {
            self.is_past_tags = true;
            return Problem::BareNumber(text);
        }
        self.head.count += usize::from(!self.is_past_tags);
        self.head.is_ours |=
            format!("[{} \"{}\"]", MATCH_EVENT.0, MATCH_EVENT.1).starts_with(&text);
        Problem::unreadable("the tag", &text, "a tag must read [Name \"value\"], on one line")
    }

    fn take_in_moves(&mut self, token: Token, line: u64) -> Result<Option<String>, Problem> {
        let is_first = !std::mem::replace(&mut self.is_past_tags, true);
        if let Token::Result(result) = token {
            self.ending = Some(Stated(result));
            if is_first && self.head.count == 0 {
                return Err(Problem::Malformed("a result stands without a game".into()));
            }
        }
        match &token {
            Token::Start(start) if is_first => self.begin(Some(start))?,
            Token::Start(_) => {
                return Err(Problem::Malformed("a position or link must start its line".into()));
            }
            _ => self.begin(None)?,
        }
        let Stage::Moves(tree) = &mut self.stage else { return Ok(None) };
        if !tree.is_in_variation() {
            self.variation_line = line;
        }
        tree.take(token).map_err(|problem| match problem {
            Problem::Illegal { .. } if self.action.is_some() && self.dialect == Dialect::Any => {
                Problem::Malformed(format!("{problem} (read as `row col`; {NUMBERS_HINT})"))
            }
            other => other,
        })
    }

    fn begin(&mut self, start: Option<&Start>) -> Result<(), Problem> {
        if let Stage::Head(comment) = &mut self.stage {
            let mut tree = TreeBuilder::new(self.head.begin(start)?);
            tree.add_comment(std::mem::take(comment));
            self.stage = Stage::Moves(Box::new(tree));
        }
        Ok(())
    }

    fn fail(&mut self, line: u64, problem: Problem) {
        if !matches!(self.stage, Stage::Damaged(..)) {
            self.stage = Stage::Damaged(line, problem);
        }
    }

    /// Whether the game has come to its result, with nothing wrong.
    pub fn is_complete(&self) -> bool {
        self.ending.is_some() && matches!(&self.stage, Stage::Moves(it) if !it.is_in_variation())
    }

    /// Whether this game ends before `lexeme`.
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

    /// `open_line` is the input's last line, if that has been reached and has no line break.
    pub fn finish(
        mut self,
        open_line: Option<u64>,
        lines: &mut Lines<impl BufRead>,
    ) -> Option<FoundGame> {
        let (first_line, last_line) = (self.first_line?, self.last_line);
        if let Err(problem) = self.begin(None) {
            self.fail(last_line, problem);
        }
        let is_game = self.head.count > 0 || self.layout.has_game();
        let is_cut = self.is_cut(open_line);
        let form = Form {
            line: first_line,
            offset: self.offset,
            has_tags: self.head.count > 0,
            has_result: self.ending.is_some(),
            is_wrapped: self.layout.lines > 1,
            names_start: self.names_start,
            names_rules: self.head.has_rules_tag,
        };
        let (line, game) = match self.stage {
            _ if is_cut => (last_line, Err(Problem::Cut)),
            Stage::Head(_) => unreachable!("the moves have begun"),
            Stage::Damaged(line, problem) => (line, Err(problem)),
            Stage::Moves(tree) if tree.is_in_variation() => {
                (self.variation_line, Err(Problem::NeverClosed("a variation")))
            }
            Stage::Moves(_) if !is_game => {
                (last_line, Err(Problem::Malformed("no move follows".into())))
            }
            Stage::Moves(_)
                if self.layout.moves == 1
                    && self.action == Some(true)
                    && self.dialect == Dialect::Any =>
            {
                let why = format!("the numbers could mean several games; {NUMBERS_HINT}");
                (last_line, Err(Problem::Malformed(why)))
            }
            Stage::Moves(tree) => {
                let record = tree.into_record();
                if self.ending.is_none() && seems_cut(&self.head, &record) {
                    lines.warn(last_line, "the game stops before its result, and may be cut short");
                }
                let game = self.head.complete(record, self.ending.and_then(|stated| stated.0));
                (if game.is_ok() { first_line } else { last_line }, game)
            }
        };
        Some(FoundGame { game, line, last_line, is_game, form })
    }

    /// Whether the game is ours, and all that is wrong with it is that its writer stopped.
    fn is_cut(&self, open_line: Option<u64>) -> bool {
        let lacks_result = self.ending.is_none();
        self.head.is_ours
            && match &self.stage {
                Stage::Head(_) | Stage::Moves(_) => lacks_result,
                // A comment may be cut just after a word that is like a result.
                Stage::Damaged(_, Problem::NeverClosed(_)) => lacks_result || open_line.is_some(),
                Stage::Damaged(line, _) => lacks_result && Some(*line) == open_line,
            }
    }
}

/// For a game whose moves are not followed by a result.
fn seems_cut(head: &Head, record: &Record) -> bool {
    let is_only_tags = head.count > 0 && record.game.position().ply() == 0;
    is_only_tags || head.result.is_some() && !record.game.position().is_over()
}
