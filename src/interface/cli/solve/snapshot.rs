//! The solver's table, saved beside a store while a position is unsolved. Most of a search's work lies
//! in questions that are still open, and in results far too many for a store.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::engine::prover::snapshot::SIGNATURE;
use crate::game::{Position, Rules};
use crate::interface::view::SolveRequest;
use crate::solver::{Solver, Verdict};
use crate::support::output::{note, Files, Kind, Output};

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
    start: Instant,
    due: Instant,
    /// The solver's count at the latest snapshot.
    saved_nodes: u64,
}

impl Snapshots {
    /// Gives the solver the table that an earlier run has left for the same request, if one has.
    pub fn resume(
        store: &Path,
        position: &Position,
        request: SolveRequest,
        solver: &mut Solver,
    ) -> Result<Self> {
        let path = path_of(store, position, request);
        let file = Files::default().replace(&path, TABLE)?;
        if path.exists() {
            match load(&path, position.rules(), solver) {
                Ok(()) => note!("note: going on from {}", path.display()),
                Err(why) => note!("warning: {} is not used: {why}", path.display()),
            }
        }
        let start = Instant::now();
        Ok(Self { file, start, due: start + SHORTEST_INTERVAL, saved_nodes: solver.nodes() })
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Writes the table, if it holds enough new work.
    pub fn save(&mut self, solver: &Solver) -> Result<()> {
        let begun = Instant::now();
        if solver.nodes() - self.saved_nodes >= NODES_PER_MEBIBYTE * solver.hash_mib as u64 {
            self.file.write_with(|file| Ok(solver.prover.write_table(file)?))?;
            self.saved_nodes = solver.nodes();
        }
        let interval = (self.start.elapsed() / 4).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        self.due = Instant::now() + interval.max(begun.elapsed() * WORK_PER_WRITE);
        Ok(())
    }

    pub fn remove(self) -> Result<()> {
        let path = self.file.path();
        if path.exists() {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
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

fn load(path: &Path, rules: Rules, solver: &mut Solver) -> Result<()> {
    solver.prover.read_table(rules, &mut BufReader::new(File::open(path)?))
}
