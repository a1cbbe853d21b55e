//! Reading and writing games, as PGN and as the looser forms that people keep.

mod error;
mod lexer;
mod lines;
mod reader;
mod tags;
#[cfg(test)]
mod tests;
mod writer;

pub use error::{Problem, ReadError};
pub use lines::{decode, open_text, Lines};
pub use reader::Reader;
pub use tags::Tags;

use crate::game::{Game, Outcome, Player};

/// The tag that holds the version of the format, in every record that we write.
const FORMAT_TAG: (&str, &str) = ("Ninefold", "1");

/// The first tag of a match's games, by which one is known however early it is cut short.
pub const MATCH_EVENT: (&str, &str) = ("Event", "Ninefold match");

/// One game, with all that was written about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Every tag but those that the other fields stand for: rules, FEN and result.
    pub tags: Tags,
    pub game: Game,
    /// Entry `n` is what was said after `n` moves. Missing entries are empty.
    pub comments: Vec<String>,
    /// `None` for an unfinished game. A forfeit has a result though its position has none.
    pub result: Option<Outcome>,
}

impl Record {
    pub fn new(game: Game) -> Self {
        Self {
            tags: Tags::default(),
            comments: Vec::new(),
            result: game.position().outcome(),
            game,
        }
    }

    /// Who played this side, if the record says.
    pub fn name(&self, side: Player) -> Option<&str> {
        let tags = match side {
            Player::X => ["White", "X", "Player1", "P1"],
            Player::O => ["Black", "O", "Player2", "P2"],
        };
        tags.into_iter().find_map(|tag| self.tags.get(tag))
    }

    /// What was said after this many moves.
    pub fn comment(&self, plies: usize) -> &str {
        self.comments.get(plies).map_or("", String::as_str)
    }

    /// Adds to the comment on the latest move.
    pub fn add_comment(&mut self, text: String) {
        let plies = self.game.moves().len();
        self.comments.resize(plies + 1, String::new());
        match &mut self.comments[plies] {
            comment if comment.is_empty() => *comment = text,
            comment => comment.extend([" ", &text]),
        }
    }
}

/// The start of a text that may be of any length, for a message.
pub fn excerpt(text: &str) -> String {
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(60).collect();
    format!("{start:?}{}", if chars.next().is_some() { "..." } else { "" })
}
