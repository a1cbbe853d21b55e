//! A file that grows at its end.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use same_file::Handle;

use super::place::Place;
use super::volume::{open_locked, sync, sync_name, Sharing};
use super::{cannot_write, check_kind, is_redirected_to, Kind};

/// An open, locked file. If it was made for this command and stays empty, it is removed again.
pub struct Appended {
    file: File,
    path: PathBuf,
    /// Where the file is, unless it is a stream.
    target: Option<PathBuf>,
    sharing: Sharing,
    is_new: bool,
}

impl Appended {
    pub(super) fn open(path: &Path, place: &Place, kind: Kind, sharing: Sharing) -> Result<Self> {
        let path = path.to_owned();
        let Place::File(target) = place else {
            let file = File::options().append(true).open(place.path())?;
            return Ok(Self { file, path, target: None, sharing, is_new: false });
        };
        let is_new = !target.exists();
        // Windows does not shorten a file through a handle that appends, so a lone writer seeks.
        let mut options = File::options();
        options.read(true).write(true).append(sharing == Sharing::Shared).create(true);
        let file = open_locked(&options, target, sharing)?;
        if sharing == Sharing::Alone {
            let is_shown_there = is_redirected_to(&Handle::from_file(file.try_clone()?)?);
            ensure!(!is_shown_there, "this command's standard output or error goes there too");
        }
        ensure!(target.exists(), "another command has just removed it");
        check_kind(&file, Some(kind))?;
        sync_name(target);
        Ok(Self { file, path, target: Some(target.clone()), sharing, is_new })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The length in bytes, which for a stream is 0.
    pub fn size(&self) -> u64 {
        self.target.as_ref().and_then(|_| self.file.metadata().ok()).map_or(0, |file| file.len())
    }

    /// The file, to be read from its start, unless it is a stream.
    pub fn content(&self) -> io::Result<Option<&File>> {
        self.target.as_ref().map(|_| (&self.file).rewind().map(|()| &self.file)).transpose()
    }

    /// Adds all of `content` or, as when the disk is full, none of it.
    pub fn append(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        let size = self.size();
        let end = if self.target.is_some() { self.file.seek(SeekFrom::End(0)) } else { Ok(0) };
        let written = end.and_then(|_| self.file.write_all(content.as_ref()));
        if written.is_err() && self.sharing == Sharing::Alone {
            let _ = self.truncate(size);
        }
        written.with_context(|| cannot_write(&self.path))
    }

    pub fn truncate(&mut self, size: u64) -> Result<()> {
        let cut = if self.target.is_some() { self.file.set_len(size) } else { Ok(()) };
        cut.with_context(|| cannot_write(&self.path))
    }

    /// Waits until all that was added would survive a power cut.
    pub fn sync(&self) -> Result<()> {
        let synced = self.target.as_ref().map_or(Ok(()), |_| sync(&self.file));
        synced.with_context(|| cannot_write(&self.path))
    }
}

impl Drop for Appended {
    fn drop(&mut self) {
        let is_unused = self.is_new
            && self.sharing == Sharing::Alone
            && self.file.metadata().is_ok_and(|file| file.len() == 0);
        if let (true, Some(target)) = (is_unused, &self.target) {
            let _ = std::fs::remove_file(target);
        }
    }
}
