//! A file of all that was said to and by the players.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;

#[derive(Clone)]
pub struct TrafficLog {
    file: Arc<Mutex<File>>,
    opened: Instant,
}

impl TrafficLog {
    /// Appends to the file, if there is one.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().create(true).append(true).open(path)?;
        Ok(Self { file: Arc::new(Mutex::new(file)), opened: Instant::now() })
    }
}

/// The log as one process writes to it.
#[derive(Clone)]
pub(super) struct Tap {
    pub log: Option<TrafficLog>,
    pub label: String,
}

impl Tap {
    /// `direction` is `<` to the player, `>` from it and `!` from its standard error.
    pub fn note(&self, direction: char, text: &[u8]) {
        let Some(log) = &self.log else { return };
        let seconds = log.opened.elapsed().as_secs_f64();
        let mut entry = String::new();
        for line in String::from_utf8_lossy(text).lines() {
            let _ = writeln!(entry, "{seconds:.6} {} {direction} {line}", self.label);
        }
        // A log that cannot be written must not cost a player its game.
        if let Ok(mut file) = log.file.lock() {
            let _ = file.write_all(entry.as_bytes());
        }
    }
}
