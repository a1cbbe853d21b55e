//! Positions and links, which are known by their looks wherever they stand.

use super::{ultimattt, utttai};
use crate::game::{Game, Position, Rules};
use crate::record::pgn::is_gap;
use crate::record::{replay_under, Problem};

/// What a game's moves follow.
pub enum Start {
    Empty,
    Fen(String),
    Utttai(String),
    Ultimattt(String),
    /// The address of a replay, which says nothing of its moves.
    CodingameLink,
}

impl Start {
    /// Reads the start that `text` begins with, if any, and returns the text after it.
    pub fn read(text: &str) -> Option<(Self, &str)> {
        if ultimattt::is_at_start_of(text) {
            let (word, after) = text.split_at(text.find(is_gap).unwrap_or(text.len()));
            return Some((Self::Ultimattt(word.into()), after));
        }
        let (word, mut after) = split_field(text);
        let start = if word.eq_ignore_ascii_case("startpos") {
            Self::Empty
        } else if utttai::recognises(word) {
            Self::Utttai(word.into())
        } else if word.contains("codingame.com/") {
            Self::CodingameLink
        } else if word.matches('/').count() > 3 && !word.contains(':') {
            let mut fen = word.to_owned();
            for index in 0..4 {
                let (field, rest) = split_field(after.trim_start_matches(is_gap));
                let is_owners = field.len() == 9 && field.chars().all(|it| "xoXO.".contains(it));
                if field.eq_ignore_ascii_case("moves") || index == 3 && !is_owners {
                    break;
                }
                fen.extend([" ", field]);
                after = rest;
            }
            Self::Fen(fen)
        } else {
            return None;
        };
        Some((start, after))
    }

    /// Without `rules`, a notation has those of its own program.
    pub fn game(&self, rules: Option<Rules>) -> Result<Game, Problem> {
        let classic = match self {
            Self::Empty => return Ok(Game::new(Position::new(rules.unwrap_or_default()))),
            Self::Fen(fen) => {
                let position = Position::from_fen(rules.unwrap_or_default(), fen);
                return position
                    .map(Game::new)
                    .map_err(|why| Problem::unreadable("the FEN", fen, why));
            }
            Self::CodingameLink => {
                let why = "a CodinGame link holds no moves: save the replay as JSON, and open that";
                return Err(Problem::Malformed(why.into()));
            }
            Self::Utttai(text) => utttai::read(text)?,
            Self::Ultimattt(text) => Game::new(ultimattt::read(text)?),
        };
        let rules = rules.unwrap_or(Rules::Classic);
        replay_under(rules, &classic).ok_or_else(|| {
            Problem::Malformed(format!("this game of classic rules breaks the {rules} rules"))
        })
    }
}

fn split_field(text: &str) -> (&str, &str) {
    let ends_field = |letter| is_gap(letter) || matches!(letter, ';' | '{' | '(' | ')' | '[');
    text.split_at(text.find(ends_field).unwrap_or(text.len()))
}

/// Whether a name is a link to a game, and so no file's.
pub fn is_link(name: &str) -> bool {
    name.contains("uttt.ai/") || name.contains("codingame.com/") || utttai::query(name).is_some()
}

/// Reads a FEN, or another program's position or link.
pub fn read_position(text: &str, rules: Rules) -> anyhow::Result<Position> {
    match Start::read(text.trim()) {
        Some((start, "")) if !matches!(start, Start::Fen(_)) => {
            Ok(*start.game(Some(rules))?.position())
        }
        _ => Ok(Position::from_fen(rules, text)?),
    }
}
