//! What a search has found so far.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire::squares;
use super::Evaluation;
use crate::game::{Canonical, Outcome, Position, Square};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Line {
    /// Not every engine gives one.
    pub score: Option<Evaluation>,
    /// Legal, one after the other.
    #[serde(with = "squares")]
    pub moves: Vec<Square>,
}

impl Line {
    /// The engine's best line, with the score that holds for the whole position. A move that is
    /// proven to draw leaves open whether another wins, unless the engine has nothing left to search.
    /// `search_on` asks it for so many nodes more, and returns how many it took.
    pub fn confirmed<E>(self, search_on: impl FnOnce(u64) -> Result<u64, E>) -> Result<Self, E> {
        const NODES: u64 = 16;
        let is_open = self.proven() == Some(Outcome::Draw) && search_on(NODES)? >= NODES;
        Ok(Self { score: if is_open { Some(Evaluation::EVEN) } else { self.score }, ..self })
    }

    fn proven(&self) -> Option<Outcome> {
        self.score?.proven()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Analysis {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// By rank.
    pub lines: BTreeMap<u64, Line>,
}

impl Analysis {
    /// The line that starts with the engine's final choice.
    pub fn conclusion(mut self, best: Square) -> Line {
        let first = self.lines.remove(&1).unwrap_or_default();
        if first.moves.first() == Some(&best) {
            first
        } else {
            Line { moves: vec![best], ..first }
        }
    }

    /// The position's own. It is a proven draw only when every move is proven.
    pub(super) fn score(&self, position: &Position) -> Option<Evaluation> {
        let best = self.lines.get(&1)?;
        let is_complete = || {
            self.lines.values().all(|line| line.proven().is_some())
                && self.lines.len() + self.mirrors(position).len() == position.legal_moves().len()
        };
        let is_open = best.proven() == Some(Outcome::Draw) && !is_complete();
        if is_open {
            Some(Evaluation::EVEN)
        } else {
            best.score
        }
    }

    /// For each move without a line whose mirror image has one, that image.
    pub(super) fn mirrors(&self, position: &Position) -> BTreeMap<String, String> {
        let listed: Vec<_> = self.lines.values().filter_map(|line| line.moves.first()).collect();
        let (canonical, legal) = (Canonical::of(position), position.legal_moves());
        let with_image = |&square: &Square| {
            let image =
                listed.iter().find(|&&&it| canonical.square(it) == canonical.square(square))?;
            Some((square.to_string(), image.to_string()))
        };
        legal.iter().filter(|square| !listed.contains(square)).filter_map(with_image).collect()
    }
}
