//! Locking and syncing, which each system and each kind of volume does in its own way.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use anyhow::{bail, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    Alone,
    Shared,
}

/// Opens a file and locks out other writers, but no reader. It waits out a command that holds the
/// lock only to look at the file, or to replace it.
pub(super) fn open_locked(options: &OpenOptions, path: &Path, sharing: Sharing) -> Result<File> {
    for _ in 0..50 {
        match try_open_locked(options, path, sharing) {
            Ok(file) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
        }
    }
    bail!("another command is writing to it")
}

#[cfg(not(windows))]
fn try_open_locked(
    options: &OpenOptions,
    path: &Path,
    sharing: Sharing,
) -> Result<File, TryLockError> {
    let file = options.open(path).map_err(TryLockError::Error)?;
    let locked = match sharing {
        Sharing::Alone => file.try_lock(),
        Sharing::Shared => file.try_lock_shared(),
    };
    match locked {
        Err(TryLockError::WouldBlock) => Err(TryLockError::WouldBlock),
        // Some network file systems have no locks, which is no reason to refuse a file.
        _ => Ok(file),
    }
}

/// A lock of Windows would keep out readers too, so the file is opened without sharing for writing.
#[cfg(windows)]
fn try_open_locked(
    options: &OpenOptions,
    path: &Path,
    sharing: Sharing,
) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = options.clone();
    if sharing == Sharing::Alone {
        options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    }
    options.open(path).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}

/// Waits until the file's content would survive a power cut. A volume that has no way to promise
/// that, as some network shares, still holds the content.
pub(super) fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    const NOT_SUPPORTED: &[i32] = &[nix::errno::Errno::ENOTSUP as i32];
    /// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
    #[cfg(not(unix))]
    const NOT_SUPPORTED: &[i32] = &[1, 50];

    file.sync_data().or_else(|error| {
        let cannot_sync = matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || error.raw_os_error().is_some_and(|code| NOT_SUPPORTED.contains(&code));
        if cannot_sync {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// Makes the file's name survive a power cut, where the system can.
pub(super) fn sync_name(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}
