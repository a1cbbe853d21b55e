//! The command line: one file per subcommand.

mod analyse;
mod arena;
mod bench;
mod book;
mod codingame;
mod completions;
mod convert;
mod encoding;
mod export;
mod gui;
mod options;
mod play;
mod positions;
mod puzzles;
mod review;
mod solve;
mod train;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::engine::Engine;
use crate::interface::protocol::ugi;
use crate::support::output::{note, refuse_own_output};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// An Ultimate Tic-Tac-Toe engine. With no command it speaks UGI: start it and type `help`.
#[derive(Parser)]
#[command(name = "ninefold", version, after_help = "Example:\n  ninefold gui")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Ignored. The host cutergames passes `--game ataxx` to every engine, whatever it plays.
    #[arg(long = "game", hide = true)]
    _game: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    Gui(gui::Gui),
    Play(play::Play),
    Review(review::Review),
    Analyse(analyse::Analyse),
    Solve(solve::Solve),
    Puzzles(puzzles::Puzzles),
    Convert(convert::Convert),
    Bench(bench::Bench),
    Codingame(codingame::Codingame),
    Book(book::BookCommand),
    Train(train::Train),
    Export(export::Export),
    #[command(flatten)]
    Arena(arena::Command),
    Completions(completions::Completions),
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        None => speak_ugi(),
        Some(Command::Gui(command)) => command.run(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Review(command)) => command.run(),
        Some(Command::Analyse(command)) => command.run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Puzzles(command)) => command.run(),
        Some(Command::Convert(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
        Some(Command::Codingame(command)) => command.run(),
        Some(Command::Book(command)) => command.run(),
        Some(Command::Train(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Arena(command)) => command.run(),
    };
    result.unwrap_or_else(|error| {
        // Whoever closed our output has seen enough.
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        note!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn speak_ugi() -> anyhow::Result<ExitCode> {
    refuse_own_output("-".as_ref())?;
    ugi::serve(Engine::with_defaults()?)?;
    Ok(ExitCode::SUCCESS)
}
