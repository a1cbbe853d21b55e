//! The PGN file of a match, which is also all that resuming it needs.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context};

use super::plan::Plan;
use super::schedule::Slot;
use crate::record::{Problem, ReadError, Reader, Record};

pub struct Archive {
    file: File,
    path: PathBuf,
}

impl Archive {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!(
                "{} exists: name another file, or add --resume to finish its match",
                path.display()
            ),
            file => Self::lock(file, path),
        }
    }

    /// Shows each finished game to `found`, and returns their slots. A game that was cut short at
    /// the end is removed, once all the others have proved to be of this match.
    pub fn resume(
        path: &Path,
        plan: &Plan,
        found: impl FnMut(&Record),
    ) -> anyhow::Result<(Self, HashSet<Slot>)> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut archive = Self::lock(file, path)?;
        let done = archive.recover(plan, found);
        Ok((archive, done.with_context(|| format!("cannot resume {}", path.display()))?))
    }

    fn lock(file: std::io::Result<File>, path: &Path) -> anyhow::Result<Self> {
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        // Some network file systems have no locks, which is no reason to refuse a match.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "another match is writing to {}", path.display());
        Ok(Self { file, path: path.into() })
    }

    fn recover(
        &mut self,
        plan: &Plan,
        mut found: impl FnMut(&Record),
    ) -> anyhow::Result<HashSet<Slot>> {
        let (mut done, mut cut) = (HashSet::new(), None);
        for (index, game) in Reader::new(BufReader::new(&self.file), None).enumerate() {
            cut = None;
            match game {
                Ok(record) => {
                    let slot =
                        slot_in(plan, &record).with_context(|| format!("game {}", index + 1))?;
                    if done.insert(slot) {
                        found(&record);
                    }
                }
                Err(ReadError { problem: Problem::Cut { offset }, .. }) => cut = Some(offset),
                Err(error) => return Err(error.into()),
            }
        }
        if let Some(offset) = cut {
            self.file.set_len(offset)?;
        }
        if self.file.seek(SeekFrom::End(0))? > 0 {
            let mut last = [0];
            self.file.seek(SeekFrom::End(-1))?;
            self.file.read_exact(&mut last)?;
            if last != *b"\n" {
                self.file.write_all(b"\n\n")?;
            }
        }
        Ok(done)
    }

    /// A match that failed before its first game must not stand in the way of the next attempt.
    pub fn discard_if_empty(self) {
        let is_empty = self.file.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
        drop(self.file);
        if is_empty {
            let _ = std::fs::remove_file(self.path);
        }
    }

    /// One write for the whole game, so that only the last of a file can be cut short.
    pub fn append(&mut self, record: &Record) -> anyhow::Result<()> {
        let written = self.file.write_all(record.to_string().as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

/// Checks that the plan has this very game.
fn slot_in(plan: &Plan, record: &Record) -> anyhow::Result<Slot> {
    let slot = Slot::of(record).filter(|_| record.tags.get("Match").is_some());
    let slot = slot.context("it was not written by `ninefold match`")?;
    ensure!(record.result.is_some(), "it has no result");
    let rules = record.game.start().rules();
    ensure!(rules == plan.rules, "it was played under {rules} rules, not {}", plan.rules);
    for (name, expected) in plan.blank_record(slot).tags.iter() {
        let found = record.tags.get(name).unwrap_or_default();
        ensure!(
            found == expected,
            "it was played with other settings: its {name} is {found:?}, and would now be {expected:?}"
        );
    }
    ensure!(
        plan.schedule.has(slot),
        "its round, {slot}, is outside these --games and this --shard"
    );
    Ok(slot)
}
