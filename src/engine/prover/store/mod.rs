//! Results that were dear to find, kept from one run to the next. Unlike the table, a store forgets
//! nothing, holds whole positions, and takes mirror images for one.

mod record;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::{Mutex, OnceLock, RwLock};

use anyhow::{bail, ensure, Context, Result};

use super::{Answer, Goal};
use crate::engine::memory::ensure_room;
use crate::game::{Bounds, Canonical, Position, Square, Verdict};
use crate::support::file_kind;
use crate::support::lock::held;
pub use record::{Entry, RECORD_BYTES, SIGNATURE};
use record::{Key, Record};

/// Nothing is added to a file of this size.
pub const FULL_BYTES: u64 = 1 << 30;
/// A file is still read if several commands have filled it at the same moment.
const MOST_BYTES: u64 = 2 * FULL_BYTES;
/// The most memory for a record: a slot of the map, just after that has doubled.
const MEMORY_PER_RECORD: u64 = 70;

/// What is proven of some positions, under any rules. All threads share it.
#[derive(Default)]
pub struct Store {
    entries: RwLock<HashMap<Key, Entry>>,
    /// It keeps the new results that took this many nodes. `None` if it has no file to add to.
    least_nodes: Option<u64>,
    /// The records that its file lacks.
    unsaved: Mutex<Vec<u8>>,
    /// The first position at which it has turned out to be wrong.
    disputed: OnceLock<Position>,
}

impl Store {
    /// An empty one, which keeps the results that take `least_nodes` or more.
    pub fn growing(least_nodes: u64) -> Self {
        Self { least_nodes: Some(least_nodes), ..Self::default() }
    }

    /// One that is only read.
    pub fn read(path: &Path) -> Result<Self> {
        let store = Self::default();
        store.load(path)?;
        Ok(store)
    }

    /// Takes in its own file, and returns the number of damaged records, which are left out.
    pub fn load(&self, path: &Path) -> Result<u64> {
        read_records(path, |key, entry| self.add(key, entry).map(drop))
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// As `load`, for another's file. What is news and was dear enough is still to be saved.
    pub fn merge(&self, path: &Path) -> Result<u64> {
        let take = |key, entry: Entry| {
            if self.is_dear(entry.nodes()) {
                self.add_unsaved(key, entry)?;
            }
            Ok(())
        };
        read_records(path, take).with_context(|| format!("cannot merge {}", path.display()))
    }

    /// The first record of a file.
    pub fn header() -> [u8; RECORD_BYTES] {
        Record::Header.to_bytes()
    }

    /// The records of all that it has kept since the last call.
    pub fn take_unsaved(&self) -> Vec<u8> {
        std::mem::take(&mut *held(self.unsaved.lock()))
    }

    pub fn is_growing(&self) -> bool {
        self.least_nodes.is_some()
    }

    /// The number of its positions.
    pub fn len(&self) -> usize {
        held(self.entries.read()).len()
    }

    /// All of its positions, each after those that can follow it.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut keys: Vec<_> = held(self.entries.read()).keys().copied().collect();
        keys.sort_by_cached_key(|key| std::cmp::Reverse(key.position().ply()));
        keys.into_iter().map(Key::position)
    }

    /// Its witness is a move of this very image of the position.
    pub fn entry(&self, position: &Position) -> Option<Entry> {
        let canonical = Canonical::of(position);
        let entry = *held(self.entries.read()).get(&Key::new(&canonical, position.rules()))?;
        let is_witness = |square: &Square| Some(canonical.square(*square)) == entry.witness;
        Some(Entry { witness: position.legal_moves().iter().copied().find(is_witness), ..entry })
    }

    /// Whether the side to move can force `goal`, if the store tells.
    pub fn answer(&self, position: &Position, goal: Goal) -> Option<Answer> {
        let Entry { bounds, witness, .. } = self.entry(position)?;
        if bounds.reaches(goal.verdict())? {
            witness.map(Answer::Yes)
        } else {
            Some(Answer::No)
        }
    }

    /// What it says of a legal move, for the side that plays it: by the entry of the position, and by
    /// that of the next. `None` if these contradict each other.
    pub fn bounds_of_move(&self, position: &Position, square: Square) -> Option<Bounds> {
        let Entry { mut bounds, witness, .. } = self.entry(position).unwrap_or_default();
        if witness != Some(square) {
            bounds.lower = Verdict::Loss;
        }
        let next = position.after(square);
        bounds.and(!self.entry(&next).map_or(Bounds::by_the_rules(&next), |entry| entry.bounds))
    }

    /// Fails if an entry contradicts those of the positions that its moves lead to.
    pub fn check_agreement(&self) -> Result<()> {
        for position in self.positions() {
            let moves = position.legal_moves();
            let agrees = moves.iter().all(|&it| self.bounds_of_move(&position, it).is_some());
            ensure!(agrees, "the result of {} contradicts those of its moves", name(&position));
        }
        Ok(())
    }

