//! `ninefold solve`

mod check;
mod parts;
mod progress;
mod snapshot;
mod store;
mod text;
mod worker;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};
use clap::value_parser;
use indicatif::HumanCount;
use serde::Serialize;

use super::encoding::EncodingFlag;
use super::options::SolverFlags;
use super::positions::{read_rows, PositionArgs, Row};
use super::INTERRUPTED;
use crate::arena::client::{CtrlC, Supervisor};
use crate::game::{Position, Rules};
use crate::interface::view::SolveRequest;
use crate::solver::{write_proof, Solution, Solver, Verdict, PROOF_SIGNATURE};
use crate::support::file_kind::{self, FileKind};
use crate::support::output::{self, note, Files, Kind, Output};
pub use progress::Progress;
use snapshot::Snapshots;
use store::{StoreFile, DEAR_NODES};
use worker::Worker;

const JSON_VERSION: u32 = 1;
const PROOF: Kind =
    Kind { name: "a proof", begins: |head| head.starts_with(PROOF_SIGNATURE.as_bytes()) };
/// How soon Ctrl-C is noticed during a wait for input.
const PATIENCE: Duration = Duration::from_millis(100);

/// Prove whether a position, or each line of a file, is won, drawn or lost
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold solve --fen \"$FEN\" --all\n  \
                        ninefold solve positions.txt --seconds 10 --json\n  \
                        ninefold solve --fen \"$FEN\" --proof my.proof && ninefold solve --check my.proof")]
pub struct Solve {
    #[command(flatten)]
    position: PositionArgs,
    /// The rule set: standard, classic, open or tictacku [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// Give the result of every move too
    #[arg(long)]
    all: bool,
    /// Ask only whether the side to move can force a win, or at least a draw
    #[arg(long, value_name = "win|draw", value_parser = SolveRequest::parse_goal,
          conflicts_with = "check")]
    goal: Option<Verdict>,
    /// Write one JSON object a position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverFlags,
    /// Write the strategy that proves the result. It replaces only such a file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check", "split", "merge"])]
    proof: Option<PathBuf>,
    /// Start from the results in this file, and add to it those that are dear to find. With --check of
    /// a store, add those that pass
    #[arg(long, value_name = "FILE", conflicts_with = "split")]
    store: Option<PathBuf>,
    /// Keep in the store the results that take this many nodes [default: 30000; all in a merge]
    #[arg(long, value_name = "N", requires = "store")]
    store_nodes: Option<u64>,
    /// Verify a proof by the rules alone (- for standard input), or a store by solving it anew
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "split", "merge"])]
    check: Option<PathBuf>,
    /// With --check, give the proof's next move after these, which start from its position
    #[arg(long, value_name = "MOVES", requires = "check")]
    reply: Option<String>,
    /// List the positions this many plies ahead, to be solved apart. With --merge, only those that
    /// are still needed
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u8).range(1..=8), conflicts_with = "json")]
    split: Option<u8>,
    /// With --split, list only the parts of the likeliest proof, with their questions, the hardest first
    #[arg(long, requires = "split")]
    guided: bool,
    /// The nodes with which --guided searches each position
    #[arg(long, value_name = "N", requires = "guided", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..))]
    guide_nodes: u64,
    /// With --guided, list this many parts if there are, even those that a doubtful one may make needless
    #[arg(long, value_name = "N", requires = "guided", default_value_t = 1)]
    fill: usize,
    /// Work out the result from those of its parts, as --json wrote them. Or add stores to --store
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

