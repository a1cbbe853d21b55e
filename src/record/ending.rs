//! The result of a game in words.

use super::Record;
use crate::game::{Outcome, Position};

/// How a game ended. Its record tells of an end that the position does not show.
pub fn result_words(end: &Position, record: Option<&Record>) -> String {
    let cause = record.and_then(|it| it.tags.get("Termination").or(it.tags.get("Adjudicated")));
    let cause = cause.map(|cause| format!(" ({cause})")).unwrap_or_default();
    match (end.outcome(), record.and_then(|record| record.result)) {
        (Some(Outcome::Win(side)), _) if end.rules().is_win(end.won(side)) => {
            format!("{side} wins")
        }
        (Some(Outcome::Win(side)), _) => {
            format!("{side} wins on boards, {} to {}", end.won(side).len(), end.won(!side).len())
        }
        (Some(Outcome::Draw), _) => "The game is drawn".into(),
        (None, Some(Outcome::Win(side))) => format!("{side} wins{cause}"),
        (None, Some(Outcome::Draw)) => format!("The game is drawn{cause}"),
        (None, None) => "The game is unfinished".into(),
    }
}
