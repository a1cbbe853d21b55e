//! How the game's own types are spelled in JSON.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::{Outcome, Player, Square};
use crate::support::quoted::Quoted;

/// A value as its text. The library's public types implement no trait of serde's, which would tie
/// users to its version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Named<T>(pub T);

impl<T: Display> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map(Self).map_err(|why| D::Error::custom(format!("{}: {why}", Quoted(&name))))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Winner {
    X,
    O,
    #[serde(rename = "draw")]
    Draw,
}

impl Winner {
    pub fn of(outcome: Outcome) -> Self {
        [Self::O, Self::Draw, Self::X][(1 + outcome.value_for(Player::X)) as usize]
    }

    pub fn outcome(self) -> Outcome {
        [Outcome::Win(Player::X), Outcome::Win(Player::O), Outcome::Draw][self as usize]
    }
}

/// For `#[serde(with = "squares")]` on a `Vec<Square>`.
pub mod squares {
    use super::{Deserialize, Deserializer, Named, Serializer, Square};

    pub fn serialize<S: Serializer>(squares: &[Square], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(squares.iter().copied().map(Named))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Square>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().map(|Named(square)| square).collect())
    }
}
