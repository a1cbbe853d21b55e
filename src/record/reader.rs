//! Tokens to games, each checked against its rules.

use std::io::BufRead;

use super::lexer::{parse_result, Lexer, Stated, Token};
use super::{excerpt, Problem, ReadError, Record, Tags, FORMAT_TAG, MATCH_EVENT};
use crate::game::{Game, Outcome, Position, Rules};

const MAX_TAGS: usize = 256;

/// The games of a text, one at a time. It ends at the first error, unless that is a cut game.
pub struct Reader<R> {
    lexer: Lexer<R>,
    rules: Option<Rules>,
    /// A token that was read with one game but belongs to the next.
    pending: Option<Token>,
    games: u64,
    /// Whether the current game is of our writing, and so must end with a result.
    is_ours: bool,
    has_failed: bool,
}

impl<R: BufRead> Reader<R> {
    /// `rules` are for games that name none.
    pub fn new(input: R, rules: Option<Rules>) -> Self {
        let lexer = Lexer::new(input);
        Self { lexer, rules, pending: None, games: 0, is_ours: false, has_failed: false }
    }

    /// Reads on to the game with this number, counted from 1.
    pub fn pick(&mut self, number: u64) -> anyhow::Result<Record> {
        let mut count = 0;
        while let Some(game) = self.next() {
            count += 1;
            if count == number || self.has_failed {
                return Ok(game?);
            }
        }
        anyhow::ensure!(count > 0, "there is no game in it");
        anyhow::bail!("there is no game {number}: the last is game {count}")
    }

    fn token(&mut self) -> Result<Option<Token>, Problem> {
        self.pending.take().map_or_else(|| self.lexer.next(), |token| Ok(Some(token)))
    }

    fn read_game(&mut self) -> Result<Option<Record>, Problem> {
        let (mut tags, comments) = self.read_head()?;
        let has_tags = tags.iter().next().is_some();
        if !has_tags && self.pending.is_none() {
            return Ok(None);
        }
        if let Some(version) = tags.remove(FORMAT_TAG.0).filter(|version| version != FORMAT_TAG.1) {
            return Err(malformed("the format version", &version, "it needs a newer Ninefold"));
        }
        let rules = take_tag(&mut tags, "Rules", str::parse)?.or(self.rules);
        let empty = Position::new(rules.unwrap_or_default());
        let start = take_tag(&mut tags, "FEN", |fen| match fen.to_lowercase().as_str() {
            "startpos" => Ok(empty),
            _ => Position::from_fen(empty.rules(), fen),
        })?;
        let tagged = take_tag(&mut tags, "Result", |result| {
            parse_result(result).ok_or("a result is 1-0, 0-1, 1/2-1/2 or *")
        })?;

        let mut record = Record { tags, ..Record::new(Game::new(start.unwrap_or(empty))) };
        for comment in comments {
            record.add_comment(comment);
        }
        let stated = match (tagged.and_then(Stated::outcome), self.read_moves(&mut record)?) {
            (Some(tagged), Some(ending)) if tagged != ending => {
                return Err(Problem::Malformed("the game has two different results".into()));
            }
            (tagged, ending) => tagged.or(ending),
        };
        record.result = stated.or(record.game.position().outcome());
        check_result(&mut record, rules.is_none())?;
        Ok(Some(record))
    }

    /// The tags and comments before the first move.
    fn read_head(&mut self) -> Result<(Tags, Vec<String>), Problem> {
        let (mut tags, mut comments) = (Tags::default(), Vec::new());
        self.is_ours = false;
        self.lexer.game_offset = self.lexer.lines.offset;
        let mut count = 0;
        loop {
            match self.token()? {
                Some(Token::Comment(comment)) => comments.push(comment),
                Some(Token::Tag(name, value)) => {
                    if count == 0 {
                        self.lexer.game_offset = self.lexer.lines.offset;
                    }
                    count += 1;
                    if count > MAX_TAGS {
                        return Err(Problem::Malformed(format!("more than {MAX_TAGS} tags")));
                    }
                    self.is_ours |= name.eq_ignore_ascii_case(FORMAT_TAG.0)
                        || (name.as_str(), value.as_str()) == MATCH_EVENT;
                    match tags.get(&name) {
                        None => tags.push(name, value),
                        Some(known) if known == value => {}
                        Some(_) => return Err(malformed("the tag", &name, "it has two values")),
                    }
                }
                other => {
                    self.pending = other;
                    return Ok((tags, comments));
                }
            }
        }
    }

