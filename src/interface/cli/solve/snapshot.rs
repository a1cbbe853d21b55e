//! The solver's table, saved beside a store while a position is unsolved. Most of a search's work lies
//! in questions that are still open, and in results far too many for a store.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Context, Result};
use xxhash_rust::xxh3::Xxh3;

use crate::game::{Position, Rules};
use crate::interface::view::SolveRequest;
use crate::solver::{Solver, Verdict};
use crate::support::file_kind::read_head;
use crate::support::output::{note, Files, Kind, Output};

const SIGNATURE: &str = "9FOLDTBL";
const TABLE: Kind =
    Kind { name: "a solver's table", begins: |head| head.starts_with(SIGNATURE.as_bytes()) };
/// The time between two snapshots is a quarter of that so far, within these.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(2);
const LONGEST_INTERVAL: Duration = Duration::from_secs(300);
/// But it is at least this many times as long as writing one takes.
const WORK_PER_WRITE: u32 = 20;
/// Fewer nodes than this for each MiB of the table are sooner searched again than saved.
const NODES_PER_MEBIBYTE: u64 = 2000;

pub struct Snapshots {
    file: Output,
    store: PathBuf,
    start: Instant,
    due: Instant,
    /// The solver's count at the latest snapshot.
    saved_nodes: u64,
}

impl Snapshots {
    /// Gives the solver the table that an earlier run has left for the same request, if one has. One of
    /// another size is an error, since going on would replace it.
    pub fn resume(
        store: &Path,
        position: &Position,
        request: SolveRequest,
        solver: &mut Solver,
    ) -> Result<Self> {
        let path = path_of(store, position, request);
        let file = Files::default().replace(&path, TABLE)?.disposable();
        if path.exists() {
            let name = path.display();
            match load(&path, store, position.rules(), solver) {
                Ok(Loaded::Yes) => note!("note: going on from {name}"),
                Ok(Loaded::NeedsHash(mebibytes)) => {
                    bail!(
                        "to go on from {name}, give --hash {mebibytes}. To start anew, delete it"
                    );
                }
                Err(why) => note!("warning: {name} is not used: {why}"),
            }
        }
        let start = Instant::now();
        Ok(Self {
            file,
            store: store.into(),
            start,
            due: start + SHORTEST_INTERVAL,
            saved_nodes: solver.nodes(),
        })
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Writes the table, if it holds enough new work. A failure is no reason to end the solve, which
    /// would lose the table for certain.
    pub fn save(&mut self, solver: &Solver) {
        let begun = Instant::now();
        if solver.nodes() - self.saved_nodes >= NODES_PER_MEBIBYTE * solver.hash_mib as u64 {
            let written = self.file.write_with(|file| {
                let (bytes, checksum) = fingerprint(&self.store, u64::MAX)?;
                writeln!(file, "{SIGNATURE} {} {bytes} {checksum}", solver.hash_mib)?;
                Ok(solver.prover.write_table(file)?)
            });
            match written {
                Ok(()) => self.saved_nodes = solver.nodes(),
                Err(why) => note!("warning: {why:#}"),
            }
        }
        let interval = (self.start.elapsed() / 4).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        self.due = Instant::now() + interval.max(begun.elapsed() * WORK_PER_WRITE);
    }

    pub fn remove(self) -> Result<()> {
        let path = self.file.path();
        match fs::remove_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot remove {}", path.display())),
        }
    }
}

/// Each question has its own, so that several solves can share a store.
fn path_of(store: &Path, position: &Position, request: SolveRequest) -> PathBuf {
    let goal = request.goal.map_or("", Verdict::name);
    let subject = format!("{} {} {goal} {}", position.rules(), position.fen(), request.all_moves);
    let mut name = store.as_os_str().to_owned();
    name.push(format!(".{:08x}.table", crc32fast::hash(subject.as_bytes())));
    name.into()
}

enum Loaded {
    Yes,
    NeedsHash(u64),
}

fn load(path: &Path, store: &Path, rules: Rules, solver: &mut Solver) -> Result<Loaded> {
    let mut file = BufReader::new(File::open(path)?);
    let head = String::from_utf8_lossy(&read_head(&mut file)?).into_owned();
    let numbers: Vec<u64> = head.split_whitespace().filter_map(|it| it.parse().ok()).collect();
    let [mebibytes, bytes, checksum] = numbers[..] else { bail!("it is damaged or cut short") };
    // The table holds what it took from its store, which may have been thrown away for being wrong.
    ensure!(fingerprint(store, bytes)? == (bytes, checksum), "it was made with another store");
    if mebibytes != solver.hash_mib as u64 {
        return Ok(Loaded::NeedsHash(mebibytes));
    }
    solver.prover.read_table(rules, &mut file).map(|()| Loaded::Yes)
}

/// The length and the checksum of a store's first bytes, which stay as they are while it grows.
fn fingerprint(store: &Path, most_bytes: u64) -> io::Result<(u64, u64)> {
    // Not a CRC-32, in which each record's own would cancel its content.
    let mut hasher = Xxh3::new();
    let bytes = io::copy(&mut File::open(store)?.take(most_bytes), &mut hasher)?;
    Ok((bytes, hasher.digest()))
}
