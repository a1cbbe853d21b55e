//! JSON text as CodinGame replays: one, several after one another, or an array of them.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use serde_json::{Deserializer, Value};

use super::codingame;
use crate::record::lines::MAX_LINE_BYTES;
use crate::record::reader::FoundGame;
use crate::record::{Form, Lines, Problem};

/// A replay is one line, and has all that the site draws.
const MAX_REPLAY_BYTES: usize = 16 << 20;
/// How far into a text its first key must have ended.
const TELLING_BYTES: usize = 256;

#[derive(Default)]
pub struct Replays {
    ready: VecDeque<FoundGame>,
}

impl Replays {
    /// Whether the text starts like `{"key":`, which no record does.
    pub fn are_next(lines: &mut Lines<impl BufRead>) -> io::Result<bool> {
        let mut start = String::new();
        lines.max_bytes = MAX_REPLAY_BYTES;
        let is_json = lines.look_ahead(TELLING_BYTES, |line| {
            start.extend(line.chars().filter(|it| !it.is_whitespace()).take(TELLING_BYTES));
            let object = start.strip_prefix('[').unwrap_or(&start);
            match object.strip_prefix("{\"") {
                Some(key) => Some(key.split_once('"').is_some_and(|(_, it)| it.starts_with(':'))),
                None => (!"{".starts_with(object)).then_some(false),
            }
        });
        lines.max_bytes = MAX_LINE_BYTES;
        Ok(is_json? == Some(true))
    }

    /// Fails only if the reading cannot go on.
    pub fn next(&mut self, lines: &mut Lines<impl BufRead>) -> Result<Option<FoundGame>, Problem> {
        lines.max_bytes = MAX_REPLAY_BYTES;
        while self.ready.is_empty() {
            let first_line = lines.number + 1;
            let text = next_document(lines)?;
            if text.is_empty() {
                break;
            }
            let mut add = |game, line| {
                let (last_line, form) =
                    (lines.number, Form { names_rules: true, ..Form::default() });
                self.ready.push_back(FoundGame { game, line, last_line, is_game: true, form });
            };
            for value in Deserializer::from_str(&text).into_iter() {
                match value {
                    Ok(Value::Array(replays)) => {
                        for replay in &replays {
                            add(codingame::read(replay), first_line);
                        }
                    }
                    Ok(replay) => add(codingame::read(&replay), first_line),
                    Err(error) => {
                        let line = (first_line + error.line().max(1) as u64 - 1).min(lines.number);
                        let why = error.to_string();
                        let why = why.split(" at line ").next().unwrap_or_default();
                        add(
                            Err(Problem::Malformed(format!("the replay is bad JSON: {why}"))),
                            line,
                        );
                    }
                }
            }
        }
        Ok(self.ready.pop_front())
    }
}

/// The lines up to one that starts a new object, so that a replay cut short costs no other.
fn next_document(lines: &mut Lines<impl BufRead>) -> Result<String, Problem> {
    let (mut text, mut line) = (String::new(), String::new());
    let mut awaits_value = true;
    loop {
        let starts_object = |line: &str| Some(line.trim_start_matches('\u{feff}').starts_with('{'));
        if !awaits_value && lines.look_ahead(0, starts_object)? == Some(true)
            || !lines.read(&mut line)?
        {
            return Ok(text);
        }
        text.push_str(line.trim_start_matches('\u{feff}'));
        if let Some(last) = line.trim_end().chars().next_back() {
            awaits_value = matches!(last, '[' | ',' | ':');
        }
        if text.len() > MAX_REPLAY_BYTES {
            return Err(Problem::TooLong(MAX_REPLAY_BYTES as u64));
        }
    }
}
