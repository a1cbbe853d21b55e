//! An engine's findings in people's terms.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::view::as_texts;
use crate::client::{Info, Score};
use crate::engine::expected_result;
use crate::game::{Outcome, Player, Position, Square};

/// How a position stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Evaluation {
    /// X's expected score in percent, a draw counting half.
    x: f32,
    /// The plies within which the side that is ahead is proven to win.
    plies: Option<u32>,
}

impl Evaluation {
    pub fn of_outcome(outcome: Outcome) -> Self {
        let x = 50.0 + 50.0 * f32::from(outcome.value_for(Player::X));
        Self { x, plies: (outcome != Outcome::Draw).then_some(0) }
    }

    fn of_score(score: Score, mover: Player) -> Self {
        let (result, plies) = match score {
            Score::Centipawns(score) => (expected_result(score), None),
            Score::Mate(plies) => (if plies > 0 { 1.0 } else { -1.0 }, Some(plies.unsigned_abs())),
        };
        Self { x: 50.0 + 50.0 * if mover == Player::X { result } else { -result }, plies }
    }

    pub fn percent_for(self, player: Player) -> f32 {
        match player {
            Player::X => self.x,
            Player::O => 100.0 - self.x,
        }
    }

    /// The same, seen from one ply before.
    pub fn earlier(self) -> Self {
        Self { plies: self.plies.map(|plies| plies.saturating_add(1)), ..self }
    }
}

/// Names the side that is ahead.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let leader = if self.x >= 50.0 { Player::X } else { Player::O };
        f.pad(&match (self.plies, self.percent_for(leader).round() as u8) {
            (Some(0), _) => format!("{leader} has won"),
            (Some(plies), _) => format!("{leader} wins in {plies}"),
            (None, 50) => "even".into(),
            (None, percent) => format!("{leader} {}%", percent.min(99)),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Line {
    /// Not every engine gives one.
    pub score: Option<Evaluation>,
    /// Legal, one after the other.
    #[serde(serialize_with = "as_texts")]
    pub moves: Vec<Square>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Analysis {
    depth: Option<u32>,
    nodes: Option<u64>,
    /// By rank.
    lines: BTreeMap<u64, Line>,
}

impl Analysis {
    pub fn update(&mut self, position: &Position, info: Info) {
        self.depth = info.depth.or(self.depth);
        self.nodes = info.nodes.or(self.nodes);
        if !(1..=Square::COUNT as u64).contains(&info.rank) {
            return;
        }
        let (mut moves, mut end) = (info.pv, *position);
        moves.truncate(moves.iter().take_while(|&&square| end.try_play(square).is_ok()).count());
        let score = info.score.map(|score| Evaluation::of_score(score, position.side_to_move()));
        if score.is_none() && moves.is_empty() {
            return;
        }
        // The score and the moves may come on separate lines.
        let mut line = self.lines.remove(&info.rank).unwrap_or_default();
        line.score = score.or(line.score);
        if !moves.is_empty() {
            // A move that has changed its rank must not stand twice.
            self.lines.retain(|_, other| other.moves.first() != moves.first());
            line.moves = moves;
        }
        self.lines.insert(info.rank, line);
    }

    /// The line that starts with the engine's final choice.
    pub fn conclusion(mut self, best: Square) -> Line {
        let first = self.lines.remove(&1).unwrap_or_default();
        if first.moves.first() == Some(&best) {
            first
        } else {
            Line { moves: vec![best], ..first }
        }
    }
}