#[derive(Serialize)]
struct JsonLine<T> {
    version: u32,
    /// The number of the line that this answers, if the position came from a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<u64>,
    #[serde(flatten)]
    content: T,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        let is_store = |path: &PathBuf| file_kind::of_path(path) == Some(FileKind::Store);
        let fills_store = self.store.is_some() && !self.position.is_given();
        match &self.check {
            Some(path) if is_store(path) => check::store(&self, path)?,
            Some(path) => check::proof(&self, path)?,
            None if self.merge.iter().any(|path| fills_store || is_store(path)) => {
                self.merge_stores()?;
            }
            None if self.split.is_some() || !self.merge.is_empty() => parts::split_or_merge(&self)?,
            None => return self.solve(),
        }
        Ok(ExitCode::SUCCESS)
    }

    fn solve(&self) -> Result<ExitCode> {
        let supervisor = Supervisor::heed_signals(CtrlC::Heed)?;
        let worker = match (self.position.file(), &self.proof) {
            (Some(path), None) => self.solve_file(path, supervisor)?,
            _ => self.solve_one(supervisor)?,
        };
        worker.store.map(StoreFile::close).transpose()?;
        Ok(if worker.supervisor.was_interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    fn worker(&self, rules: Rules, supervisor: Supervisor, files: Files) -> Result<Worker> {
        let mut options = self.solver.options(rules)?;
        ensure!(
            self.store.is_none() || options.store.is_none(),
            "give --store or the option StoreFile, not both"
        );
        let store = self.open_store(DEAR_NODES, files)?;
        if let Some(file) = &store {
            options.store = Some(Arc::clone(&file.store));
        }
        Ok(Worker { solver: Solver::new(options)?, store, supervisor })
    }

    fn open_store(&self, default_nodes: u64, files: Files) -> Result<Option<StoreFile>> {
        let least_nodes = self.store_nodes.unwrap_or(default_nodes);
        self.store.as_ref().map(|path| StoreFile::open(path, least_nodes, files)).transpose()
    }

    fn solve_one(&self, supervisor: Supervisor) -> Result<Worker> {
        let (position, mut files) = (self.position(self.rules)?, Files::default());
        let file = self.proof.as_ref().map(|path| files.replace(path, PROOF)).transpose()?;
        let mut worker = self.worker(position.rules(), supervisor, files)?;
        if !self.position.is_given() {
            note!("note: this is the empty board; moves, a FEN, a file or - gives another");
        }
        let resume = |store: &PathBuf| {
            Snapshots::resume(store, &position, self.request(), &mut worker.solver)
        };
        let snapshots = self.store.as_ref().map(resume).transpose()?;
        let (solution, saved) = worker.solve(position, self.request(), snapshots);
        worker.solver.check_store()?;
        // No output is lost to trouble with another.
        let printed = self.print(&solution, self.request(), None);
        let written = file.map_or(Ok(()), |file| self.write_proof(file, &mut worker, &solution));
        worker.solver.check_store()?;
        saved?;
        if worker.supervisor.was_interrupted() {
            let _ = written.inspect_err(|error| note!("warning: {error:#}"));
        } else {
            written.and(printed)?;
        }
        Ok(worker)
    }

    fn solve_file(&self, path: &Path, supervisor: Supervisor) -> Result<Worker> {
        let rules = self.rules.unwrap_or_default();
        let mut worker = self.worker(rules, supervisor, Files::reading([path]))?;
        let (rows, mut answered, mut refused) = (self.read_aside(path)?, 0, 0);
        while !worker.supervisor.was_interrupted() {
            let Row { line, game, fields } = match rows.recv_timeout(PATIENCE) {
                Ok(row) => row?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => {
                    ensure!(refused == 0, "{refused} of the lines could not be read");
                    if answered == 0 {
                        // A split lists nothing once all is known, so this is no error.
                        note!("warning: there is no position in {}", path.display());
                    }
                    break;
                }
            };
            match game.and_then(|game| Ok((game, parts::goal_of(fields.as_ref())?))) {
                Ok((game, goal)) => {
                    answered += 1;
                    let request = SolveRequest { goal: self.goal.or(goal), ..self.request() };
                    let (solution, saved) = worker.solve(*game.position(), request, None);
                    worker.solver.check_store()?;
                    self.print(&solution, request, Some(line)).and(saved)?;
                }
                Err(error) => {
                    refused += 1;
                    note!("warning: line {line}: {error}");
                    if self.json {
                        print_json(serde_json::json!({ "error": error }), Some(line))?;
                    }
                }
            }
        }
        Ok(worker)
    }

    /// Reads on another thread, since a wait for the next line must not outlast Ctrl-C.
    fn read_aside(&self, path: &Path) -> io::Result<Receiver<Result<Row>>> {
        let (path, rules, encoding) = (path.to_owned(), self.rules, self.encoding.get());
        let (sender, receiver) = mpsc::sync_channel(0);
        std::thread::Builder::new().spawn(move || match read_rows(&path, rules, encoding) {
            Ok(mut rows) => rows.all(|row| sender.send(row).is_ok()),
            Err(error) => sender.send(Err(error)).is_ok(),
        })?;
        Ok(receiver)
    }

    /// Writes the whole proof within what is left of `--seconds`, or nothing.
    fn write_proof(
        &self,
        mut file: Output,
        Worker { solver, supervisor, .. }: &mut Worker,
        solution: &Solution,
    ) -> Result<()> {
        let time = self.solver.seconds.map(|limit| limit.saturating_sub(solution.time()));
        let (start, mut progress, mut moves) = (Instant::now(), Progress::new(), 0);
        file.write_with(|file| {
            moves = write_proof(solver, solution, file, &mut |moves| {
                progress.show(|| format!("the proof has {} moves so far", HumanCount(moves)));
                !supervisor.was_interrupted() && time.is_none_or(|time| start.elapsed() < time)
            })?;
            Ok(())
        })?;
        drop(progress);
        note!("wrote a proof of {} moves to {}", HumanCount(moves), file.path().display());
        Ok(())
    }

    fn merge_stores(&self) -> Result<()> {
        ensure!(
            !self.position.is_given() && self.rules.is_none() && self.split.is_none(),
            "stores are merged whole: give no position, --rules or --split"
        );
        self.warn_of_limits("a merge");
        let file = self.open_store(0, Files::default())?;
        let mut file = file.context("to merge stores, name the one to add them to with --store")?;
        file.merge(&self.merge)?;
        file.close()
    }

    /// For work that searches nothing. A script may give each of its steps the same flags.
    fn warn_of_limits(&self, work: &str) {
        let SolverFlags { nodes, seconds, .. } = self.solver;
        for (flag, is_given) in [("--seconds", seconds.is_some()), ("--nodes", nodes.is_some())] {
            if is_given {
                note!("warning: {flag} limits the solver, and has no effect on {work}");
            }
        }
    }

    fn position(&self, rules: Option<Rules>) -> Result<Position> {
        Ok(*self.position.game(rules, self.encoding.get())?.position())
    }

    fn request(&self) -> SolveRequest {
        let SolverFlags { nodes, seconds, .. } = self.solver;
        SolveRequest { all_moves: self.all, goal: self.goal, nodes, time: seconds }
    }

    /// `input` is the number of the position's line, if it came from a file.
    fn print(&self, solution: &Solution, request: SolveRequest, input: Option<u64>) -> Result<()> {
        if self.json {
            print_json(request.view(solution), input)
        } else {
            Ok(output::print(text::describe(solution, request.goal, input))?)
        }
    }
}

fn print_json(content: impl Serialize, input: Option<u64>) -> Result<()> {
    let text = serde_json::to_string(&JsonLine { version: JSON_VERSION, input, content })?;
    Ok(output::print(text + "\n")?)
}
