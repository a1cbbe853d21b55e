//! A book that is being built: its searches, and its file.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::arena::client::Supervisor;
use crate::engine::book::{Finding, Findings, NetworkId};
use crate::engine::search::Limits;
use crate::engine::Engine;
use crate::game::{Canonical, Position};
use crate::support::output::Output;

/// The file is written after the first search that ends this long after the last writing.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

pub struct Builder {
    pub findings: Findings,
    pub engine: Engine,
    pub network: NetworkId,
    pub supervisor: Supervisor,
    pub out: Output,
    pub saved: Instant,
    /// Of this run.
    pub searches: usize,
}

impl Builder {
    pub fn lacks(&self, position: &Position, nodes: u32) -> bool {
        !position.is_over()
            && self.findings.lacks(&Canonical::of(position).key, self.network, nodes)
    }

    /// Adds a search of so many nodes, if the book lacks one. One that Ctrl-C cuts short is dropped.
    pub fn search(&mut self, position: Position, nodes: u32) -> Result<()> {
        if !self.lacks(&position, nodes) {
            return Ok(());
        }
        self.engine.new_game();
        let limits = Limits::default().nodes(nodes.into()).moves(Finding::moves(&position));
        let job = self.engine.job(position, limits);
        let signals = job.signals();
        let report = job.run(|_| {
            if self.supervisor.was_interrupted() {
                signals.stop();
            }
        });
        if self.supervisor.was_interrupted() {
            return Ok(());
        }
        let finding = Finding::new(position, self.network, nodes, &report);
        self.findings
            .add(finding.context("the engine moved without a search")?, Some(self.network));
        self.searches += 1;
        if self.saved.elapsed() >= SAVE_INTERVAL {
            self.save()?;
        }
        Ok(())
    }

    pub fn save(&mut self) -> Result<()> {
        self.out.write(self.findings.to_bytes())?;
        self.saved = Instant::now();
        Ok(())
    }
}
