//! The file that gets the game's record.

use std::path::Path;

use anyhow::Result;

use crate::output::{Files, Kind};
use crate::record::{Record, Tags};

const EVENT: &str = "Ninefold referee";

/// One game, and not a file in which several are gathered.
const ONE_GAME: Kind = Kind {
    name: "the record of one refereed game",
    begins: |head| {
        let text = String::from_utf8_lossy(head);
        // Version 0.1.0 wrote the tags of a match's first game.
        let is_old = text.starts_with("[Event \"Ninefold match\"]\n[Round \"1.1\"]\n")
            && text.matches(" proto=codingame movetime=100 ").count() == 2
            && text.contains("\n[Openings \"empty\"]\n");
        (is_old || text.starts_with(&format!("[Event \"{EVENT}\"]"))) && !text.contains("\n[Event ")
    },
};

/// Fails if the record could not be written.
pub fn check(path: &Path, inputs: &[&Path]) -> Result<()> {
    Files::reading(inputs).replace(path, ONE_GAME).map(drop)
}

/// The file is claimed anew, since a host's other games may use the same name for their latest.
pub fn write(path: &Path, mut record: Record) -> Result<()> {
    let mut tags = Tags::default();
    tags.push("Event", EVENT);
    for (name, value) in record.tags.iter() {
        if !["Event", "Round", "Seats", "Match"].contains(&name) {
            tags.push(name, value);
        }
    }
    record.tags = tags;
    Files::default().replace(path, ONE_GAME)?.write(record.to_string())
}
