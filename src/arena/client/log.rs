//! A file of all that was said to and by the players.

use std::fmt::Write as _;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::record::begins_with_games;
use crate::support::lock::held;
use crate::support::output::{note, Appended, Files, Kind};

const LOG: Kind = Kind { name: "a log", begins: may_be_log };

#[derive(Clone)]
pub struct TrafficLog {
    /// `None` once the log has stopped.
    file: Arc<Mutex<Option<Bounded>>>,
    opened: Instant,
}

struct Bounded {
    file: Appended,
    /// How many more bytes may be added.
    room: u64,
}

impl TrafficLog {
    /// Appends at most `mebibytes` to the file.
    pub fn open(files: &mut Files, path: &Path, mebibytes: u32) -> anyhow::Result<Self> {
        let file =
            Bounded { file: files.append_shared(path, LOG)?, room: u64::from(mebibytes) << 20 };
        Ok(Self { file: Arc::new(Mutex::new(Some(file))), opened: Instant::now() })
    }
}

impl Bounded {
    fn add(&mut self, entry: &str) -> anyhow::Result<()> {
        const LAST_LINE: &str = "The log stops here, at its --log-limit.\n";
        if ((entry.len() + LAST_LINE.len()) as u64) > self.room {
            self.file.append(LAST_LINE)?;
            anyhow::bail!("{} has reached its --log-limit", self.file.path().display());
        }
        self.room -= entry.len() as u64;
        self.file.append(entry)
    }
}

/// A script may have begun the log with a heading, but no record, page or program is a log.
fn may_be_log(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let Some(line) = text.trim_start().lines().next() else { return true };
    let is_traffic = text.lines().any(|it| {
        it.starts_with(|first: char| first.is_ascii_digit())
            && ["] < ", "] > ", "] ! "].iter().any(|mark| it.contains(mark))
    });
    let is_record =
        begins_with_games(head) && text.lines().any(|it| !it.is_empty() && !it.starts_with('#'));
    let is_code = line.starts_with(['<', '{']) || line.starts_with("#!") || head.contains(&0);
    is_traffic || !(is_record || is_code)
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
        let mut open = held(log.file.lock());
        let Some(file) = open.as_mut() else { return };
        let seconds = log.opened.elapsed().as_secs_f64();
        let mut entry = String::new();
        for line in String::from_utf8_lossy(text).lines() {
            let _ = writeln!(entry, "{seconds:.6} {} {direction} {line}", self.label);
        }
        // A log that cannot be written must not cost a player its game.
        if let Err(error) = file.add(&entry) {
            note!("warning: {error:#}; the games go on without a log");
            *open = None;
        }
    }
}
