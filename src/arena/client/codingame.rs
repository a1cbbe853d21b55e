//! The referee's side of CodinGame's protocol.

use std::fmt::Write;
use std::time::Duration;

use super::fault::{Failure, FaultKind};
use super::reply::Annotation;
use super::{Process, Reply};
use crate::game::Square;
use crate::support::quoted::Quoted;

const FIRST_TURN: Duration = Duration::from_secs(1);
/// So much of a message is kept, which holds a record well within the size that can be read.
const MAX_MESSAGE_CHARS: usize = 1000;

/// A bot for the length of one game: the protocol has no way to start another.
pub struct Bot {
    pub process: Process,
    has_moved: bool,
}

impl Bot {
    pub fn new(process: Process) -> Self {
        Self { process, has_moved: false }
    }

    /// What the next turn may take, if a usual one may take `usual`.
    pub fn turn_time(&self, usual: Duration) -> Duration {
        if self.has_moved {
            usual
        } else {
            usual.max(FIRST_TURN)
        }
    }

    pub fn turn(
        &mut self,
        last_move: Option<Square>,
        actions: &[Square],
        allowed: Duration,
    ) -> Result<Reply, Failure> {
        self.process.send(turn_input(last_move, actions));
        self.has_moved = true;
        let (line, time) = self.process.receive(allowed)?;
        let (square, message) = parse_action(&line).ok_or_else(|| {
            let mut reason = format!("wrote {}, not `row col` or `row col message`", Quoted(&line));
            if line.starts_with("info ") || line.starts_with("id ") {
                reason += ": a UGI engine needs proto=ugi";
            } else if parse_action(line.trim()).is_some() {
                reason += ": on CodinGame a space before the row, or a lone one at the end, loses";
            }
            Failure::Fault(FaultKind::Illegal, reason)
        })?;
        let message = message.chars().take(MAX_MESSAGE_CHARS).collect();
        Ok(Reply { square, annotation: Annotation { time, message, ..Annotation::default() } })
    }
}

/// What a bot is sent for one turn.
pub fn turn_input(last_move: Option<Square>, actions: &[Square]) -> String {
    let last_move = last_move.map(|square| format!("{} {}", square.row(), square.column()));
    let mut request = format!("{}\n{}\n", last_move.as_deref().unwrap_or("-1 -1"), actions.len());
    for action in actions {
        let _ = writeln!(request, "{} {}", action.row(), action.column());
    }
    request
}

/// As strict as CodinGame, where a leading space loses, and so does a single trailing one.
fn parse_action(line: &str) -> Option<(Square, &str)> {
    let (row, rest) = line.split_once(|letter: char| letter.is_ascii_whitespace())?;
    let (column, message) = rest.trim_ascii_start().split_at_checked(1)?;
    let is_well_formed = match message.as_bytes() {
        [] => true,
        [_] => false,
        [gap, ..] => gap.is_ascii_whitespace(),
    };
    (is_well_formed && row.len() == 1).then_some(())?;
    Some((Square::from_row_column(row.parse().ok()?, column.parse().ok()?)?, message.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn actions_are_read_as_codingame_reads_them() {
        for line in ["3 3", "3  3", "3\t3", "3 3 hello there", "3 3  "] {
            let message = if line.contains("hello") { "hello there" } else { "" };
            assert_eq!(parse_action(line), Some(("d6".parse().unwrap(), message)), "{line:?}");
        }
        for line in ["", "3", " 3 3", "3 3 ", "3 33", "03 3", "3 3x!", "9 0", "-1 -1", "3 é", "d6"]
        {
            assert_eq!(parse_action(line), None, "{line:?}");
        }
    }
}
