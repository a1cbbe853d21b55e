//! The subcommands that run and report matches.

mod config;
mod flags;
mod r#match;
mod openings;
mod progress;
mod rate;
mod referee;
mod report;
mod suite;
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
    Rate(rate::Rate),
    Suite(suite::Suite),
    Yardstick(rate::PlayYardstick),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Match(args) => args.run(),
            Self::Tune(args) => args.run(),
            Self::Openings(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Referee(args) => args.run(),
            Self::Rate(args) => args.run(),
            Self::Suite(args) => args.run(),
            Self::Yardstick(args) => args.run(),
        }
    }
}
