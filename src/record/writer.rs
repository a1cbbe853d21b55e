//! A record as PGN.

use std::fmt;

use super::{tags, Record, FORMAT_TAG};
use crate::game::{Outcome, Player, Position};

const LINE_WIDTH: usize = 100;

pub(super) fn result_text(result: Option<Outcome>) -> &'static str {
    match result {
        Some(Outcome::Win(Player::X)) => "1-0",
        Some(Outcome::Win(Player::O)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

/// Ends with an empty line, so that records can follow one another.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.tags.iter() {
            tags::write(f, name, value)?;
        }
        let start = self.game.start();
        tags::write(f, FORMAT_TAG.0, FORMAT_TAG.1)?;
        tags::write(f, "Rules", start.rules().name())?;
        if *start != Position::new(start.rules()) {
            tags::write(f, "FEN", &start.fen())?;
        }
        tags::write(f, "Result", result_text(self.result))?;

        let mut width = 0;
        for phrase in self.phrases() {
            if width == 0 || width + phrase.len() > LINE_WIDTH {
                width = 0;
                write!(f, "\n{phrase}")?;
            } else {
                write!(f, " {phrase}")?;
            }
            width += phrase.len() + 1;
        }
        f.write_str("\n\n")
    }
}

impl Record {
    /// The pieces of the move text that stay on one line.
    fn phrases(&self) -> impl Iterator<Item = String> + '_ {
        let moves = self.game.moves().iter().enumerate().map(|(index, square)| {
            let ply = self.game.start().ply() + index;
            let mut phrase = match (ply % 2, index) {
                (0, _) => format!("{}. {square}", ply / 2 + 1),
                (_, 0) => format!("{}... {square}", ply / 2 + 1),
                _ => square.to_string(),
            };
            if let Some(comment) = self.braced_comment(index + 1) {
                phrase.extend([" ", &comment]);
            }
            phrase
        });
        self.braced_comment(0).into_iter().chain(moves).chain([result_text(self.result).into()])
    }

    /// PGN has no way to quote a brace in a comment.
    fn braced_comment(&self, plies: usize) -> Option<String> {
        let comment = self.comment(plies);
        let plain = comment.chars().map(|letter| match letter {
            '{' => '(',
            '}' => ')',
            _ if letter.is_control() => ' ',
            _ => letter,
        });
        (!comment.is_empty()).then(|| ['{'].into_iter().chain(plain).chain(['}']).collect())
    }
}
