//! `ninefold solve`

mod parts;
mod progress;
mod text;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure, Context, Result};
use clap::value_parser;
use indicatif::HumanCount;
use serde::Serialize;

use super::encoding::EncodingFlag;
use super::options::SolverFlags;
use super::positions::{open_lines, read_rows, PositionArgs, Row};
use super::INTERRUPTED;
use crate::arena::client::{CtrlC, Supervisor};
use crate::game::{Position, Rules};
use crate::interface::view::{PositionView, SolveRequest};
use crate::solver::{
    check_proof, split, write_proof, Arrangement, MergedParts, Solution, Solver, Verdict,
    PROOF_SIGNATURE,
};
use crate::support::file_kind::FileKind;
use crate::support::output::{self, note, Files, Kind, Output};
pub use progress::Progress;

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
          conflicts_with_all = ["check", "split", "merge"])]
    goal: Option<Verdict>,
    /// Write one JSON object a position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverFlags,
    /// Write the strategy that proves the result. It replaces only such a file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["check", "split", "merge"])]
    proof: Option<PathBuf>,
    /// Verify a proof by the rules alone; - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "split", "merge"])]
    check: Option<PathBuf>,
    /// List the positions this many plies ahead, to be solved apart. With --merge, only those that
    /// are still needed
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u8).range(1..=8), conflicts_with = "json")]
    split: Option<u8>,
    /// Work out the result from those of its parts, as --json wrote them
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

#[derive(Serialize)]
struct CheckedProof {
    #[serde(flatten)]
    position: PositionView,
    size: u64,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(path) = &self.check {
            self.check_proof(path)?;
        } else if self.split.is_some() || !self.merge.is_empty() {
            self.split_or_merge()?;
        } else {
            let supervisor = Supervisor::heed_signals(CtrlC::Heed)?;
            match (self.position.file(), &self.proof) {
                (Some(path), None) => self.solve_file(path, &supervisor)?,
                _ => self.solve_one(&supervisor)?,
            }
            if supervisor.was_interrupted() {
                return Ok(INTERRUPTED.into());
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn solve_one(&self, supervisor: &Supervisor) -> Result<()> {
        let position = self.position(self.rules)?;
        let claim = |path: &PathBuf| Files::default().replace(path, PROOF);
        let file = self.proof.as_ref().map(claim).transpose()?;
        let mut solver = self.solver.start(position.rules())?;
        if !self.position.is_given() {
            note!("note: this is the empty board; moves, a FEN, a file or - gives another");
        }
        let solution = self.solve(&mut solver, position, supervisor);
        // Neither output is lost to trouble with the other.
        let printed = self.print(&solution, None);
        let written =
            file.map_or(Ok(()), |file| self.write_proof(file, &mut solver, &solution, supervisor));
        if supervisor.was_interrupted() {
            return written.inspect_err(|error| note!("warning: {error:#}")).or(Ok(()));
        }
        written.and(printed)
    }

    fn solve_file(&self, path: &Path, supervisor: &Supervisor) -> Result<()> {
        let mut solver = self.solver.start(self.rules.unwrap_or_default())?;
        let (rows, mut answered, mut refused) = (self.read_aside(path)?, 0, 0);
        while !supervisor.was_interrupted() {
            let Row { line, game, .. } = match rows.recv_timeout(PATIENCE) {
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
            match game {
                Ok(game) => {
                    answered += 1;
                    self.print(&self.solve(&mut solver, *game.position(), supervisor), Some(line))?;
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
        Ok(())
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

    fn solve(&self, solver: &mut Solver, position: Position, supervisor: &Supervisor) -> Solution {
        let (mut solution, mut progress) = (self.request().start(position), Progress::new());
        solver.work_on(&mut solution, |so_far| {
            progress.show(|| text::standing(so_far));
            !supervisor.was_interrupted()
        });
        solution
    }

    /// Writes the whole proof within what is left of `--seconds`, or nothing.
    fn write_proof(
        &self,
        mut file: Output,
        solver: &mut Solver,
        solution: &Solution,
        supervisor: &Supervisor,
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

    fn check_proof(&self, path: &Path) -> Result<()> {
        let lines = open_lines(path, self.encoding.get(), "a proof", &[FileKind::Proof])?;
        let mut progress = Progress::new();
        let mut lines = lines.zip(1..).map(|(line, number)| {
            progress.show(|| format!("at line {}", HumanCount(number)));
            line?.map_err(|why| anyhow!(why))
        });
        let refused = || format!("{} is refused", path.display());
        let proven = check_proof(&mut lines).with_context(refused)?;
        drop(progress);
        self.confirm_subject(&proven.position).with_context(refused)?;
        let (position, bounds) = (&proven.position, proven.bounds);
        if self.json {
            let position = PositionView::new(position, bounds);
            return print_json(CheckedProof { position, size: proven.moves }, None);
        }
        let size = format!("verified, {} moves", HumanCount(proven.moves));
        Ok(output::print(text::heading(position, bounds) + &text::row("proof", &size))?)
    }

    /// Holds a proof to the rules and the position that were named, if any.
    fn confirm_subject(&self, subject: &Position) -> Result<()> {
        let rules = subject.rules();
        ensure!(self.rules.is_none_or(|it| it == rules), "it is a proof under {rules} rules");
        ensure!(
            !self.position.is_given()
                || Arrangement::of(&self.position(Some(rules))?) == Arrangement::of(subject),
            "it is a proof of another position: {}",
            subject.fen()
        );
        Ok(())
    }

    fn split_or_merge(&self) -> Result<()> {
        let root = self.position(self.rules)?;
        let parts = parts::read(&self.merge, self.encoding.get())?;
        let results = MergedParts::new(root, &parts)?;
        parts::warn_of_foreign(&results, root.rules());
        if let Some(plies) = self.split {
            let mut stdout = BufWriter::new(io::stdout().lock());
            for part in split(&results, plies, self.all)? {
                writeln!(stdout, "{}", part.fen())?;
            }
            stdout.flush()?;
        } else {
            let solution = results.solution(self.all);
            self.print(&solution, None)?;
            let mut all = solution.moves().iter().map(|it| it.1).chain([solution.bounds()]);
            if all.any(|bounds| bounds.result().is_none()) {
                note!("note: parts are missing or unsolved; add --split PLIES to list them");
            }
        }
        Ok(())
    }

    fn position(&self, rules: Option<Rules>) -> Result<Position> {
        Ok(*self.position.game(rules, self.encoding.get())?.position())
    }

    fn request(&self) -> SolveRequest {
        let SolverFlags { nodes, seconds, .. } = self.solver;
        SolveRequest { all_moves: self.all, goal: self.goal, nodes, time: seconds }
    }

    /// `input` is the number of the position's line, if it came from a file.
    fn print(&self, solution: &Solution, input: Option<u64>) -> Result<()> {
        if self.json {
            print_json(self.request().view(solution), input)
        } else {
            Ok(output::print(text::describe(solution, self.goal, input))?)
        }
    }
}

fn print_json(content: impl Serialize, input: Option<u64>) -> Result<()> {
    let text = serde_json::to_string(&JsonLine { version: JSON_VERSION, input, content })?;
    Ok(output::print(text + "\n")?)
}
