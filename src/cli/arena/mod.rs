//! The subcommands that run and report matches.

mod conditions;
mod engines;
mod r#match;
mod opening_flags;
mod openings;
mod referee;
mod report;
mod tune;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use super::INTERRUPTED;
use crate::arena::Summary;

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

/// Writes to standard output, whose reader is free to stop listening.
fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Unlike `eprintln`, outlives a terminal that has gone.
fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

fn print_summary(summary: &Summary, as_json: bool) -> anyhow::Result<()> {
    let text = if as_json { serde_json::to_string(summary)? + "\n" } else { summary.to_string() };
    Ok(print(&text)?)
}
