//! Where a path really leads.

use std::io::ErrorKind;
use std::path::{is_separator, Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};

pub(super) enum Place {
    /// A plain file or a free name, as a full path without symbolic links.
    File(PathBuf),
    /// A device, a pipe or an open descriptor such as `/dev/stdout`. It cannot be replaced.
    Stream(PathBuf),
}

impl Place {
    pub fn of(path: &Path) -> Result<Self> {
        let mut path = std::path::absolute(path)?;
        let is_windows_device = path.to_string_lossy().starts_with(r"\\.\");
        if is_windows_device {
            return Ok(Self::Stream(path));
        }
        // This also reports a loop of links, so the loop below ends.
        match path.metadata() {
            Ok(found) if found.is_dir() => bail!("it is a folder"),
            Ok(found) if !found.is_file() => return Ok(Self::Stream(path)),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            _ => ensure!(!path.to_string_lossy().ends_with(is_separator), "it names a folder"),
        }
        // Links are followed one by one, since the last may lead to a file that is yet to be made.
        loop {
            let (folder, name) = path.parent().zip(path.file_name()).context("it has no name")?;
            let missing = || format!("there is no folder {}", folder.display());
            let folder = folder.canonicalize().with_context(missing)?;
            path = folder.join(name);
            if folder == Path::new("/dev/fd") || folder.starts_with("/proc") {
                ensure!(path.exists(), "it is not open");
                return Ok(Self::Stream(path));
            }
            match path.read_link() {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Self::File(path)),
            }
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::File(path) | Self::Stream(path)) = self;
        path
    }

    /// Whether writing here would change the file that `other` names. Streams may be shared.
    pub fn is_named_by(&self, other: &Path) -> bool {
        let Ok(other) = Self::of(other) else { return false };
        let (ours, theirs) = (self.path(), other.path());
        match (self, &other) {
            (Self::Stream(_), Self::Stream(_)) => false,
            _ if ours == theirs => true,
            // The comparison opens both, and opening a pipe would wait for its other end.
            _ if ours.is_file() && theirs.is_file() => {
                same_file::is_same_file(ours, theirs).unwrap_or(false)
            }
            _ => false,
        }
    }
}
