//! The subcommands that run and report matches.

mod config;
mod flags;
mod r#match;
mod openings;
mod progress;
mod referee;
mod report;
mod tune;

use std::process::ExitCode;

use super::INTERRUPTED;

#[derive(clap::Subcommand)]
pub enum Command {
    Match(Box<r#match::Args>),
    Tune(Box<tune::Args>),
    Openings(openings::Args),
    Report(report::Args),
    Referee(referee::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Match(args) => args.run(),
            Self::Tune(args) => args.run(),
            Self::Openings(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Referee(args) => args.run(),
        }
    }
}
