//! `ninefold openings`.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::ensure;
use clap::value_parser;

use crate::arena::{move_list, Generator, OpeningStyle, Openings};
use crate::engine::{Engine, Options};
use crate::game::{Game, Rules};

const HASH_MIB: usize = 32;
const LADDER_PLIES: u8 = 8;

#[derive(Clone, Copy, clap::ValueEnum)]
enum LineFormat {
    /// Move lists, which any player can be led through
    Moves,
    /// FENs, as cutegames reads them
    Fen,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Source {
    /// Random moves that leave the game even
    Random,
    /// The built-in lines of `match --openings ladder`, at once
    Ladder,
    /// New lines like the ladder's: e5, then moves that give little away
    Plausible,
}

/// Write distinct openings with X to move, one a line
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  ninefold openings --count 500 --plies 6 > openings.txt
  ninefold openings --openings ladder --count 5000 --format fen > ladder.txt")]
pub struct Args {
    /// Which kind
    #[arg(long, value_name = "SET", default_value = "random", ignore_case = true)]
    openings: Source,
    /// How many to write
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Their length, an even number [default: 4 if random, else 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=40))]
    plies: Option<u8>,
    /// How to write them
    #[arg(long, default_value = "moves", ignore_case = true)]
    format: LineFormat,
    /// standard, classic, open or tictacku
    #[arg(long, default_value_t)]
    rules: Rules,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How far X's expected score may be from 50% or, if plausible, how much of it one move may cost
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = value_parser!(u8).range(1..=50))]
    tolerance: u8,
    /// The nodes searched to judge each position
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(100..))]
    nodes: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut openings, remedy) = self.source()?;
        for written in 0..self.count {
            let Some(game) = openings.next() else {
                anyhow::bail!("found only {written} such openings: {remedy}");
            };
            let line = match self.format {
                LineFormat::Moves => move_list(&game),
                LineFormat::Fen => game.position().portable_fen(),
            };
            match writeln!(io::stdout(), "{line}") {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
                result => result?,
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The openings, and what to do when they run out.
    fn source(&self) -> anyhow::Result<(Box<dyn Iterator<Item = Game>>, &'static str)> {
        let default_plies = if matches!(self.openings, Source::Random) { 4 } else { LADDER_PLIES };
        let plies = usize::from(self.plies.unwrap_or(default_plies));
        ensure!(plies.is_multiple_of(2), "--plies must be even, to leave X to move");
        let style = match self.openings {
            Source::Random => OpeningStyle::Balanced,
            Source::Plausible => OpeningStyle::Plausible,
            Source::Ladder => {
                ensure!(
                    plies <= LADDER_PLIES.into(),
                    "the ladder's lines have {LADDER_PLIES} plies: --openings plausible makes longer ones"
                );
                let mut ladder = Openings::ladder(self.rules, self.seed);
                ladder.cut(plies);
                let games = Vec::from(ladder.listed());
                return Ok((Box::new(games.into_iter()), "--openings plausible makes others"));
            }
        };
        let judge =
            Engine::new(Options { rules: self.rules, hash_mib: HASH_MIB, ..Options::default() })?;
        let tolerance = f32::from(self.tolerance) / 50.0;
        let generator = Generator::new(judge, style, plies, self.nodes, tolerance, self.seed);
        Ok((Box::new(generator), "raise --plies or --tolerance"))
    }
}
