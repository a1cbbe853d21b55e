//! How a command knows a file of its own, which it may replace or add to.

use std::fs::File;
use std::io::Read;

use anyhow::{bail, ensure, Result};

/// How much of a file is shown to [`Kind::begins`].
const HEAD_BYTES: u64 = 4096;

#[derive(Clone, Copy)]
pub struct Kind {
    /// Completes "it exists, and is not ...".
    pub name: &'static str,
    /// Whether a file of this kind can begin with these bytes, of which there are 1 to 4096.
    pub begins: fn(&[u8]) -> bool,
}

/// Passes a newly opened file if it is empty or of the given kind.
pub(super) fn check(file: &File, kind: Option<Kind>) -> Result<()> {
    let mut head = Vec::new();
    file.take(HEAD_BYTES).read_to_end(&mut head)?;
    if !head.is_empty() {
        let Some(Kind { name, begins }) = kind else { bail!("it exists: name another file") };
        ensure!(begins(&head), "it exists, and is not {name}: name another file");
    }
    Ok(())
}
