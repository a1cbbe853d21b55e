//! Many files to one tally, each game counted once.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;

use super::Tally;
use crate::arena::schedule::Slot;
use crate::game::Rules;
use crate::record::{open_text, Problem, ReadError, Reader, Record};

/// Games that were read but not counted.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Skipped {
    /// Their place in their match's schedule was already taken.
    pub repeated: u64,
    pub unfinished: u64,
    pub cut_short: u64,
}

#[derive(Default)]
pub struct Merger {
    pub tally: Tally,
    pub skipped: Skipped,
    files: HashSet<PathBuf>,
    /// By match.
    counted: HashMap<String, HashSet<Slot>>,
}

impl Merger {
    /// Adds a file's games, unless it has been added before. `rules` are for those that name none.
    pub fn add_file(&mut self, path: &Path, rules: Option<Rules>) -> anyhow::Result<()> {
        if !self.files.insert(path.canonicalize().unwrap_or_else(|_| path.into())) {
            return Ok(());
        }
        let text = open_text(path).with_context(|| format!("cannot read {}", path.display()))?;
        for game in Reader::new(text, rules) {
            match game {
                Ok(record) => self.add(&record),
                Err(ReadError { problem: Problem::Cut { .. }, .. }) => self.skipped.cut_short += 1,
                Err(error) => return Err(error).context(path.display().to_string()),
            }
        }
        Ok(())
    }

    fn add(&mut self, record: &Record) {
        let place = record.tags.get("Match").zip(Slot::of(record));
        if record.result.is_none() {
            self.skipped.unfinished += 1;
        } else if place
            .is_none_or(|(id, slot)| self.counted.entry(id.into()).or_default().insert(slot))
        {
            self.tally.add(record);
        } else {
            self.skipped.repeated += 1;
        }
    }
}
