//! How the match in a file differs from the one on the command line.

use std::collections::BTreeMap;

use crate::arena::plan::Plan;
use crate::arena::schedule::Slot;
use crate::arena::tags::side_tag;
use crate::game::Player;
use crate::record::Record;

const OLD_OPENINGS_HINT: &str = "version 0.1.0 read an openings file in another way. To get its \
    openings, drop --plies; and in a list, put `startpos` in place of each header and each line \
    that is only a `%` or `{}` comment, and cut each line at its first `;`";

struct Recorded {
    name: String,
    settings: String,
}

pub struct Differences {
    /// The first game that differs, and its line.
    record: Record,
    line: u64,
    /// That game as it would be now.
    expected: Record,
    /// The players of that game's match, by their place on its command line, from 1.
    entrants: BTreeMap<usize, Recorded>,
}

impl Differences {
    /// `None` if the plan has this very game.
    pub fn between(record: &Record, slot: Slot, plan: &Plan, line: u64) -> Option<Self> {
        let expected = plan.blank_record(slot);
        let differs = record.game.start().rules() != plan.rules
            || tag(record, "Adjudication") != tag(&expected, "Adjudication")
            || expected.tags.iter().any(|(name, value)| tag(record, name) != value);
        differs.then(|| Self { record: record.clone(), line, expected, entrants: BTreeMap::new() })
    }

    /// Learns the players of a game.
    pub fn add(&mut self, record: &Record) {
        if tag(record, "Match") != tag(&self.record, "Match") {
            return;
        }
        for (seat, side) in tag(record, "Seats").split(' ').zip(Player::BOTH) {
            if let Ok(seat) = seat.parse() {
                let [name, settings] =
                    ["", "Engine"].map(|ending| tag(record, &side_tag(side, ending)).into());
                self.entrants.insert(seat, Recorded { name, settings });
            }
        }
    }

    pub fn explain(&self, plan: &Plan) -> String {
        let mut reasons = self.among_players(plan);
        let rules = self.record.game.start().rules();
        if rules != plan.rules {
            reasons.push(format!("it was played under {rules} rules, not {}", plan.rules));
        }
        reasons.extend(
            ["Event", "Seed", "Openings", "Adjudication"]
                .into_iter()
                .filter_map(|name| self.in_tag(name)),
        );
        // Only the first release wrote no date.
        let is_old_file = tag(&self.record, "Date").is_empty()
            && tag(&self.record, "Openings").starts_with("file ");
        if is_old_file && self.in_tag("Openings").is_some() {
            reasons.push(OLD_OPENINGS_HINT.into());
        }
        if reasons.is_empty() && tag(&self.record, "Match") != plan.id() {
            reasons
                .push("it had another --tournament, other settings of a player, or more engines than have played yet".into());
        } else if reasons.is_empty() {
            reasons.extend(self.expected.tags.iter().filter_map(|(name, _)| self.in_tag(name)));
        }
        format!(
            "line {}: it was played with other settings:\n  {}",
            self.line,
            reasons.join("\n  ")
        )
    }

    fn in_tag(&self, name: &str) -> Option<String> {
        let (was, now) = (tag(&self.record, name), tag(&self.expected, name));
        (was != now).then(|| format!("its {name} is {was:?}, and would now be {now:?}"))
    }

    fn among_players(&self, plan: &Plan) -> Vec<String> {
        let mut reasons = Vec::new();
        for (&seat, Recorded { name, settings }) in &self.entrants {
            let Some(index) = plan.players.iter().position(|player| player.name == *name) else {
                reasons.push(format!("engine {seat}, {name:?}, is missing from the command"));
                continue;
            };
            if index + 1 != seat {
                reasons
                    .push(format!("{name:?} was engine {seat}, and is now engine {}", index + 1));
            }
            let now = plan.players[index].describe();
            let was_public = settings.starts_with("proto=") && !settings.contains(' ');
            if was_public != plan.is_public {
                let (was, now) = if was_public { ("with", "without") } else { ("without", "with") };
                return vec![format!("it was played {was} --public, and would go on {now} it")];
            } else if now != *settings && !was_public {
                reasons.push(format!("{name:?} had {settings:?}, and would now have {now:?}"));
            }
        }
        for (index, player) in plan.players.iter().enumerate() {
            let is_late_entrant =
                !plan.schedule.is_sharded() && self.entrants.keys().all(|&seat| seat <= index);
            if !is_late_entrant && self.entrants.values().all(|entrant| entrant.name != player.name)
            {
                reasons.push(format!(
                    "engine {}, {:?}, has no game in the file: a late entrant comes last, and joins no shard",
                    index + 1,
                    player.name
                ));
            }
        }
        reasons
    }
}

fn tag<'a>(record: &'a Record, name: &str) -> &'a str {
    record.tags.get(name).unwrap_or_default()
}
