//! What a search has found so far.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire::squares;
use super::Evaluation;
use crate::game::{Player, Position, Square, Symmetry};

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
        let mut mirrors = BTreeMap::new();
        for symmetry in Symmetry::ALL.into_iter().filter(|&it| leaves_alone(it, position)) {
            for &&square in &listed {
                let image = symmetry.square(square);
                if !listed.contains(&&image) {
                    mirrors.insert(image.to_string(), square.to_string());
                }
            }
        }
        mirrors
    }
}

fn leaves_alone(symmetry: Symmetry, position: &Position) -> bool {
    let essence = |it: &Position| {
        (Player::BOTH.map(|side| (*it.stones(side), it.won(side))), it.playable_boards())
    };
    essence(&symmetry.position(position)) == essence(position)
}
