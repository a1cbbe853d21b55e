//! A game's tags, and what they say about its rules, start and result.

use std::fmt::Display;

use super::tag_pair::unescape;
use super::token::parse_result;
use crate::game::{Game, Outcome, Position, Rules};
use crate::record::notation::Start;
use crate::record::{replay_under, Problem, Record, Tags, FORMAT_TAG, MATCH_EVENT};

const MAX_TAGS: usize = 256;

pub struct Head {
    tags: Tags,
    /// Tags that were met, bad and repeated ones too.
    pub count: usize,
    /// Whether the game is of our writing, and so must end with a result.
    pub is_ours: bool,
    /// From the tag, or else from the user.
    rules: Option<Rules>,
    pub has_rules_tag: bool,
    pub result: Option<Outcome>,
}

impl Head {
    pub fn new(rules: Option<Rules>) -> Self {
        Self {
            tags: Tags::default(),
            count: 0,
            is_ours: false,
            rules,
            has_rules_tag: false,
            result: None,
        }
    }

    pub fn add(&mut self, name: String, quoted: String) -> Result<(), Problem> {
        self.count += 1;
        if self.count > MAX_TAGS {
            return Err(Problem::Malformed(format!("more than {MAX_TAGS} tags")));
        }
        self.is_ours |= name.eq_ignore_ascii_case(FORMAT_TAG.0)
            || (name.as_str(), quoted.as_str()) == MATCH_EVENT;
        match self.tags.get(&name) {
            None => self.tags.push(name, quoted),
            Some(known) if known == quoted => {}
            Some(_) => return Err(Problem::unreadable("the tag", &name, "it has two values")),
        }
        Ok(())
    }

    /// Whether this tag starts another game, though no moves came between.
    pub fn starts_again_with(&self, name: &str) -> bool {
        match self.tags.iter().next() {
            Some((first, _)) => {
                first.eq_ignore_ascii_case(name) && (self.count > 1 || self.is_ours)
            }
            None => self.count > 0 && name == MATCH_EVENT.0,
        }
    }

    /// Takes in the tags that the record has fields for, and returns the game so far.
    pub fn begin(&mut self, given: Option<&Start>) -> Result<Game, Problem> {
        if let Some(version) = self.tags.remove(FORMAT_TAG.0).filter(|it| it != FORMAT_TAG.1) {
            let why = "it needs a newer Ninefold";
            return Err(Problem::unreadable("the format version", &version, why));
        }
        self.tags.remove("SetUp");
        self.has_rules_tag = self.tags.get("Rules").is_some();
        self.rules = self.take("Rules", str::parse)?.or(self.rules);
        let result = |text: &str| parse_result(text).ok_or("a result is 1-0, 0-1, 1/2-1/2 or *");
        self.result = self.take("Result", result)?.and_then(|stated| stated.0);
        let rules = self.rules.unwrap_or_default();
        let tagged = self.take("FEN", |fen| match fen.to_lowercase().as_str() {
            "startpos" => Ok(Position::new(rules)),
            _ => Position::from_fen(rules, fen),
        })?;
        match (tagged, given) {
            (Some(start), None | Some(Start::Empty)) => Ok(Game::new(start)),
            (None, start) => start.unwrap_or(&Start::Empty).game(self.rules),
            _ => Err(Problem::Malformed("the game has two starting positions".into())),
        }
    }

    fn take<T, E: Display>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Problem> {
        let Some(value) = self.tags.remove(name) else { return Ok(None) };
        let unreadable = |why| Problem::unreadable(&format!("the {name} tag"), &value, why);
        parse(value.trim()).map(Some).map_err(unreadable)
    }

    /// Gives a record its tags and its result. `ending` is the result after its moves.
    pub fn complete(self, mut record: Record, ending: Option<Outcome>) -> Result<Record, Problem> {
        record.tags = self.tags;
        for value in record.tags.values_mut() {
            if let Some(plain) = unescape(value, self.is_ours) {
                *value = plain;
            }
        }
        if self.result.zip(ending).is_some_and(|(tagged, ending)| tagged != ending) {
            return Err(Problem::Malformed("the game has two different results".into()));
        }
        let end = *record.game.position();
        record.result = self.result.or(ending).or(end.outcome());
        let Some((stated, actual)) = record.result.zip(end.outcome()).filter(|(a, b)| a != b)
        else {
            return Ok(record);
        };
        // Most programs play `classic` rules and do not say so. A draw that only those explain
        // shows it.
        let classic = replay_under(Rules::Classic, &record.game);
        let classic =
            classic.filter(|it| self.rules.is_none() && it.position().outcome() == Some(stated));
        record.game = classic.ok_or(Problem::WrongResult { stated, actual, rules: end.rules() })?;
        Ok(record)
    }
}
