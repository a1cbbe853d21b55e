//! `ninefold openings`.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::ensure;
use clap::value_parser;

use crate::arena::{move_list, Generator, OpeningStyle, Openings, StoredOpenings};
use crate::engine::{Engine, Options};
use crate::game::{Game, Rules};

const HASH_MIB: usize = 32;
const RANDOM_PLIES: usize = 4;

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
    /// The built-in lines of `match --openings sharp`, at once
    Sharp,
    /// New lines like the sharp ones: a quick game, cut where the leader wins half of the time
    Unbalanced,
}

/// Openings, and what to do when they run out.
type Supply = (Box<dyn Iterator<Item = Game>>, String);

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
    /// Their length, an even number [default: 4 if random, 8 if ladder or plausible, else 20]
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
    /// How far from 50% X's expected score may be, or if unbalanced the leader's chance of a win. If
    /// plausible, how much of the score one move may cost
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = value_parser!(u8).range(1..=50))]
    tolerance: u8,
    /// The nodes searched to judge each position
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(100..))]
    nodes: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut openings, remedy) = self.supply()?;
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

    fn supply(&self) -> anyhow::Result<Supply> {
        ensure!(
            self.plies.unwrap_or(0).is_multiple_of(2),
            "--plies must be even, to leave X to move"
        );
        let (ladder, sharp) = (StoredOpenings::LADDER, StoredOpenings::SHARP);
        match self.openings {
            Source::Random => self.generated(OpeningStyle::Balanced, RANDOM_PLIES),
            Source::Plausible => self.generated(OpeningStyle::Plausible, ladder.plies),
            Source::Unbalanced => self.generated(OpeningStyle::Unbalanced, sharp.plies),
            Source::Ladder => self.stored(ladder, "plausible"),
            Source::Sharp => self.stored(sharp, "unbalanced"),
        }
    }

    /// `maker` is the `--openings` that makes more like them.
    fn stored(&self, set: StoredOpenings, maker: &str) -> anyhow::Result<Supply> {
        let plies = self.plies.map_or(set.plies, usize::from);
        ensure!(
            plies <= set.plies,
            "the {} lines have {} plies: --openings {maker} makes longer ones",
            set.name,
            set.plies
        );
        let mut openings = Openings::stored(set, self.rules, self.seed);
        openings.cut(plies);
        let games = Vec::from(openings.listed());
        Ok((Box::new(games.into_iter()), format!("--openings {maker} makes others")))
    }

    fn generated(&self, style: OpeningStyle, default_plies: usize) -> anyhow::Result<Supply> {
        let plies = self.plies.map_or(default_plies, usize::from);
        let judge =
            Engine::new(Options { rules: self.rules, hash_mib: HASH_MIB, ..Options::default() })?;
        let tolerance = f32::from(self.tolerance) / 50.0;
        let generator = Generator::new(judge, style, plies, self.nodes, tolerance, self.seed);
        Ok((Box::new(generator), "raise --plies or --tolerance".into()))
    }
}
