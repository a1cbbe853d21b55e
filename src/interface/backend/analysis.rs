//! What a search has found, in people's terms: scores name a side, whoever is to move.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::wire::{squares, Winner};
use crate::engine::search::Score;
use crate::game::{Bounds, Canonical, Outcome, Player, Position, Square, Verdict};

/// How a position stands.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Assessment {
    /// X's expected score in percent, a draw counting half.
    x: f32,
    /// The result with best play.
    proven: Option<Winner>,
    /// The plies within which a proven win comes.
    pub(super) plies: Option<u32>,
    /// The thousandths of a win for X, a draw and a win for O, while nothing is proven.
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<[u16; 3]>,
}

impl Assessment {
    /// `score` is for `mover`.
    pub fn new(score: Score, mover: Player) -> Self {
        let for_x = if mover == Player::X { score.expected() } else { -score.expected() };
        let (proven, plies) = match score {
            Score::Expected(_) => (None, None),
            Score::Draw => (Some(Outcome::Draw), None),
            Score::Win(plies) => (Some(Outcome::Win(mover)), Some(plies.into())),
            Score::Loss(plies) => (Some(Outcome::Win(!mover)), Some(plies.into())),
        };
        Self { x: 50.0 + 50.0 * for_x, proven: proven.map(Winner::of), plies, chances: None }
    }

    /// Adds the thousandths of a win, a draw and a loss for `mover`.
    pub fn with_chances(mut self, [win, draw, loss]: [u16; 3], mover: Player) -> Self {
        if self.proven.is_none() {
            self.chances =
                Some(if mover == Player::X { [win, draw, loss] } else { [loss, draw, win] });
        }
        self
    }

    /// The same expected score, with no claim to a proof.
    pub fn unproven(self) -> Self {
        Self { proven: None, plies: None, ..self }
    }

    pub fn of_outcome(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(winner) => Self::new(Score::Win(0), winner),
            Outcome::Draw => Self::new(Score::Draw, Player::X),
        }
    }

    /// A proof that does not say how long a win takes.
    pub fn of_verdict(verdict: Verdict, mover: Player) -> Self {
        let score = match verdict {
            Verdict::Win => Score::Win(0),
            Verdict::Draw => Score::Draw,
            Verdict::Loss => Score::Loss(0),
        };
        Self { plies: None, ..Self::new(score, mover) }
    }

    pub fn percent_for(self, player: Player) -> f32 {
        match player {
            Player::X => self.x,
            Player::O => 100.0 - self.x,
        }
    }

    pub fn proven(self) -> Option<Outcome> {
        self.proven.map(Winner::outcome)
    }

    /// The same, seen from so many plies before.
    pub fn earlier(self, plies: u32) -> Self {
        Self { plies: self.plies.map(|later| later.saturating_add(plies)), ..self }
    }
}

/// Names the side that is ahead.
impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let leader = if self.x >= 50.0 { Player::X } else { Player::O };
        f.pad(&match (self.plies, self.percent_for(leader).round() as u8) {
            (Some(0), _) => format!("{leader} has won"),
            (Some(plies), _) => format!("{leader} wins in {plies}"),
            _ if self.proven.is_some() => "proven draw".into(),
            (None, 50) => "even".into(),
            (None, percent) => format!("{leader} {}%", percent.min(99)),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct ScoredLine {
    /// Not every engine gives one.
    pub score: Option<Assessment>,
    /// Legal, one after the other. A finished game has none.
    #[serde(with = "squares")]
    pub moves: Vec<Square>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Analysis {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// What is proven of the position itself, for the side to move.
    #[serde(skip)]
    pub bounds: Bounds,
    /// By rank, from 1.
    pub lines: BTreeMap<u64, ScoredLine>,
}

impl Analysis {
    /// The position's own. A move that is proven to draw leaves open whether another wins.
    pub(super) fn score(&self) -> Option<Assessment> {
        let best = self.lines.get(&1)?.score?;
        let is_only_the_move =
            best.proven() == Some(Outcome::Draw) && self.bounds.result() != Some(Verdict::Draw);
        Some(if is_only_the_move { best.unproven() } else { best })
    }

    /// The position's score, and the line that starts with the engine's final choice.
    pub fn conclusion(&self, best: Square) -> ScoredLine {
        let moves = match self.lines.get(&1) {
            Some(line) if line.moves.first() == Some(&best) => line.moves.clone(),
            _ => vec![best],
        };
        ScoredLine { score: self.score(), moves }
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
