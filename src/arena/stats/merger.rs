//! Many files to one run of games, each counted once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;

use super::likeness::identity;
use crate::game::Rules;
use crate::record::{open_text, Problem, ReadError, Reader, Record};

/// Games that were not counted.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Skipped {
    /// The same scheduled game was read before.
    pub repeated: u64,
    pub unfinished: u64,
    pub cut_short: u64,
    /// Illegal or unreadable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damaged: Option<u64>,
}

impl Skipped {
    pub(super) fn warnings(self) -> impl Iterator<Item = String> {
        let kinds = [
            (self.repeated, "games that were read twice (same match, round and moves)"),
            (self.unfinished, "unfinished games"),
            (self.cut_short, "games that are cut short"),
            (self.damaged.unwrap_or_default(), "illegal or damaged games"),
        ];
        let kinds = kinds.into_iter().filter(|&(count, _)| count > 0);
        kinds.map(|(count, what)| format!("left out {what}: {count}"))
    }
}

#[derive(Default)]
pub struct Merger {
    pub skipped: Skipped,
    files: HashSet<PathBuf>,
    counted: HashSet<u64>,
}

impl Merger {
    /// Hands on a file's games, unless it has been read before. `rules` are for those that name none.
    pub fn read(
        &mut self,
        path: &Path,
        rules: Option<Rules>,
        mut count: impl FnMut(&Record),
    ) -> anyhow::Result<()> {
        if !self.files.insert(path.canonicalize().unwrap_or_else(|_| path.into())) {
            return Ok(());
        }
        let text = open_text(path).with_context(|| format!("cannot read {}", path.display()))?;
        for game in Reader::new(text, rules) {
            match game {
                Ok(record) if record.result.is_none() => self.skipped.unfinished += 1,
                Ok(record) if self.is_new(&record) => count(&record),
                Ok(_) => self.skipped.repeated += 1,
                Err(ReadError { problem: Problem::Cut { .. }, .. }) => self.skipped.cut_short += 1,
                Err(error) => return Err(error).context(path.display().to_string()),
            }
        }
        Ok(())
    }

    fn is_new(&mut self, record: &Record) -> bool {
        identity(record).is_none_or(|game| self.counted.insert(game))
    }
}
