//! `ninefold train`: the whole loop, or its parts on their own.

mod fit;
mod flags;
mod network;
mod run;
mod selfplay;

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
    Network(network::Network),
}

impl Train {
    pub fn run(self) -> Result<ExitCode> {
        let progress = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        match self.part {
            None => self.whole.run(&progress),
            Some(Part::Selfplay(command)) => command.run(&progress),
            Some(Part::Fit(command)) => command.run(&progress),
            Some(Part::Network(command)) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
