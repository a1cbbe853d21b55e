//! `ninefold train`: the whole loop, or its parts on their own.

mod costs;
mod fit;
mod flags;
mod network;
mod run;
mod selfplay;
mod table;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressFinish};

/// Train a network by self-play
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = "Example:\n  ninefold train --dir run --minutes 60"
)]
pub struct Train {
    #[command(subcommand)]
    part: Option<Part>,
    #[command(flatten)]
    whole: Box<run::Loop>,
}

#[derive(Subcommand)]
enum Part {
    Selfplay(selfplay::Selfplay),
    Fit(fit::Fit),
    Costs(costs::TeachCosts),
    Network(network::Network),
    Table(table::Table),
}

impl Train {
    pub fn run(self) -> Result<ExitCode> {
        let progress = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        match self.part {
            None => self.whole.run(&progress),
            Some(Part::Selfplay(command)) => return command.run(&progress),
            Some(Part::Fit(command)) => command.run(&progress),
            Some(Part::Costs(command)) => return command.run(),
            Some(Part::Network(command)) => command.run(),
            Some(Part::Table(command)) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
