//! What other Rust programs can do with records.

use std::error::Error;
use std::fmt;
use std::io::BufRead;

use super::{ReadError, Reader, Record};
use crate::game::{Game, Outcome, Rules};

impl Record {
    /// Reads the games of a UTF-8 text, one at a time: PGN, move lists, FENs, CodinGame replays
    /// or uttt.ai links. `rules` are for games that name none; with `None` a game has those that
    /// its notation or its result implies, or else the standard ones.
    ///
    /// ```
    /// use ninefold::{Player, Record};
    ///
    /// let text = "e5 a1 *\n[White \"Ann\"] 1. e5! {centre} (1. e6) 1... d6 1-0";
    /// let mut games = Record::read_all(text.as_bytes(), None);
    /// assert_eq!(games.next().unwrap().unwrap_err().line(), 1);
    ///
    /// let mut record = games.next().unwrap()?;
    /// assert_eq!((record.name(Player::X), record.comment(1)), (Some("Ann"), "centre"));
    /// assert_eq!(record.game().moves().len(), 2);
    /// record.set_tag("white", "Bea");
    /// record.set_comment(2, "too slow");
    /// let pgn = record.to_string();
    /// assert!(pgn.contains("[White \"Bea\"]"));
    /// assert!(pgn.contains("1. e5 $1 {centre} (1. e6) 1... d6 {too slow} 1-0"));
    /// # Ok::<(), ninefold::RecordError>(())
    /// ```
    pub fn read_all<R: BufRead>(input: R, rules: Option<Rules>) -> Records<R> {
        Records(Reader::new(input, rules))
    }

    /// The main line.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// `None` for an unfinished game. A forfeit has a result though its position has none.
    pub fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// Gives a result to a game that ended early. One that was played out keeps its own.
    pub fn set_result(&mut self, result: Option<Outcome>) {
        self.result = self.game.position().outcome().or(result);
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// The names and values of the tags. `Result`, `Rules`, `FEN`, `SetUp` and `Ninefold` are not
    /// among them, since they are written from the game and its result.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// Adds or replaces one of the [tags](Self::tags).
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        self.tags.remove(name);
        self.tags.push(name, value);
    }

    /// Replaces what is said after this many moves. PGN writes its braces as parentheses, and its
    /// line breaks as spaces.
    ///
    /// # Panics
    ///
    /// If the game has fewer moves.
    pub fn set_comment(&mut self, plies: usize, text: impl Into<String>) {
        assert!(plies <= self.game.moves().len(), "the game has fewer than {plies} moves");
        self.notes.after_mut(plies).comment = text.into();
    }
}

/// The games of a text, from [`Record::read_all`]. A damaged game gives an error, and the next is
/// read as usual. Only a failure of the input, or a line or game of absurd size, ends the reading.
pub struct Records<R>(Reader<R>);

impl<R: BufRead> Records<R> {
    /// Messages about what was read in doubt with the latest game, such as a bad variation or
    /// bytes that are not UTF-8. Each names its line.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings().iter().map(ToString::to_string).collect()
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|game| game.map_err(RecordError))
    }
}

/// A game cannot be read. It displays as the line, the game's number and the cause.
#[derive(Debug)]
pub struct RecordError(ReadError);

impl RecordError {
    /// The line of the problem, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// Whether the rest of the text stays unread.
    pub fn is_fatal(&self) -> bool {
        self.0.is_fatal()
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Error for RecordError {}
