//! All that decides which games a match has.

use std::path::Path;
use std::time::Duration;

use anyhow::ensure;

use super::openings::{move_list, Openings};
use super::player::{PlayerSpec, Protocol};
use super::schedule::{Schedule, Slot};
use crate::game::Rules;
use crate::record::{Record, MATCH_EVENT};

pub struct Plan {
    pub players: Vec<PlayerSpec>,
    pub schedule: Schedule,
    pub rules: Rules,
    pub seed: u64,
    /// How long an engine may take to get ready.
    pub startup_timeout: Duration,
    /// How long a move under a node limit may take.
    pub node_timeout: Duration,
    openings: Openings,
    pub openings_label: String,
    /// The same for all the shards of a match, and however many games it has.
    pub(super) id: String,
}

impl Plan {
    pub const STARTUP_TIMEOUT: Duration = Duration::from_secs(10);
    pub const NODE_TIMEOUT: Duration = Duration::from_secs(60);

    pub fn new(
        mut players: Vec<PlayerSpec>,
        schedule: Schedule,
        rules: Rules,
        openings: Openings,
        seed: u64,
    ) -> anyhow::Result<Self> {
        number_namesakes(&mut players);
        if let Some(bot) = players.iter().find(|player| player.protocol == Protocol::CodinGame) {
            ensure!(
                !openings.has_fen(),
                "{} is a CodinGame bot, and cannot start from a FEN: give the openings as move lists",
                bot.name
            );
        }
        let openings_label = openings.describe();
        let mut settings = format!("{rules} {seed} {openings_label} {}", schedule.pairings.len());
        for player in &players {
            settings.extend(["\n", &player.name, "\n", &player.describe()]);
        }
        Ok(Self {
            players,
            schedule,
            rules,
            seed,
            startup_timeout: Self::STARTUP_TIMEOUT,
            node_timeout: Self::NODE_TIMEOUT,
            openings,
            openings_label,
            id: format!("{:08x}", crc32fast::hash(settings.as_bytes())),
        })
    }

    /// The players' programs, which no output may be.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.players.iter().filter_map(|player| player.file.as_deref())
    }

    /// A game's record before play: its tags and its opening.
    pub(super) fn blank_record(&self, slot: Slot) -> Record {
        let opening = self.openings.get(self.rules, self.seed, self.schedule.round(slot));
        let seats = self.schedule.seats(slot);
        let [x, o] = seats.map(|seat| &self.players[seat]);
        let mut record = Record::new(opening);
        for (name, value) in [
            (MATCH_EVENT.0, MATCH_EVENT.1.into()),
            ("Round", slot.to_string()),
            ("White", x.name.clone()),
            ("Black", o.name.clone()),
            ("WhiteEngine", x.describe()),
            ("BlackEngine", o.describe()),
            ("Seats", format!("{} {}", seats[0] + 1, seats[1] + 1)),
            ("Seed", self.seed.to_string()),
            ("Openings", self.openings_label.clone()),
            ("Opening", move_list(&record.game)),
            ("Match", self.id.clone()),
        ] {
            record.tags.push(name, value);
        }
        record
    }
}

/// Statistics go by name, so a second `name` becomes `name-2`.
fn number_namesakes(players: &mut [PlayerSpec]) {
    for index in 1..players.len() {
        let name = players[index].name.clone();
        if players[..index].iter().any(|earlier| earlier.name == name) {
            let mut names = (2..=players.len() + 1).map(|number| format!("{name}-{number}"));
            let free = names.find(|name| players.iter().all(|player| player.name != *name));
            players[index].name = free.expect("there are more numbers than other players");
        }
    }
}
