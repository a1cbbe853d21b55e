//! Many files to one tally, each game counted once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;

use super::likeness::identity;
use super::Tally;
use crate::game::Rules;
use crate::record::{open_text, Problem, ReadError, Reader, Record};

/// Games that were read but not counted.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Skipped {
    /// The same scheduled game was read before.
    pub repeated: u64,
    pub unfinished: u64,
    pub cut_short: u64,
}

#[derive(Default)]
pub struct Merger {
    pub tally: Tally,
    pub skipped: Skipped,
    files: HashSet<PathBuf>,
    counted: HashSet<u64>,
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
        if record.result.is_none() {
            self.skipped.unfinished += 1;
        } else if identity(record).is_none_or(|game| self.counted.insert(game)) {
            self.tally.add(record);
        } else {
            self.skipped.repeated += 1;
        }
    }
}
