//! What a search has found so far.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire::squares;
use super::Evaluation;
use crate::game::{Canonical, Position, Square};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Line {
    /// Not every engine gives one.
    pub score: Option<Evaluation>,
    /// Legal, one after the other.
    #[serde(with = "squares")]
    pub moves: Vec<Square>,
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
