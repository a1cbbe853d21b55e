//! The file of `--store`. Several commands may add to it at once.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{ensure, Result};
use indicatif::HumanCount;

use crate::engine::prover::store::{Store, FULL_BYTES, RECORD_BYTES, SIGNATURE};
use crate::support::output::{note, refuse_own_output, Appended, Files, Kind};

/// The default of `--store-nodes`.
pub const DEAR_NODES: u64 = 30_000;
const STORE: Kind = Kind { name: "a store", begins: |head| head.starts_with(SIGNATURE) };
/// What is written outlasts the process at once, and a power cut after this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(30);

pub struct StoreFile {
    pub store: Arc<Store>,
    file: Appended,
    synced: Instant,
}

impl StoreFile {
    /// Reads the store, or begins one. It will keep the results that take `least_nodes`.
    pub fn open(path: &Path, least_nodes: u64, mut files: Files) -> Result<Self> {
        refuse_own_output(path)?;
        let store = Arc::new(Store::growing(least_nodes));
        if path.exists() {
            warn_of_damage(path, store.load(path)?);
        }
        let mut file = files.append_shared(path, STORE)?;
        if file.size() == 0 {
            file.append(Store::header())?;
        }
        Ok(Self { store, file, synced: Instant::now() })
    }

    /// Adds other stores to it: all of them or, if they contradict each other, none.
    pub fn merge(&mut self, others: &[PathBuf]) -> Result<()> {
        let before = self.store.len();
        for path in others {
            warn_of_damage(path, self.store.merge(path)?);
        }
        self.store.check_agreement()?;
        self.save()?;
        let (total, path) = (self.store.len(), self.file.path().display());
        let [total, new] = [total, total - before].map(|it| HumanCount(it as u64));
        note!("{path} has {total} positions, of which {new} are new");
        Ok(())
    }

    /// Writes what the store has learned.
    pub fn save(&mut self) -> Result<()> {
        // Nothing that a wrong entry may have led to is kept from here on.
        self.store.check_undisputed()?;
        let records = self.store.take_unsaved();
        if records.is_empty() {
            return Ok(());
        }
        let size = self.file.size();
        ensure!(
            size + records.len() as u64 <= FULL_BYTES,
            "{} is full: merge it into a new store with a larger --store-nodes",
            self.file.path().display()
        );
        // A write that was cut short must not put all later records out of step.
        let gap = size.next_multiple_of(RECORD_BYTES as u64) - size;
        self.file.append([vec![0; gap as usize], records].concat())?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.file.sync()?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    pub fn close(self) -> Result<()> {
        self.file.sync()
    }
}

pub fn warn_of_damage(path: &Path, damaged: u64) {
    if damaged > 0 {
        let (path, damaged) = (path.display(), HumanCount(damaged));
        note!("warning: {path} has damaged records, which are left out: {damaged}");
    }
}
