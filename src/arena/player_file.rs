//! A file that makes a player what it is: its program, its script, its network.
//!
//! A match keeps each such file's content from the start. If the file changes, as by a rebuild, the
//! player goes on with a copy of that content, so one result never mixes two programs.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::{bail, Context, Result};
use tempfile::TempPath;
use xxhash_rust::xxh3::Xxh3;

use crate::support::lock::held;
use crate::support::output::note;

/// A larger file is not kept, and a change to it stops the match.
const MAX_KEPT_BYTES: u64 = 256 << 20;

#[derive(Debug)]
pub struct PlayerFile {
    pub path: PathBuf,
    /// A hash of its content at the start.
    pub digest: u64,
    state: Mutex<Watch>,
}

#[derive(Debug)]
enum Watch {
    Unwatched,
    /// `kept` has no name, so that nothing is left behind however this process ends.
    Unchanged {
        stamp: Option<Stamp>,
        kept: Option<File>,
    },
    Replaced {
        stamp: Option<Stamp>,
        copy: TempPath,
    },
}

/// What tells, without reading a file, that it may have changed.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// The inode and the time of its last change, which not even `cp -p` can set.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let file = path.metadata().ok()?;
        Some(Self {
            bytes: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: (file.ino(), file.ctime(), file.ctime_nsec()),
        })
    }
}

impl PlayerFile {
    /// `None` unless it is a plain file that can be read, and is not empty.
    pub fn read(path: PathBuf) -> Option<Self> {
        let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let digest = has_content.then(|| digest_of(&path))??;
        Some(Self { path, digest, state: Mutex::new(Watch::Unwatched) })
    }

    /// Keeps the content, and starts to watch for changes.
    pub fn keep(&self) {
        let mut state = held(self.state.lock());
        // The binary that is running cannot change.
        if !matches!(*state, Watch::Unwatched) || self.path.starts_with("/proc") {
            return;
        }
        let copy = || -> io::Result<File> {
            let (original, mut kept) = (File::open(&self.path)?, tempfile::tempfile()?);
            if original.metadata()?.len() <= MAX_KEPT_BYTES {
                io::copy(&mut &original, &mut kept)?;
                let _ = kept.set_permissions(original.metadata()?.permissions());
            }
            kept.rewind()?;
            Ok(kept)
        };
        let kept = copy().ok().filter(|kept| digest(kept).is_ok_and(|it| it == self.digest));
        // Without a stamp, the first look reads the file, which may have changed since its digest.
        *state = Watch::Unchanged { stamp: None, kept };
    }

    /// Looks for a change, and returns the copy that now stands in for the file, if one does.
    pub fn stand_in(&self) -> Result<Option<PathBuf>> {
        let (mut state, name) = (held(self.state.lock()), self.path.display());
        let has_changed = match &mut *state {
            Watch::Unwatched => false,
            Watch::Unchanged { stamp, .. } => self.has_changed(&self.path, stamp),
            Watch::Replaced { stamp, copy } => self.has_changed(copy, stamp),
        };
        match &mut *state {
            Watch::Unchanged { kept, .. } if has_changed => {
                let Some(kept) = kept else {
                    bail!("{name} has changed, and no copy of it could be kept")
                };
                let copy = self.restore(kept).with_context(|| {
                    format!("{name} has changed, and its copy cannot be put beside it")
                })?;
                note!("warning: {name} has changed; the games go on with a copy of it as it was");
                *state = Watch::Replaced { stamp: Stamp::of(&copy), copy };
            }
            // Only the player knows the copy's name.
            Watch::Replaced { .. } if has_changed => {
                note!("warning: a player writes {name}, so it gets that file again: give it output={name}");
                *state = Watch::Unwatched;
            }
            _ => {}
        }
        Ok(match &*state {
            Watch::Replaced { copy, .. } => Some(copy.to_path_buf()),
            _ => None,
        })
    }

    fn has_changed(&self, path: &Path, stamp: &mut Option<Stamp>) -> bool {
        let now = Stamp::of(path);
        if now.is_some() && now == *stamp {
            return false;
        }
        let has_changed = digest_of(path) != Some(self.digest);
        if !has_changed {
            *stamp = now;
        }
        has_changed
    }

    /// The copy goes beside the original, where a program looks for its other files.
    fn restore(&self, kept: &mut File) -> io::Result<TempPath> {
        let folder = self.path.parent().filter(|folder| folder.is_dir());
        let name = format!("-{}", self.path.file_name().unwrap_or_default().display());
        let mut copy = tempfile::Builder::new()
            .prefix("ninefold-")
            .suffix(&name)
            .tempfile_in(folder.map_or_else(std::env::temp_dir, Path::to_owned))?;
        kept.rewind()?;
        io::copy(kept, &mut copy)?;
        let _ = copy.as_file().set_permissions(kept.metadata()?.permissions());
        Ok(copy.into_temp_path())
    }
}

fn digest_of(path: &Path) -> Option<u64> {
    File::open(path).and_then(digest).ok()
}

fn digest(mut content: impl Read) -> io::Result<u64> {
    let (mut hasher, mut chunk) = (Xxh3::new(), vec![0; 64 << 10]);
    while let length @ 1.. = content.read(&mut chunk)? {
        hasher.update(&chunk[..length]);
    }
    Ok(hasher.digest())
}
