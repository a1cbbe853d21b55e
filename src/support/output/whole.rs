//! A file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::place::Place;
use super::volume::{open_locked, sync, sync_name, Sharing};
use super::{cannot_write, check_kind, is_redirected_to, Kind};

const DRAFT_PREFIX: &str = "ninefold-";
const DRAFT_SUFFIX: &str = ".part";

/// A claimed file. Nothing is on the disk until it is written.
pub struct Output {
    path: PathBuf,
    place: Place,
    /// What may be replaced. A file that appears after the claim is another job's, whatever its kind.
    replaces: Option<Kind>,
    kind: Option<Kind>,
}

impl Output {
    pub(super) fn claim(path: &Path, place: Place, kind: Option<Kind>) -> Result<Self> {
        let mut replaces = None;
        if let Place::File(target) = &place {
            if let Some(old) = lock_old(target, kind)? {
                let is_shown_there = is_redirected_to(&old);
                ensure!(!is_shown_there, "this command's standard output or error goes there too");
                if target.metadata()?.len() > 0 {
                    replaces = kind;
                }
            }
            draft_beside(target)?;
        }
        Ok(Self { path: path.to_owned(), place, replaces, kind })
    }

    /// For a file that only saves time, and may be large. It replaces one of its kind that another job
    /// has written since the claim, and the drafts of that kind which killed jobs have left are removed.
    pub fn disposable(mut self) -> Self {
        self.replaces = self.kind;
        let neighbours = self.target().parent().and_then(|folder| folder.read_dir().ok());
        for path in neighbours.into_iter().flatten().flatten().map(|entry| entry.path()) {
            if self.kind.is_some_and(|kind| is_abandoned_draft(&path, kind)) {
                let _ = fs::remove_file(path);
            }
        }
        self
    }

    /// Whether it is a plain file, and no stream.
    pub fn is_file(&self) -> bool {
        matches!(self.place, Place::File(_))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the path leads, through any links.
    pub fn target(&self) -> &Path {
        self.place.path()
    }

    /// A file claimed with a [`Kind`] may be written again and again.
    pub fn write(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|file| Ok(file.write_all(content.as_ref())?))
    }

    /// As [`Self::write`], for content that comes in parts. The writer is buffered.
    pub fn write_with(&mut self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let write = || match &self.place {
            Place::Stream(path) => fill_file(&File::options().append(true).open(path)?, fill),
            Place::File(target) => {
                let draft = draft_beside(target)?;
                // Until it has its name, the lock tells other jobs that this one is alive.
                let _ = draft.as_file().try_lock();
                fill_file(draft.as_file(), fill)?;
                sync(draft.as_file())?;
                publish(draft, target, self.replaces)
            }
        };
        write().with_context(|| cannot_write(&self.path))?;
        self.replaces = self.kind;
        Ok(())
    }
}

fn fill_file(target: &File, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut writer = BufWriter::new(target);
    fill(&mut writer)?;
    Ok(writer.flush()?)
}

/// An empty file with a unique name and the usual permissions, which is removed when dropped.
fn draft_beside(target: &Path) -> Result<NamedTempFile> {
    let folder = target.parent().context("it has no folder")?;
    let mut builder = tempfile::Builder::new();
    Ok(builder
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |path| File::create_new(path))?)
}

fn is_abandoned_draft(path: &Path, kind: Kind) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_unlocked_and_of_kind = |file: File| {
        file.metadata().is_ok_and(|it| it.len() > 0)
            && file.try_lock().is_ok()
            && check_kind(&file, Some(kind)).is_ok()
    };
    name.starts_with(DRAFT_PREFIX)
        && name.ends_with(DRAFT_SUFFIX)
        && path.is_file()
        && File::open(path).is_ok_and(is_unlocked_and_of_kind)
}

/// Gives the draft its name. If that fails the draft stays, since it may hold hours of work.
fn publish(mut draft: NamedTempFile, target: &Path, replaces: Option<Kind>) -> Result<()> {
    draft.disable_cleanup(true);
    let kept = format!("what it should hold is kept in {}", draft.path().display());
    let rename = || -> Result<()> {
        let Some(old) = lock_old(target, replaces)? else {
            return Ok(draft.into_temp_path().persist_noclobber(target).map_err(|e| e.error)?);
        };
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(old.as_file().metadata()?.permissions());
        let draft = draft.into_temp_path();
        // On some volumes of Windows, a file that is open cannot be replaced.
        if cfg!(windows) {
            drop(old);
        }
        Ok(fs::rename(&draft, target)?)
    };
    rename().context(kept)?;
    sync_name(target);
    Ok(())
}

/// Locks the file that is there, if any, and checks that it may be replaced.
fn lock_old(target: &Path, replaces: Option<Kind>) -> Result<Option<Handle>> {
    let file = match open_locked(File::options().read(true).write(true), target, Sharing::Alone) {
        Err(_) if !target.exists() => return Ok(None),
        file => file?,
    };
    check_kind(&file, replaces)?;
    let old = Handle::from_file(file)?;
    // Whoever had the lock before may have put another file there.
    if Handle::from_path(target).is_ok_and(|now| now != old) {
        return lock_old(target, replaces);
    }
    Ok(Some(old))
}
