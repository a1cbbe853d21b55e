//! The file that gets the game's record.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{ensure, Result};

use crate::record::{Reader, Record, Tags};
use crate::support::output::{Files, Kind, Output};

const EVENT: &str = "Ninefold referee";

const ONE_GAME: Kind = Kind {
    name: "the record of one refereed game",
    begins: |head| {
        let text = String::from_utf8_lossy(head);
        // Version 0.1.0 wrote the tags of a match's first game.
        let is_old = text.starts_with("[Event \"Ninefold match\"]\n[Round \"1.1\"]\n")
            && text.matches(" proto=codingame movetime=100 ").count() == 2
            && text.contains("\n[Openings \"empty\"]\n");
        is_old || text.starts_with(&format!("[Event \"{EVENT}\"]"))
    },
};

/// Fails if the record could not be written.
pub fn check(path: &Path, inputs: &[&Path]) -> Result<()> {
    claim(path, inputs).map(drop)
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
    claim(path, &[])?.write(record.to_string())
}

/// A file in which several games are gathered begins like that of one, so it is read on.
fn claim(path: &Path, inputs: &[&Path]) -> Result<Output> {
    let output = Files::reading(inputs).replace(path, ONE_GAME)?;
    ensure!(
        !path.is_file() || Reader::new(BufReader::new(File::open(path)?), None).nth(1).is_none(),
        "cannot write {}: it exists, and is not {}: name another file",
        path.display(),
        ONE_GAME.name
    );
    Ok(output)
}
