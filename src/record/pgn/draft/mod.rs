//! One game while its tokens come in.

mod boundary;
mod finish;

use std::io::BufRead;

use super::head::Head;
use super::layout::Layout;
use super::numbers::is_numeric;
use super::token::{Lexeme, Stated, Token};
use super::variations::Tree;
use super::Dialect;
use crate::game::Rules;
use crate::record::error::NUMBERS_HINT;
use crate::record::notation::Start;
use crate::record::{Lines, Problem, MATCH_EVENT};

enum Stage {
    /// Before the moves, with the comments so far.
    Head(String),
    Moves(Box<Tree>),
    /// The first problem, and its line.
    Damaged(u64, Problem),
}

pub struct Draft {
    dialect: Dialect,
    head: Head,
    stage: Stage,
    layout: Layout,
    /// The line of the first token that is no comment.
    first_line: Option<u64>,
    last_line: u64,
    is_past_tags: bool,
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
            layout: Layout::default(),
            first_line: None,
            last_line: 0,
            is_past_tags: false,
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
        let Lexeme { token, line, .. } = lexeme;
        if let Token::Comment(text) = token {
            return self.add_comment(text);
        }
        self.first_line.get_or_insert(line);
        (self.last_line, self.ending) = (line, None);
        if let Token::Action(_, message) = &token {
            self.action = Some(is_numeric(message));
        }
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
            let mut tree = Tree::new(self.head.begin(start)?);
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
}
