//! How the game's own types are spelled in JSON.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::{Outcome, Player, Rules, Square};
use crate::support::quoted::Quoted;

/// The library's public types implement no trait of serde's, which would tie users to its version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Named<T>(pub T);

pub trait Name: Sized {
    const KIND: &str;
    fn name(&self) -> String;
    fn from_name(name: &str) -> Option<Self>;
}

impl Name for Square {
    const KIND: &str = "move";

    fn name(&self) -> String {
        self.to_string()
    }

    fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }
}

impl Name for Rules {
    const KIND: &str = "rules";

    fn name(&self) -> String {
        self.to_string()
    }

    fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }
}

impl Name for Outcome {
    const KIND: &str = "winner";

    fn name(&self) -> String {
        match self {
            Self::Win(player) => player.to_string(),
            Self::Draw => "draw".into(),
        }
    }

    fn from_name(name: &str) -> Option<Self> {
        let outcomes = [Self::Win(Player::X), Self::Win(Player::O), Self::Draw];
        outcomes.into_iter().find(|outcome| outcome.name() == name)
    }
}

impl<T: Name> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.name())
    }
}

impl<'de, T: Name> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let unknown = || D::Error::custom(format!("bad {} {}", T::KIND, Quoted(&name)));
        T::from_name(&name).map(Self).ok_or_else(unknown)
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
