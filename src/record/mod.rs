//! Reading and writing games, as PGN and in other programs' notations.
//!
//! Only `file.rs` knows of files and of standard error.

mod encoding;
mod ending;
mod error;
#[cfg(feature = "cli")]
mod file;
mod library;
mod lines;
mod notation;
mod pgn;
mod pick;
mod reader;
pub mod selfplay;
mod tags;
#[cfg(test)]
mod tests;
mod tree;

pub use encoding::Encoding;
pub use ending::result_words;
pub use error::{Problem, ReadError, Warning, NO_POSITION};
#[cfg(feature = "cli")]
pub use file::{GameFile, TextFile};
pub use library::{RecordError, Records};
pub use lines::Lines;
pub use notation::{read_position, Notation, Writer};
pub use pgn::names_start;
pub use pick::Pick;
pub use reader::{begins_with_games, Reader};
pub use tags::Tags;
pub use tree::{Notes, Variation};

use crate::game::{Game, Outcome, Player, Position, Rules, Square};

/// The tag that holds the version of the format, in every record that we write.
const FORMAT_TAG: (&str, &str) = ("Ninefold", "1");

/// The first tag of a match's games, by which one is known however early it is cut short.
pub const MATCH_EVENT: (&str, &str) = ("Event", "Ninefold match");

/// In one game, with all its variations.
pub const MAX_MOVES: usize = 100_000;

const REPLAY_SITE: (&str, &str) = ("Site", "CodinGame");

/// One game, with all that was written about it: tags, comments, marks and variations. It displays
/// as PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Every tag but those that the other fields stand for: rules, FEN and result.
    pub(crate) tags: Tags,
    /// The main line.
    pub(crate) game: Game,
    pub(crate) notes: Notes,
    /// `None` for an unfinished game. A forfeit has a result though its position has none.
    pub(crate) result: Option<Outcome>,
}

impl Record {
    /// A record with no tags, whose result is that of the game's position.
    pub fn new(game: Game) -> Self {
        Self {
            tags: Tags::default(),
            notes: Notes::default(),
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
        // PGN writes `?` for an unknown name, but every player of a match has one.
        let is_name = |name: &&str| *name != "?" || self.tags.get("Match").is_some();
        tags.into_iter().find_map(|tag| self.tags.get(tag).filter(is_name))
    }

    /// What was said after this many moves.
    pub fn comment(&self, plies: usize) -> &str {
        &self.notes.after(plies).comment
    }

    /// Adds to the comment on the latest move.
    pub(crate) fn add_comment(&mut self, text: String) {
        self.notes.add_comment(self.game.moves().len(), text);
    }

    /// How many of the first moves were imposed on the players.
    pub(crate) fn book_plies(&self) -> usize {
        // CodinGame imposes nothing: a bot that says `book` speaks of its own.
        if self.tags.get(REPLAY_SITE.0) == Some(REPLAY_SITE.1) {
            return 0;
        }
        let moves = self.game.moves();
        let is_book = |plies: &usize| {
            let mut words = self.comment(*plies).split([' ', ',']);
            words.next().is_some_and(|word| word.eq_ignore_ascii_case("book"))
        };
        // In other people's records, `Opening` only describes what the players chose.
        let opening = self.tags.get("Match").and(self.tags.get("Opening")).unwrap_or_default();
        let listed = opening.split_whitespace().zip(moves);
        let listed = listed.take_while(|&(word, &square)| word.parse::<Square>() == Ok(square));
        listed.count().max((1..=moves.len()).take_while(is_book).count())
    }
}

/// The same start and moves under other rules, if those allow them.
fn replay_under(rules: Rules, game: &Game) -> Option<Game> {
    let mut replayed = Game::new(Position::from_fen(rules, &game.start().fen()).ok()?);
    game.moves().iter().try_for_each(|&square| replayed.try_play(square)).ok()?;
    Some(replayed)
}

/// Plays a move that was read.
fn play(game: &mut Game, square: Square) -> Result<(), Problem> {
    let ply = game.moves().len() + 1;
    game.try_play(square).map_err(|why| Problem::Illegal { ply, square, why })
}
