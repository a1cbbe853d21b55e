//! How a position stands, in people's terms.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::wire::Named;
use crate::game::{Outcome, Player};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Evaluation {
    /// X's expected score in percent, a draw counting half.
    x: f32,
    /// The result with best play.
    proven: Option<Named<Outcome>>,
    /// The plies within which a proven win comes.
    plies: Option<u32>,
}

impl Evaluation {
    pub const EVEN: Self = Self { x: 50.0, proven: None, plies: None };
    pub const DRAW: Self = Self { proven: Some(Named(Outcome::Draw)), ..Self::EVEN };

    /// From `side`'s expected result, between -1 and 1.
    pub fn expected(result: f32, side: Player) -> Self {
        let for_x = if side == Player::X { result } else { -result };
        Self { x: 50.0 + 50.0 * for_x, proven: None, plies: None }
    }

    pub fn win(winner: Player, plies: u32) -> Self {
        let proven = Some(Named(Outcome::Win(winner)));
        Self { proven, plies: Some(plies), ..Self::expected(1.0, winner) }
    }

    pub fn of_outcome(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(winner) => Self::win(winner, 0),
            Outcome::Draw => Self::DRAW,
        }
    }

    pub fn percent_for(self, player: Player) -> f32 {
        match player {
            Player::X => self.x,
            Player::O => 100.0 - self.x,
        }
    }

    pub fn proven(self) -> Option<Outcome> {
        self.proven.map(|Named(outcome)| outcome)
    }

    /// The same, seen from so many plies before.
    pub fn earlier(self, plies: u32) -> Self {
        Self { plies: self.plies.map(|later| later.saturating_add(plies)), ..self }
    }
}

/// Names the side that is ahead.
impl fmt::Display for Evaluation {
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
