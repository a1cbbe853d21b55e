//! The command line: one file per subcommand.

mod arena;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// An Ultimate Tic-Tac-Toe engine.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Arena(arena::Command),
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Arena(command) => command.run(),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