    /// Plays the moves, and returns the result that ends them, if there is one.
    fn read_moves(&mut self, record: &mut Record) -> Result<Option<Outcome>, Problem> {
        let is_bare = !self.is_ours && record.tags.iter().next().is_none();
        let (mut line, mut moves_in_line) = (0, 0);
        loop {
            let token = self.token()?;
            let in_new_line = self.lexer.lines.number != line;
            // Bare move lists may follow one another, with nothing but a line break between.
            let is_list_over =
                is_bare && in_new_line && moves_in_line > 1 && record.game.position().is_over();
            match token {
                Some(Token::Comment(comment)) => record.add_comment(comment),
                Some(Token::Result(result)) => return Ok(result),
                Some(Token::Move(square)) if !is_list_over => {
                    let ply = record.game.moves().len() + 1;
                    let played = record.game.try_play(square);
                    played.map_err(|why| Problem::Illegal { ply, square, why })?;
                    moves_in_line = if in_new_line { 1 } else { moves_in_line + 1 };
                    line = self.lexer.lines.number;
                }
                next => {
                    self.pending = next;
                    let offset = self.lexer.game_offset;
                    return if self.is_ours { Err(Problem::Cut { offset }) } else { Ok(None) };
                }
            }
        }
    }

    /// Blames the end of the input for a problem, if the input stops in the middle of our writing.
    fn diagnose(&self, problem: Problem) -> Problem {
        let lines = &self.lexer.lines;
        match problem {
            Problem::Malformed(_) | Problem::UnclosedTag
                if lines.is_exhausted() && self.is_ours =>
            {
                Problem::Cut { offset: self.lexer.game_offset }
            }
            Problem::UnclosedTag if lines.is_exhausted() && self.lexer.is_in_match_event() => {
                Problem::Cut { offset: lines.offset }
            }
            other => other,
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        self.games += 1;
        let game = self.read_game().map_err(|problem| {
            self.has_failed = !matches!(problem, Problem::Cut { .. });
            let problem = self.diagnose(problem);
            ReadError { game: self.games, line: self.lexer.lines.number, problem }
        });
        game.transpose()
    }
}

fn malformed(what: &str, text: &str, why: impl std::fmt::Display) -> Problem {
    Problem::Malformed(format!("cannot read {what} {}: {why}", excerpt(text)))
}

fn take_tag<T, E: std::fmt::Display>(
    tags: &mut Tags,
    name: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, Problem> {
    let Some(value) = tags.remove(name) else { return Ok(None) };
    parse(value.trim()).map(Some).map_err(|why| malformed(&format!("the {name} tag"), &value, why))
}

/// Most programs play `classic` rules and do not say so. A draw that only those explain shows it.
fn check_result(record: &mut Record, may_be_classic: bool) -> Result<(), Problem> {
    let end = record.game.position();
    let (Some(stated), Some(actual)) = (record.result, end.outcome()) else { return Ok(()) };
    if stated == actual {
        return Ok(());
    }
    let rules = end.rules();
    let classic = may_be_classic.then(|| replay_as_classic(&record.game)).flatten();
    let classic = classic.filter(|game| game.position().outcome() == Some(stated));
    record.game = classic.ok_or(Problem::WrongResult { stated, actual, rules })?;
    Ok(())
}

fn replay_as_classic(game: &Game) -> Option<Game> {
    let mut classic = Game::new(Position::from_fen(Rules::Classic, &game.start().fen()).ok()?);
    game.moves().iter().try_for_each(|&square| classic.try_play(square)).ok()?;
    Some(classic)
}
