//! Noticing that a player's program has changed in the middle of a match.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use super::plan::Plan;

const INTERVAL: Duration = Duration::from_secs(1);

pub struct Rebuilds<'a> {
    /// Each player's name, its file, and when that was written.
    unchanged: Vec<(&'a str, &'a Path, SystemTime)>,
    looked: Instant,
}

impl<'a> Rebuilds<'a> {
    pub fn watch(plan: &'a Plan) -> Self {
        let unchanged = plan.players.iter().filter_map(|player| {
            let file = player.file.as_deref()?;
            Some((player.name.as_str(), file, modified(file)?))
        });
        Self { unchanged: unchanged.collect(), looked: Instant::now() }
    }

    /// Warns of each change once. Cheap enough to call after every game.
    pub fn warnings(&mut self) -> Vec<String> {
        if self.looked.elapsed() < INTERVAL {
            return Vec::new();
        }
        self.looked = Instant::now();
        let changed = self
            .unchanged
            .extract_if(.., |(_, file, known)| modified(file).is_some_and(|time| time != *known));
        let warning = |(name, file, _): (&str, &Path, _)| {
            format!("{} has changed, so {name} may now be another program", file.display())
        };
        changed.map(warning).collect()
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
