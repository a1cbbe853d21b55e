//! The PGN file of a match, which is also all that resuming it needs.

mod differences;
mod recovery;

use std::collections::HashSet;
use std::io::BufReader;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};

use super::plan::Plan;
use super::schedule::Slot;
use crate::record::Record;
use crate::support::output::{note, Appended, Files, Kind};

/// A file is judged by all of its games, and not by how it begins.
const ANY_FILE: Kind = Kind { name: "a match's record", begins: |_| true };
/// Waiting for the disk after every game would slow a match of very short ones.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub struct Archive {
    file: Appended,
    synced: Instant,
    /// How many games it holds, damaged ones too, and so the number of the latest.
    pub games: u64,
}

impl Archive {
    pub fn open(files: &mut Files, path: &Path, resumes: bool) -> Result<Self> {
        let file = files.append(path, ANY_FILE)?;
        ensure!(
            resumes || file.size() == 0,
            "{} exists: name another file, or add --resume to finish its match",
            path.display()
        );
        Ok(Self { file, games: 0, synced: Instant::now() })
    }

    /// Shows each finished game and its number to `found`, and returns their slots. The file is
    /// not changed unless all of it is of this match, and then only by taking off a game that was
    /// cut short.
    pub fn resume(
        &mut self,
        plan: &mut Plan,
        found: impl FnMut(&Record, u64),
    ) -> Result<HashSet<Slot>> {
        let name = self.file.path().display().to_string();
        let Some(content) = self.file.content()? else { return Ok(HashSet::new()) };
        let state = recovery::survey(BufReader::new(content), plan, found);
        let state = state.with_context(|| format!("cannot resume {name}"))?;
        for damage in &state.damage {
            note!("warning: {name}: {damage}; it stays in the file, and does not count");
        }
        if state.end < self.file.size() {
            self.file.truncate(state.end)?;
        }
        self.file.append(state.gap)?;
        self.games = state.games;
        Ok(state.done)
    }

    pub fn append(&mut self, record: &Record) -> Result<()> {
        self.file.append(record.to_string())?;
        self.games += 1;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(())
    }

    pub fn sync(&mut self) -> Result<()> {
        self.file.sync()?;
        self.synced = Instant::now();
        Ok(())
    }
}
