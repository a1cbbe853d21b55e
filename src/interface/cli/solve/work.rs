//! Solving one position or a file of them, with progress, until Ctrl-C.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{ensure, Context, Result};

use super::progress::Progress;
use super::{json, proof, text, Solve};
use crate::arena::client::{CtrlC, Supervisor};
use crate::game::Position;
use crate::interface::cli::positions::{open_lines, read_game};
use crate::interface::cli::INTERRUPTED;
use crate::interface::protocol::text::Line;
use crate::record::Encoding;
use crate::solver::{Query, Solution, Solver};
use crate::support::output::{note, Files};

/// How soon Ctrl-C is noticed during a wait for input.
const PATIENCE: Duration = Duration::from_millis(100);

impl Solve {
    pub(super) fn solve_one(&self) -> Result<ExitCode> {
        let position = self.position(self.rules)?;
        let claim = |path: &PathBuf| Files::default().replace(path, proof::KIND);
        let file = self.proof.as_ref().map(claim).transpose()?;
        let supervisor = Supervisor::heed_signals(CtrlC::Heed)?;
        let mut solver = self.solver.start(position.rules())?;
        if !self.names_position() {
            note!("note: this is the empty board; --fen, --moves, a file or - gives another");
        }
        let solution = self.solve(&mut solver, position, &supervisor);
        // Neither output is lost to trouble with the other.
        let printed = self.print(&solution, None);
        let time = self.solver.seconds.map(|limit| limit.saturating_sub(solution.time()));
        let written =
            file.map(|file| proof::write(file, &mut solver, &solution, time, &supervisor));
        if supervisor.was_interrupted() {
            written.and_then(Result::err).inspect(|error| note!("warning: {error:#}"));
            return Ok(INTERRUPTED.into());
        }
        written.transpose().and(printed).map(|()| ExitCode::SUCCESS)
    }

    pub(super) fn solve_file(&self, path: &Path) -> Result<ExitCode> {
        let supervisor = Supervisor::heed_signals(CtrlC::Heed)?;
        let mut solver = self.solver.start(self.rules.unwrap_or_default())?;
        let (lines, mut number, mut refused) = (read_aside(path, self.encoding.get())?, 0, 0);
        let mut has_position = false;
        while !supervisor.was_interrupted() {
            let text = match lines.recv_timeout(PATIENCE) {
                Ok(text) => text?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => {
                    ensure!(refused == 0, "{refused} of the lines could not be read");
                    if !has_position {
                        // A split lists nothing once all is known, so this is no error.
                        note!("warning: there is no position in {}", path.display());
                    }
                    return Ok(ExitCode::SUCCESS);
                }
            };
            number += 1;
            match text.and_then(|text| read_game(&text, self.rules)) {
                Ok(None) => {}
                Ok(Some(game)) => {
                    has_position = true;
                    self.print(
                        &self.solve(&mut solver, *game.position(), &supervisor),
                        Some(number),
                    )?;
                }
                Err(error) => {
                    refused += 1;
                    note!("warning: line {number}: {error}");
                    if self.json {
                        json::print(&json::Refused { error }, Some(number))?;
                    }
                }
            }
        }
        Ok(INTERRUPTED.into())
    }

    fn solve(&self, solver: &mut Solver, position: Position, supervisor: &Supervisor) -> Solution {
        let query = Query::new(position);
        let query = if self.all { query.all_moves() } else { query };
        let query = self.goal.into_iter().fold(query, Query::goal);
        let query = self.solver.nodes.into_iter().fold(query, Query::nodes);
        let query = self.solver.seconds.into_iter().fold(query, Query::time);
        let (mut solution, mut progress) = (Solution::new(query), Progress::new());
        solver.work_on(&mut solution, |so_far| {
            progress.show(|| text::standing(so_far));
            !supervisor.was_interrupted()
        });
        solution
    }
}

/// Reads on another thread, since a wait for the next line must not outlast Ctrl-C.
fn read_aside(path: &Path, encoding: Encoding) -> io::Result<Receiver<Result<Line>>> {
    let (path, (sender, receiver)) = (path.to_owned(), mpsc::sync_channel(0));
    std::thread::Builder::new().spawn(move || match open_lines(&path, encoding) {
        Ok(mut lines) => lines.try_for_each(|line| {
            sender.send(line.with_context(|| format!("cannot read {}", path.display())))
        }),
        Err(error) => sender.send(Err(error)),
    })?;
    Ok(receiver)
}
