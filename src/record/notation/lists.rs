//! Games as lists of numbers: each is a line, a column, or what stands between brackets.

use std::collections::VecDeque;
use std::io::BufRead;

use super::Numbering;
use crate::game::{Game, Position, Rules};
use crate::record::pgn::{is_gap, is_remark};
use crate::record::reader::{FoundGame, MAX_GAME_BYTES};
use crate::record::{Form, Lines, Problem, Record};

const OPENERS: [char; 2] = ['[', '('];
const BRACKETS: [char; 4] = ['[', '(', ']', ')'];

#[derive(Default)]
struct List {
    words: Vec<String>,
    line: u64,
    last_line: u64,
    is_bracketed: bool,
}

pub struct Lists {
    numbering: Numbering,
    rules: Rules,
    complete: VecDeque<List>,
    current: List,
    /// The game of the line before, until a warning has said that a line could go on with it.
    previous: Option<Game>,
    has_warned: bool,
}

impl Lists {
    pub fn new(numbering: Numbering, rules: Option<Rules>) -> Self {
        Self {
            numbering,
            rules: rules.unwrap_or(numbering.usual_rules()),
            complete: VecDeque::new(),
            current: List::default(),
            previous: None,
            has_warned: false,
        }
    }

    /// Fails only if the reading cannot go on.
    pub fn next(&mut self, lines: &mut Lines<impl BufRead>) -> Result<Option<FoundGame>, Problem> {
        let (mut line, start) = (String::new(), lines.offset);
        while self.complete.is_empty() && lines.read(&mut line)? {
            if lines.offset - start > MAX_GAME_BYTES {
                return Err(Problem::TooLong(MAX_GAME_BYTES));
            }
            let starts_with_empty_cell =
                line.trim_start().starts_with([',', ';']) && !self.current.is_bracketed;
            if starts_with_empty_cell && line.contains(|it: char| it.is_ascii_digit()) {
                lines.warn(lines.number, "the first cell is empty, and is passed over");
            }
            if has_inner_empty_cell(without_remark(&line)) {
                lines.warn(lines.number, "a cell between two numbers is empty, and is passed over");
            }
            self.add_line(&line, lines.number);
        }
        let is_unclosed = self.complete.is_empty() && self.current.is_bracketed;
        if self.complete.is_empty() {
            self.end_list(is_unclosed);
        }
        let Some(list) = self.complete.pop_front() else { return Ok(None) };
        let mut game = self.numbering.read(Game::new(Position::new(self.rules)), &list.words);
        if is_unclosed {
            game = Err(Problem::NeverClosed("a bracket"));
        }
        let goes_on = |previous| self.numbering.read(previous, &list.words).is_ok();
        if !list.is_bracketed && !self.has_warned && self.previous.take().is_some_and(goes_on) {
            let text = "each line is read as a game, though this one could go on with the one \
                        before; put brackets around a game of several lines";
            lines.warn(list.line, text);
            self.has_warned = true;
        }
        self.previous = if list.is_bracketed { None } else { game.as_ref().ok().cloned() };
        let List { line, last_line, words, .. } = list;
        let is_game = words.is_empty() || words.iter().any(|word| word.parse::<i64>().is_ok());
        Ok(Some(FoundGame {
            game: game.map(Record::new),
            line,
            last_line,
            is_game,
            form: Form::default(),
        }))
    }

    fn add_line(&mut self, line: &str, number: u64) {
        if line.trim().is_empty() && !self.current.is_bracketed {
            return self.end_list(false);
        }
        for part in without_remark(line).split_inclusive(BRACKETS) {
            let words = part.split(|it| is_gap(it) || it == ';' || BRACKETS.contains(&it));
            let words: Vec<String> = words.filter(|it| !it.is_empty()).map(String::from).collect();
            let is_row = words.len() > 1 && !self.current.is_bracketed;
            if is_row {
                self.end_list(false);
            }
            if self.current.words.is_empty() {
                self.current.line = number;
            }
            self.current.last_line = number;
            self.current.words.extend(words);
            if is_row || part.ends_with(BRACKETS) {
                self.end_list(self.current.is_bracketed && !part.ends_with(OPENERS));
                self.current.is_bracketed = part.ends_with(OPENERS);
            }
        }
    }

    fn end_list(&mut self, may_be_empty: bool) {
        let list = std::mem::take(&mut self.current);
        if may_be_empty || !list.words.is_empty() {
            self.complete.push_back(list);
        }
    }
}

fn without_remark(line: &str) -> &str {
    let remark = line.match_indices(['#', '%']).find(|&(at, _)| is_remark(&line[at..]));
    &line[..remark.map_or(line.len(), |(at, _)| at)]
}

fn has_inner_empty_cell(line: &str) -> bool {
    let numbers = line.trim_matches(|it: char| !it.is_ascii_digit());
    !numbers.is_empty() && numbers.split([',', ';']).any(|cell| cell.chars().all(is_gap))
}
