//! `ninefold openings`.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::ensure;
use clap::value_parser;

use crate::arena::{move_list, BalancedOpenings};
use crate::engine::{Engine, Options};
use crate::game::Rules;

const HASH_MIB: usize = 32;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Move lists, which any player can be led through
    Moves,
    /// FENs, as cutegames reads them
    Fen,
}

/// Write distinct, roughly balanced openings with X to move, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold openings --count 500 --plies 6 > openings.txt")]
pub struct Args {
    /// How many to write
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Their length, an even number
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(2..=40))]
    plies: u8,
    /// How to write them
    #[arg(long, default_value = "moves", ignore_case = true)]
    format: Format,
    /// standard, classic, open or tictacku
    #[arg(long, default_value_t)]
    rules: Rules,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How far X's expected score may be from 50%
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = value_parser!(u8).range(1..=50))]
    tolerance: u8,
    /// The nodes searched to judge each position
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(100..))]
    nodes: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        ensure!(self.plies.is_multiple_of(2), "--plies must be even, to leave X to move");
        let judge =
            Engine::new(Options { rules: self.rules, hash_mib: HASH_MIB, ..Options::default() })?;
        let max_lead = f32::from(self.tolerance) / 50.0;
        let mut openings =
            BalancedOpenings::new(judge, self.plies.into(), self.nodes, max_lead, self.seed);
        for written in 0..self.count {
            let Some(game) = openings.next() else {
                anyhow::bail!("found only {written} such openings: raise --plies or --tolerance");
            };
            let line = match self.format {
                Format::Moves => move_list(&game),
                Format::Fen => game.position().fen(),
            };
            match writeln!(io::stdout(), "{line}") {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
                result => result?,
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
