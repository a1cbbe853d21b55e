//! The files of a run.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use super::checkpoint::Checkpoint;
use crate::engine::network::{NetworkFile, Weights};
use crate::game::Rules;
use crate::record::selfplay::Games;
use crate::support::output::{Files, Kind, Output};

const CHECKPOINT: Kind =
    Kind { name: "a Ninefold checkpoint", begins: |head| head.starts_with(b"9FOLDCKP") };
const NETWORK: Kind =
    Kind { name: "a Ninefold network", begins: |head| head.starts_with(b"9FOLDNET") };

pub struct Folder {
    path: PathBuf,
    checkpoint: Output,
    pub latest: Output,
    pub best: Output,
    /// Keeps a second run out, for as long as this process lives.
    _lock: File,
}

impl Folder {
    /// `input` is a file that the run reads, and so must never replace.
    pub fn open(path: &Path, input: Option<&Path>) -> Result<Self> {
        let lock = lock(path).with_context(|| format!("cannot use {}", path.display()))?;
        let mut files = Files::reading(input);
        Ok(Self {
            path: path.into(),
            checkpoint: files.replace(&path.join("checkpoint"), CHECKPOINT)?,
            latest: files.replace(&path.join("latest.net"), NETWORK)?,
            best: files.replace(&path.join("best.net"), NETWORK)?,
            _lock: lock,
        })
    }

    /// `None` if no run has been here.
    pub fn read_checkpoint(&self) -> Result<Option<Checkpoint>> {
        if self.checkpoint.path().exists() {
            return Checkpoint::read(self.checkpoint.path()).map(Some);
        }
        let traces = [&self.games_path(1), self.latest.path(), self.best.path()];
        ensure!(
            !traces.into_iter().any(Path::exists),
            "{} holds games or a network but no checkpoint; use a new folder",
            self.path.display()
        );
        Ok(None)
    }

    pub fn write_checkpoint(&mut self, state: &Checkpoint) -> Result<()> {
        ensure!(state.optimiser.is_finite(), "training has diverged; resume with a lower --rate");
        self.checkpoint.write(state.to_bytes())
    }

    pub fn read_best(&self, rules: Rules) -> Result<Option<Weights>> {
        let path = self.best.path();
        let best = path.exists().then(|| NetworkFile::read(path)).transpose()?;
        best.map(|best| check_rules(path, best.rules, rules).map(|()| best.weights)).transpose()
    }

    /// `None` if that generation has no file.
    pub fn read_games(&self, generation: u64, rules: Rules) -> Result<Option<Games>> {
        let path = &self.games_path(generation);
        let games = path.exists().then(|| Games::read(path)).transpose()?;
        games.map(|games| check_rules(path, games.rules, rules).map(|()| games)).transpose()
    }

    pub fn write_games(&self, generation: u64, games: &Games) -> Result<()> {
        Files::default().create(&self.games_path(generation))?.write(games.to_bytes())
    }

    fn games_path(&self, generation: u64) -> PathBuf {
        self.path.join(format!("{generation:06}.games"))
    }
}

fn check_rules(path: &Path, found: Rules, rules: Rules) -> Result<()> {
    let name = path.display();
    ensure!(found == rules, "{name} has {found} rules, and the run {rules}; move the file away");
    Ok(())
}

fn lock(folder: &Path) -> Result<File> {
    std::fs::create_dir_all(folder)?;
    // On Windows, a file that is open only to append cannot be locked.
    let file =
        File::options().create(true).write(true).truncate(false).open(folder.join("lock"))?;
    // Some network file systems have no locks, which is no reason to stop.
    ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another run is using it");
    Ok(file)
}
