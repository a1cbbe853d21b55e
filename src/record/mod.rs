//! Reading and writing games, as PGN and in other programs' notations.
//!
//! Only `file.rs` knows of files and of standard error.

mod encoding;
mod error;
#[cfg(feature = "cli")]
mod file;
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
pub use error::without_flags;
pub use error::{Problem, ReadError, RecordError, Warning, NO_POSITION};
#[cfg(feature = "cli")]
pub use file::{GameFile, TextFile};
pub use lines::Lines;
pub use notation::{read_position, Notation, Writer};
pub use pick::Pick;
pub use reader::{begins_with_games, Form, Reader, Records};
pub use tags::Tags;
pub use tree::{Notes, Variation};

use std::io::BufRead;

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

    /// Whether this side has that name. One with none is called `X` or `O`.
    #[cfg(feature = "cli")]
    pub(crate) fn is_played_by(&self, side: Player, name: &str) -> bool {
        self.name(side)
            .map_or_else(|| name.eq_ignore_ascii_case(&side.to_string()), |it| it == name)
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
            let mut words = self.comment(*plies).split([' ', ',']).filter(|it| !it.is_empty());
            words.next().is_some_and(|word| word.eq_ignore_ascii_case("book"))
                && words.next().is_none_or(is_score_or_time)
        };
        // In other people's records, `Opening` only describes what the players chose.
        let opening = self.tags.get("Match").and(self.tags.get("Opening")).unwrap_or_default();
        let listed = opening.split_whitespace().zip(moves);
        let listed = listed.take_while(|&(word, &square)| word.parse::<Square>() == Ok(square));
        listed.count().max((1..=moves.len()).take_while(is_book).count())
    }
}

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

/// Whether a word is like `+0.35/12`, `-M4` or `0.021s`, which a program writes and a person does not.
fn is_score_or_time(word: &str) -> bool {
    let number = word.strip_prefix(['+', '-']).or(word.strip_suffix('s')).unwrap_or_default();
    number.trim_start_matches('M').starts_with(|letter: char| letter.is_ascii_digit())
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
