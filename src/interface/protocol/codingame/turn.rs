//! What the referee sends before each move.

use std::io::{self, BufRead};
use std::time::Instant;

use crate::game::Square;
use crate::interface::protocol::text::read_line;
use crate::support::quoted::Quoted;

pub struct Turn {
    /// When its first line was read.
    pub start: Instant,
    pub opponent: Option<Square>,
    /// Never empty.
    pub actions: Vec<Square>,
}

impl Turn {
    /// Returns `None` if the input ends before the turn begins.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        let Some(first) = next_line(input)? else { return Ok(None) };
        let start = Instant::now();
        let opens = first.split_whitespace().eq(["-1", "-1"]);
        let opponent = if opens { None } else { Some(parse_square(&first)?) };

        let mut line = || next_line(input)?.ok_or_else(|| invalid("the input ends within a turn"));
        let count = line()?;
        let count = count
            .trim()
            .parse::<usize>()
            .ok()
            .filter(|n| (1..=Square::COUNT).contains(n))
            .ok_or_else(|| {
                invalid(format!(
                    "expected a number of actions from 1 to 81, not {}",
                    Quoted(&count)
                ))
            })?;
        let actions = (0..count).map(|_| parse_square(&line()?)).collect::<io::Result<_>>()?;
        Ok(Some(Self { start, opponent, actions }))
    }
}

/// The next line that is not blank.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    loop {
        let line = read_line(input)?.transpose().map_err(invalid)?;
        if line.as_ref().is_none_or(|line| !line.trim().is_empty()) {
            return Ok(line);
        }
    }
}

fn parse_square(line: &str) -> io::Result<Square> {
    let mut numbers = line.split_whitespace().map(str::parse::<usize>);
    let square = match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(row)), Some(Ok(column)), None) => Square::from_row_column(row, column),
        _ => None,
    };
    square.ok_or_else(|| {
        invalid(format!("expected a row and a column from 0 to 8, not {}", Quoted(line)))
    })
}

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}