    /// Keeps an answer that took `nodes`, if it was dear. So it was if it rests on one that is kept.
    pub fn learn(&self, position: &Position, goal: Goal, answer: Answer, nodes: u64) {
        let nodes_after = |&square: &Square| Some(self.entry(&position.after(square))?.nodes());
        let inherited = match answer {
            Answer::Yes(square) => nodes_after(&square),
            Answer::No => position.legal_moves().iter().filter_map(nodes_after).max(),
        };
        let nodes = nodes.max(inherited.unwrap_or(0));
        let mut bounds = Bounds::UNKNOWN;
        bounds.learn(goal.verdict(), answer.is_yes());
        if self.keep(position, bounds, answer.square(), nodes).is_err() {
            self.dispute(position);
        }
    }

    /// Keeps bounds that took enough `nodes`: the lower one only with its `witness`, and none of a
    /// finished game. Fails if the store says otherwise.
    pub fn keep(
        &self,
        position: &Position,
        mut bounds: Bounds,
        mut witness: Option<Square>,
        nodes: u64,
    ) -> Result<()> {
        if witness.is_none() || bounds.lower == Verdict::Loss {
            (bounds.lower, witness) = (Verdict::Loss, None);
        }
        if !self.is_dear(nodes) || bounds == Bounds::UNKNOWN || position.is_over() {
            return Ok(());
        }
        let work = (u64::BITS - nodes.saturating_sub(1).leading_zeros()) as u8;
        self.insert(position, Entry { bounds, witness, work })
    }

    /// Keeps an entry however cheap it was. Fails if the store says otherwise.
    pub fn insert(&self, position: &Position, entry: Entry) -> Result<()> {
        let canonical = Canonical::of(position);
        let witness = entry.witness.map(|it| canonical.square(it));
        self.add_unsaved(Key::new(&canonical, position.rules()), Entry { witness, ..entry })
    }

    /// Notes that a search has found the opposite of what the store says or implies.
    pub fn dispute(&self, position: &Position) {
        self.disputed.get_or_init(|| *position);
    }

    /// Fails once it has been disputed.
    pub fn check_undisputed(&self) -> Result<()> {
        match self.disputed.get() {
            Some(position) => bail!(
                "the store holds a wrong result, which `solve --check` can find: the search of {} \
                 contradicts it",
                name(position)
            ),
            None => Ok(()),
        }
    }

    fn is_dear(&self, nodes: u64) -> bool {
        self.least_nodes.is_some_and(|least| nodes >= least)
    }

    fn add_unsaved(&self, key: Key, entry: Entry) -> Result<()> {
        if self.add(key, entry)? && self.is_growing() {
            held(self.unsaved.lock()).extend(Record::Entry(key, entry).to_bytes());
        }
        Ok(())
    }

    /// Says whether the entry's bounds are news.
    fn add(&self, key: Key, entry: Entry) -> Result<bool> {
        let mut entries = held(self.entries.write());
        let known = entries.entry(key).or_default();
        let Some(both) = known.and(entry) else {
            let (old, new, position) = (known.bounds, entry.bounds, name(&key.position()));
            bail!("\"{new}\" contradicts \"{old}\" for {position}");
        };
        Ok(std::mem::replace(known, both).bounds != both.bounds)
    }
}

/// A position, as a message gives it.
pub fn name(position: &Position) -> String {
    format!("{} under {} rules", position.fen(), position.rules())
}

/// Hands each sound entry of a file to `take`, and counts the damaged records.
fn read_records(path: &Path, mut take: impl FnMut(Key, Entry) -> Result<()>) -> Result<u64> {
    // A pipe or a device could keep us waiting for ever.
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a plain file");
    let mut file = BufReader::new(File::open(path)?.take(metadata.len()));
    let head = file_kind::read_head(&mut file)?;
    if !head.is_empty() && !head.starts_with(SIGNATURE) {
        file_kind::check(&head, "a Ninefold store", &[])?;
        bail!("it is not a Ninefold store");
    }
    ensure!(metadata.len() <= MOST_BYTES, "it is over 2 GiB, too large for a store");
    let records = metadata.len().div_ceil(RECORD_BYTES as u64);
    ensure_room("the store", records * MEMORY_PER_RECORD)?;
    // Zeros make a record that is cut short a damaged one.
    let (mut file, mut damaged) = (io::Cursor::new(head).chain(file).chain(io::repeat(0)), 0);
    for place in 0..records {
        let mut bytes = [0; RECORD_BYTES];
        file.read_exact(&mut bytes)?;
        match Record::from_bytes(&bytes)? {
            Some(Record::Header) => {}
            // Without it, the version is not known.
            _ if place == 0 => bail!("the store's header is damaged"),
            Some(Record::Entry(key, entry)) => take(key, entry)?,
            None => damaged += 1,
        }
    }
    Ok(damaged)
}
