//! What a match's record says of each of its two players.

use std::path::Path;

use super::fingerprint::Fingerprint;
use crate::game::Player;
use crate::record::{Record, Tags};

/// The name of one side's tag, such as `WhiteEngine` for X and `Engine`.
pub fn side_tag(side: Player, ending: &str) -> String {
    format!("{}{ending}", ["White", "Black"][side.index()])
}

/// The value of one of a player's keys, such as `cmd`, if the record has its settings.
fn setting(record: &Record, side: Player, key: &str) -> Option<String> {
    let words = shell_words::split(record.tags.get(&side_tag(side, "Engine"))?).ok()?;
    words.iter().find_map(|word| Some(word.strip_prefix(key)?.strip_prefix('=')?.to_owned()))
}

/// Whether a player spoke CodinGame's protocol, if the record says.
pub fn is_bot(record: &Record, side: Player) -> Option<bool> {
    record.tags.get(&side_tag(side, "Engine"))?;
    Some(setting(record, side, "proto").is_some_and(|protocol| protocol == "codingame"))
}

/// The hash that stands for a player's program and settings, if the record has one.
pub fn fingerprint(record: &Record, side: Player) -> Option<String> {
    Fingerprint::hash_in(record.tags.get(&side_tag(side, "Fingerprint"))?)
}

/// Whether a player's name is the one that it gets without `name=`, such as `bot` or `bot-2`.
pub fn has_default_name(record: &Record, side: Player) -> bool {
    let command = setting(record, side, "cmd").unwrap_or(env!("CARGO_PKG_NAME").into());
    let stem = Path::new(command.trim_matches(['\'', '"'])).file_stem().and_then(|it| it.to_str());
    [command.as_str(), stem.unwrap_or(&command)].iter().any(|default| {
        let rest = record.name(side).and_then(|name| name.strip_prefix(default));
        rest.is_some_and(|rest| {
            rest.is_empty() || rest.strip_prefix('-').is_some_and(|it| it.parse::<u32>().is_ok())
        })
    })
}

/// Takes out what may be private: standard error, and of the settings all but the protocol. A name
/// that is a whole command line gives way to a neutral one.
pub fn redact(record: &mut Record) {
    let mut changes = Vec::new();
    let mut reason = record.tags.get("Reason").map(String::from);
    for side in Player::BOTH {
        let (Some(is_bot), Some(name)) = (is_bot(record, side), record.name(side)) else {
            continue;
        };
        changes.push((
            side_tag(side, "Engine"),
            format!("proto={}", if is_bot { "codingame" } else { "ugi" }),
        ));
        let command = setting(record, side, "cmd").unwrap_or_default();
        if command.contains(' ') && name.starts_with(&command) {
            let neutral = format!("player-{:08x}", crc32fast::hash(name.as_bytes()));
            reason = reason.map(|reason| reason.replace(name, &neutral));
            changes.push((side_tag(side, ""), neutral));
        }
    }
    changes.extend(reason.map(|reason| ("Reason".into(), reason)));
    let mut tags = Tags::default();
    for (name, value) in record.tags.iter().filter(|(name, _)| !name.eq_ignore_ascii_case("Stderr"))
    {
        let change = changes.iter().find(|(changed, _)| changed.eq_ignore_ascii_case(name));
        tags.push(name, change.map_or(value, |(_, value)| value));
    }
    record.tags = tags;
}
