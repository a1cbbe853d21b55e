//! Finding the games of one player.

use std::collections::BTreeSet;

use anyhow::bail;

use crate::game::Player;
use crate::record::Record;
use crate::support::quoted::Quoted;

/// How many names a message offers.
const OFFERED_NAMES: usize = 20;

pub struct Appearance {
    /// Without its tags and notes, which would take most of the memory.
    pub record: Record,
    pub book_plies: usize,
    /// Both, in a game against oneself.
    pub sides: Vec<Player>,
    pub place: String,
}

pub struct Subject {
    name: String,
    games: Vec<Appearance>,
    others: BTreeSet<String>,
}

impl Subject {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), games: Vec::new(), others: BTreeSet::new() }
    }

    /// Keeps the game if it is the player's. A side with no name is called `X` or `O`.
    pub fn consider(&mut self, record: &Record, place: impl FnOnce() -> String) {
        let mut sides = Vec::new();
        for side in Player::BOTH {
            let name = record.name(side).map_or(side.to_string(), String::from);
            let is_unnamed = record.name(side).is_none();
            if name == self.name || is_unnamed && name.eq_ignore_ascii_case(&self.name) {
                sides.push(side);
            } else if self.others.len() < OFFERED_NAMES {
                self.others.insert(name);
            }
        }
        if !sides.is_empty() {
            let bare = Record { result: record.result, ..Record::new(record.game.clone()) };
            let book_plies = record.book_plies();
            self.games.push(Appearance { record: bare, book_plies, sides, place: place() });
        }
    }

    pub fn into_games(self) -> anyhow::Result<Vec<Appearance>> {
        let others: Vec<_> = self.others.iter().map(|name| Quoted(name).to_string()).collect();
        match (self.games.is_empty(), others.is_empty()) {
            (false, _) => Ok(self.games),
            (true, true) => bail!("there are no games"),
            (true, false) => {
                bail!("no game is by {}; the players are {}", Quoted(&self.name), others.join(", "))
            }
        }
    }
}
