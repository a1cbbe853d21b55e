//! Many files to one run of games, each counted once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::likeness::identity;
use crate::game::Rules;
use crate::record::{Encoding, GameFile, Problem, ReadError, Record};
use crate::support::output::note;

/// Games that were not counted.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Skipped {
    /// A copy of the record was read before.
    pub repeated: u64,
    pub unfinished: u64,
    pub cut_short: u64,
    /// Illegal or unreadable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damaged: Option<u64>,
}

impl Skipped {
    fn count(&mut self, error: &ReadError) {
        if matches!(error.problem, Problem::Cut) {
            self.cut_short += 1;
        } else if error.is_game() {
            *self.damaged.get_or_insert(0) += 1;
        }
    }

    pub fn warnings(self) -> impl Iterator<Item = String> {
        let kinds = [
            (self.repeated, "games that were read twice (copies of one record)"),
            (self.unfinished, "unfinished games"),
            (self.cut_short, "games that are cut short"),
            (self.damaged.unwrap_or_default(), "illegal or damaged games"),
        ];
        let kinds = kinds.into_iter().filter(|&(count, _)| count > 0);
        kinds.map(|(count, what)| format!("left out {what}: {count}"))
    }
}

#[derive(Default)]
pub struct Merger {
    pub skipped: Skipped,
    files: HashSet<PathBuf>,
    counted: HashSet<u64>,
}

impl Merger {
    /// Hands on a file's games, unless it has been read before. `rules` are for those that name none.
    pub fn read_all(
        &mut self,
        path: &Path,
        encoding: Encoding,
        rules: Option<Rules>,
        mut count: impl FnMut(&Record, &GameFile),
    ) -> anyhow::Result<()> {
        if !self.files.insert(path.canonicalize().unwrap_or_else(|_| path.into())) {
            return Ok(());
        }
        let mut file = GameFile::open(path, encoding, rules)?;
        let mut is_empty = true;
        while let Some(game) = file.next_game() {
            is_empty = false;
            match game {
                Ok(record) if self.is_new(&record) => count(&record, &file),
                Ok(_) => self.skipped.repeated += 1,
                Err(error) => {
                    self.skipped.count(&error);
                    file.skip(error)?;
                }
            }
        }
        if is_empty {
            note!("warning: {}: there is no game in it", file.name());
        }
        Ok(())
    }

    fn is_new(&mut self, record: &Record) -> bool {
        identity(record).is_none_or(|game| self.counted.insert(game))
    }
}

/// Each rule set that games are known to have had, with the place of the first such game.
#[derive(Default)]
pub struct RuleSets(Vec<(Rules, String)>);

impl RuleSets {
    /// Takes note of a file's latest game. `given` are the user's rules for games that name none.
    pub fn add(&mut self, record: &Record, file: &GameFile, given: Option<Rules>) {
        let rules = record.game.start().rules();
        let is_known = file.states_rules() || given.is_some();
        if is_known && self.0.iter().all(|(known, _)| *known != rules) {
            self.0.push((rules, file.place()));
        }
    }

    /// Fails if there are several, which no result may pool.
    pub fn check(&self, remedy: &str) -> anyhow::Result<()> {
        let [(first, here), (second, there), ..] = &self.0[..] else { return Ok(()) };
        anyhow::bail!("games of different rules cannot be counted together: {remedy}.\n  {first} rules: {here}\n  {second} rules: {there}")
    }
}
