//! A match from its first check to its results.

use std::collections::HashSet;
use std::io;
use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::{anyhow, ensure};

use super::Args;
use crate::arena::client::{CtrlC, Supervisor};
use crate::arena::report::Report;
use crate::arena::{self, Archive, Plan, Rebuilds, Slot, Sprt};
use crate::interface::cli::arena::progress::Progress;
use crate::interface::cli::INTERRUPTED;
use crate::record::Record;
use crate::support::output::{note, Files};
use crate::support::quoted::printable;

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let plan = self.plan()?;
        let sprt = self.sprt.as_deref().map(Sprt::parse).transpose()?;
        ensure!(sprt.is_none() || plan.players.len() == 2, "--sprt compares exactly two engines");
        let mut files = Files::reading(plan.files().chain(self.conditions.openings.file()));
        let archive = self.pgn.as_deref().map(|path| Archive::open(&mut files, path, self.resume));
        let mut archive = archive.transpose()?;
        let names: Vec<_> = plan.players.iter().map(|player| player.name.as_str()).collect();
        let mut report = self.outputs.open(&names, sprt, &mut files)?;
        let supervisor = Supervisor::take_charge(self.log.open(&mut files)?, CtrlC::Heed)?;
        for warning in arena::check_players(&plan, &supervisor)? {
            note!("warning: {}", printable(&warning));
        }

        let resumed = archive.as_mut().map(|it| it.resume(&plan, |record| report.add(record)));
        let done = resumed.transpose()?.unwrap_or_default();
        let mut games = done.len();
        let played = self.play(&plan, &done, &supervisor, &mut report, |record| {
            games += 1;
            archive.as_mut().map_or(Ok(()), |archive| archive.append(record))
        });
        let played = played.and(archive.as_mut().map_or(Ok(()), Archive::sync));

        // Whatever has gone wrong, the games that were played are reported.
        let is_interrupted = supervisor.was_interrupted();
        let reported =
            if played.is_ok() || games > 0 { report.finish(is_interrupted) } else { Ok(()) };
        if is_interrupted || (played.is_err() && games > 0) {
            let hint = if self.pgn.is_some() { " Add --resume to finish the match." } else { "" };
            note!("{}.{hint}", if is_interrupted { "Interrupted" } else { "Stopped early" });
        }
        // As text, so that a broken pipe to the record does not pass for a reader who has left.
        played.map_err(|error| anyhow!("{error:#}"))?;
        let reader_left = |error: &anyhow::Error| {
            error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
        };
        reported.or_else(|error| if reader_left(&error) { Ok(()) } else { Err(error) })?;
        Ok(if is_interrupted { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    /// Plays the games that are not `done`, until the last or until a verdict.
    fn play(
        &self,
        plan: &Plan,
        done: &HashSet<Slot>,
        supervisor: &Supervisor,
        report: &mut Report,
        mut save: impl FnMut(&Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        if report.is_decided() {
            return Ok(());
        }
        let mut progress = Progress::new(plan.schedule.slots().count(), done.len(), self.progress);
        let mut rebuilds = Rebuilds::watch(plan);
        arena::run(plan, done, self.conditions.concurrency.into(), supervisor, |record| {
            report.add(record);
            save(record)?;
            if let Some((round, reason)) = record.tags.get("Round").zip(record.tags.get("Reason")) {
                progress.say(&format!("round {round}: {reason}"));
            }
            for warning in rebuilds.warnings() {
                progress.say(&format!("warning: {warning}"));
            }
            progress.count_game(report.headline());
            Ok(if report.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }
}
