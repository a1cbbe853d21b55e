//! The games of a text in any notation, one at a time.

use std::io::BufRead;

use super::notation::{Lists, Numbering, Replays};
use super::pgn::{Dialect, Parser};
use super::{Lines, Notation, Problem, ReadError, Record, RecordError, Warning};
use crate::game::Rules;
use crate::support::file_kind::FileKind;

pub(super) const MAX_GAME_BYTES: u64 = 4 << 20;

/// How a game was written down, whether or not it can be read.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Form {
    /// Where a game of PGN or of moves starts, past any comments: its line, and its byte from 0.
    pub line: u64,
    pub offset: u64,
    pub has_tags: bool,
    /// Whether a result follows its moves.
    pub has_result: bool,
    /// Whether its moves lie on more than one line.
    pub is_wrapped: bool,
    /// Whether it has `startpos`, a FEN or a link, outside its tags.
    pub names_start: bool,
    /// Whether its rules are its own, and not only the reader's default.
    pub names_rules: bool,
}

/// What stands where a game should.
pub(super) struct FoundGame {
    pub game: Result<Record, Problem>,
    /// That of the problem, or else the first.
    pub line: u64,
    pub last_line: u64,
    /// False for stray text, which is not counted.
    pub is_game: bool,
    pub form: Form,
}

enum Syntax {
    Words(Box<Parser>),
    Numbers(Lists),
    Replays(Replays),
}

/// Every game gives a record or an error, and only a fatal error ends the reading.
pub struct Reader<R> {
    lines: Lines<R>,
    rules: Option<Rules>,
    notation: Option<Notation>,
    /// Chosen when the text has shown its start.
    source: Option<Syntax>,
    games: u64,
    line: u64,
    form: Form,
    has_failed: bool,
}

impl<R: BufRead> Reader<R> {
    /// `rules` are for games that name none.
    pub fn new(input: R, rules: Option<Rules>) -> Self {
        let lines = Lines::new(input);
        Self {
            lines,
            rules,
            notation: None,
            source: None,
            games: 0,
            line: 0,
            form: Form::default(),
            has_failed: false,
        }
    }

    /// Settles what the text alone cannot: what numbers mean, and whether a line is a game.
    pub fn in_notation(self, notation: Option<Notation>) -> Self {
        Self { notation, ..self }
    }

    /// Makes [`Self::take_bytes`] work.
    pub fn keeping_bytes(mut self) -> Self {
        self.lines.kept = Some(Vec::new());
        self
    }

    /// The input since the last call, up to the start of the next game or the end of the text.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        let unread = match &self.source {
            Some(Syntax::Words(parser)) => {
                parser.next_offset().map_or(0, |it| self.lines.end() - it)
            }
            _ => 0,
        };
        let Some(kept) = &mut self.lines.kept else { return Vec::new() };
        kept.drain(..kept.len().saturating_sub(unread as usize)).collect()
    }

    /// The games so far, damaged ones too.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The line on which the latest game starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// That of the latest game.
    pub fn form(&self) -> Form {
        self.form
    }

    /// The warnings that came with the latest game, or with the end of the text.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.lines.warnings)
    }

    fn choose_source(&mut self) -> Result<Syntax, Problem> {
        let checked = self.lines.check_kind("a file of games", &[FileKind::Games]);
        checked.map_err(|why| Problem::NoGames(why.to_string()))?;
        let words = |dialect| Syntax::Words(Box::new(Parser::new(dialect, self.rules)));
        Ok(match self.notation {
            Some(Notation::Indices) => Syntax::Numbers(Lists::new(Numbering::Indices, self.rules)),
            Some(Notation::Openspiel) => {
                Syntax::Numbers(Lists::new(Numbering::Openspiel, self.rules))
            }
            Some(Notation::Codingame) => Syntax::Replays(Replays::default()),
            Some(Notation::Moves) => words(Dialect::GamePerLine),
            Some(Notation::Rowcol) => words(Dialect::RowsAndColumns),
            _ if Replays::are_next(&mut self.lines)? => Syntax::Replays(Replays::default()),
            _ => words(Dialect::Any),
        })
    }

    fn next_entry(&mut self) -> Result<Option<FoundGame>, Problem> {
        match &mut self.source {
            Some(Syntax::Words(parser)) => parser.next(&mut self.lines),
            Some(Syntax::Numbers(lists)) => lists.next(&mut self.lines),
            Some(Syntax::Replays(replays)) => replays.next(&mut self.lines),
            None => {
                self.source = Some(self.choose_source()?);
                self.next_entry()
            }
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        self.lines.warnings.clear();
        let entry = self.next_entry().transpose()?.unwrap_or_else(|fatal| {
            self.has_failed = true;
            let line = self.lines.number.max(1);
            FoundGame {
                game: Err(fatal),
                line,
                last_line: line,
                is_game: true,
                form: Form::default(),
            }
        });
        let FoundGame { game, line, last_line, is_game, mut form } = entry;
        let default = self.rules.unwrap_or_default();
        form.names_rules |= game.as_ref().is_ok_and(|it| it.game.start().rules() != default);
        self.form = form;
        self.games += u64::from(is_game);
        self.line = line;
        let number = if is_game { self.games } else { 0 };
        Some(game.map_err(|problem| ReadError { game: number, line, last_line, problem }))
    }
}

/// The games of a text, from [`Record::read_all`]. A damaged game gives an error, and the next is
/// read as usual. Only a failure of the input, or a line or game of absurd size, ends the reading.
pub struct Records<R>(pub(super) Reader<R>);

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

/// Whether PGN may be added to a file that starts so: with a game, or with only comments.
pub fn begins_with_games(head: &[u8]) -> bool {
    let mut reader = Reader::new(head, None);
    let is_game = |entry: Result<Record, ReadError>| match entry {
        // Prose may have a word that looks like a square.
        Err(ReadError { problem: Problem::UnknownWord(_), .. }) => head.starts_with(b"[Event \""),
        Err(error) => error.is_game(),
        Ok(_) => true,
    };
    let mut entries = reader.by_ref().peekable();
    let has_games = entries.peek().is_none() || entries.any(is_game);
    has_games && !head.contains(&0) && matches!(reader.source, Some(Syntax::Words(_)))
}
