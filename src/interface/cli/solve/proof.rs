//! `--proof` and `--check`

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure, Context, Result};
use indicatif::HumanCount;

use super::progress::Progress;
use super::{json, text, Solve};
use crate::arena::client::Supervisor;
use crate::game::Position;
use crate::interface::cli::positions::open_lines;
use crate::solver::{check_proof, write_proof, Layout, Solution, Solver, PROOF_SIGNATURE};
use crate::support::output::{self, note, Kind, Output};

pub const KIND: Kind =
    Kind { name: "a proof", begins: |head| head.starts_with(PROOF_SIGNATURE.as_bytes()) };

/// Writes the whole proof within `time`, or nothing.
pub fn write(
    mut file: Output,
    solver: &mut Solver,
    solution: &Solution,
    time: Option<Duration>,
    supervisor: &Supervisor,
) -> Result<()> {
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

impl Solve {
    pub(super) fn check(&self, path: &Path) -> Result<ExitCode> {
        let (lines, mut progress) = (open_lines(path, self.encoding.get())?, Progress::new());
        let mut lines = lines.zip(1..).map(|(line, number)| {
            progress.show(|| format!("at line {}", HumanCount(number)));
            line?.map_err(|why| anyhow!(why))
        });
        let refused = || format!("{} is refused", path.display());
        let proven = check_proof(&mut lines).with_context(refused)?;
        drop(progress);
        self.confirm_subject(&proven.position).with_context(refused)?;
        if self.json {
            let standing = json::Standing::of(&proven.position, proven.bounds);
            json::print(&json::Checked { standing, size: proven.moves }, None)?;
        } else {
            let standing = text::heading(&proven.position, proven.bounds);
            let size = format!("verified, {} moves", HumanCount(proven.moves));
            output::print(standing + &text::row("proof", &size))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Holds a proof to the rules and the position that were named, if any.
    fn confirm_subject(&self, subject: &Position) -> Result<()> {
        let rules = subject.rules();
        ensure!(self.rules.is_none_or(|it| it == rules), "it is a proof under {rules} rules");
        ensure!(
            !self.names_position()
                || Layout::of(&self.position(Some(rules))?) == Layout::of(subject),
            "it is a proof of another position: {}",
            subject.fen()
        );
        Ok(())
    }
}
