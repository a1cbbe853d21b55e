//! All that decides which games a match has.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::ensure;

use super::adjudicator::Adjudicator;
use super::openings::{move_list, Openings};
use super::player::{PlayerSpec, Protocol};
use super::schedule::{Schedule, Slot};
use super::tags::redact;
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
    /// Whether the user has chosen the rules, and so means them for an engine that plays others too.
    pub are_rules_chosen: bool,
    pub event: String,
    /// Whether records leave out command lines and standard error.
    pub is_public: bool,
    pub adjudicator: Option<Adjudicator>,
    /// The cores for each of the games that are played at once. None, if they are not pinned.
    pub cores: Vec<Vec<usize>>,
    /// Entry `n` is the id of a match of the first `n` players: a checksum of the settings, which is
    /// the same for all its shards, and however many games it has.
    ids: Vec<String>,
    /// How many players the match has had, as late entrants joined. It keeps the id of the first
    /// of these, and each pairing keeps the `Round` tags of the first schedule that had it.
    field_sizes: BTreeSet<usize>,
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
        let (mut ids, mut entrants) = (vec![String::new()], String::new());
        for (player, count) in players.iter().zip(1..) {
            entrants.extend(["\n", &player.name, "\n", &player.describe()]);
            let pairings = schedule.of_first(count).pairings.len();
            let settings = format!("{rules} {seed} {openings_label} {pairings}{entrants}");
            ids.push(format!("{:08x}", crc32fast::hash(settings.as_bytes())));
        }
        for index in 1..players.len() {
            let (earlier, rest) = players.split_at_mut(index);
            for other in earlier {
                rest[0].fingerprint.share_files(&other.fingerprint);
            }
        }
        Ok(Self {
            field_sizes: [players.len()].into(),
            players,
            schedule,
            rules,
            seed,
            startup_timeout: Self::STARTUP_TIMEOUT,
            node_timeout: Self::NODE_TIMEOUT,
            openings,
            openings_label,
            are_rules_chosen: true,
            event: MATCH_EVENT.1.into(),
            is_public: false,
            adjudicator: None,
            cores: Vec::new(),
            ids,
        })
    }

    /// The players' programs and the files that they are given, which no output may be.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.players
            .iter()
            .flat_map(|player| player.fingerprint.files())
            .map(|it| it.path.as_path())
    }

    pub(super) fn id(&self) -> &str {
        &self.ids[*self.field_sizes.first().expect("there is always the present field")]
    }

    /// How many players began the match with this id, if this plan can go on with it.
    pub(super) fn founders(&self, id: &[u8]) -> Option<usize> {
        // A shard's share would change with the number of pairings.
        let fewest = if self.schedule.is_sharded() { self.players.len() } else { 2 };
        (fewest..self.ids.len()).rfind(|&count| self.ids[count].as_bytes() == id)
    }

    /// Learns from a recorded game who has joined the match late, and returns the game's slot now.
    /// `None` if the game is of another match.
    pub(super) fn recall(&mut self, record: &Record) -> Option<Slot> {
        let founders = self.founders(record.tags.get("Match")?.as_bytes())?;
        let field = record.tags.get("Entrants").map_or(Some(founders), |it| it.parse().ok())?;
        if !(founders..=self.players.len()).contains(&field) {
            return None;
        }
        self.field_sizes.extend([founders, field]);
        self.schedule.place_of(Slot::of(record)?, &self.schedule.of_first(field))
    }

    /// A game's record before play: its opening, and the tags that the settings decide.
    pub(super) fn blank_record(&self, slot: Slot) -> Record {
        let opening = self.openings.get(self.rules, self.seed, self.schedule.round(slot));
        let seats = self.schedule.seats(slot);
        let field = *self
            .field_sizes
            .range(seats[0].max(seats[1]) + 1..)
            .next()
            .expect("the present field has both");
        let round = if field == self.players.len() {
            slot
        } else {
            self.schedule
                .of_first(field)
                .place_of(slot, &self.schedule)
                .expect("it has the pairing")
        };
        let [x, o] = seats.map(|seat| &self.players[seat]);
        let mut record = Record::new(opening);
        for (name, value) in [
            (MATCH_EVENT.0, self.event.clone()),
            ("Round", round.to_string()),
            ("White", x.name.clone()),
            ("Black", o.name.clone()),
            ("WhiteEngine", x.describe()),
            ("BlackEngine", o.describe()),
            ("Seats", format!("{} {}", seats[0] + 1, seats[1] + 1)),
            ("Seed", self.seed.to_string()),
            ("Openings", self.openings_label.clone()),
            ("Opening", move_list(&record.game)),
            ("Match", self.id().into()),
        ] {
            record.tags.push(name, value);
        }
        if self.field_sizes.first() != Some(&field) {
            record.tags.push("Entrants", field.to_string());
        }
        if self.adjudicator.is_some() {
            record.tags.push("Adjudication", "solver");
        }
        if self.is_public {
            redact(&mut record);
        }
        record
    }
}

/// No two players of a match share a name, so a second `name` becomes `name-2`.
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
