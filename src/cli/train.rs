//! `ninefold train`: the whole loop, or its two halves on their own.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::{value_parser, Args, Subcommand};
use indicatif::ProgressBar;

use crate::game::Rules;
use crate::network::{Network, NetworkFile};
use crate::output::{note, Files};
use crate::train::{fit_files, Fitting, Run, Schedule, SelfPlay};

/// Train a network by self-play
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = "Example:\n  ninefold train --dir run --minutes 60"
)]
pub struct Train {
    #[command(subcommand)]
    half: Option<Half>,
    /// The folder of the run: its checkpoint, games and latest.net. A run that is there resumes,
    /// with the flags that are given now
    #[arg(long, required = true)]
    dir: Option<PathBuf>,
    /// The time budget. After the first generation, none starts that would overrun it
    #[arg(long, default_value_t = 60.0, value_parser = positive)]
    minutes: f64,
    /// Stop when the run has this many generations
    #[arg(long)]
    generations: Option<u64>,
    /// The most positions that fitting draws on, at about 70 bytes each
    #[arg(long, default_value_t = 10_000_000)]
    window: usize,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    fitting: FittingArguments,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Half {
    /// Play games into a file. The same network, flags and seed give the same file
    #[command(
        after_help = "Example:\n  ninefold train selfplay --network run/latest.net --seed 7 --out 7.games"
    )]
    Selfplay {
        /// The network that plays
        #[arg(long)]
        network: PathBuf,
        /// The file to make
        #[arg(long)]
        out: PathBuf,
        #[command(flatten)]
        playing: Playing,
        #[command(flatten)]
        common: Common,
    },
    /// Fit a network to self-play files, with a rate that falls to zero
    #[command(
        after_help = "Example:\n  ninefold train fit *.games --from run/latest.net --out new.net"
    )]
    Fit {
        /// The self-play files
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The network file to make
        #[arg(long)]
        out: PathBuf,
        #[command(flatten)]
        fitting: FittingArguments,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Args)]
struct Playing {
    /// The rule set [default: that of the run or the network, else standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// Games to play; in a run, for each generation
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Iterations a move
    #[arg(long, default_value_t = 400, value_parser = value_parser!(u64).range(1..=1_000_000))]
    nodes: u64,
}

#[derive(Args)]
struct FittingArguments {
    /// Start from this network instead of random weights
    #[arg(long)]
    from: Option<PathBuf>,
    /// How often each position is used, on average
    #[arg(long, default_value_t = 4.0, value_parser = positive)]
    passes: f64,
    /// Positions a step
    #[arg(long, default_value_t = 4096, value_parser = value_parser!(u32).range(1..=1 << 20))]
    batch: u32,
    /// The learning rate
    #[arg(long, default_value_t = 0.01, value_parser = positive)]
    rate: f64,
    /// The part of each value target that is the game's result, not the search's opinion
    #[arg(long, default_value_t = 0.3, value_parser = share)]
    result_share: f32,
}

#[derive(Args)]
struct Common {
    /// The seed of every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Threads to use [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Train {
    pub fn run(self) -> Result<ExitCode> {
        let progress = ProgressBar::no_length();
        match self.half {
            None => self.run_loop(&progress)?,
            Some(Half::Selfplay { network, out, playing, common }) => {
                common.start_threads()?;
                let mut out = Files::default().create(&out)?;
                let network = NetworkFile::read(&network)?;
                let Playing { rules, games, nodes } = playing;
                let rules = rules.unwrap_or(network.rules);
                progress.set_length(games);
                let games = SelfPlay { rules, nodes, games, seed: common.seed }
                    .play(Network::new(&network.weights), || progress.inc(1));
                out.write(games.to_bytes())?;
            }
            Some(Half::Fit { files, out, fitting, common }) => {
                common.start_threads()?;
                let mut out = Files::default().create(&out)?;
                let (start, fitting) = fitting.read(common.seed)?;
                let (network, loss) = fit_files(&files, start.as_ref(), &fitting, &progress)?;
                out.write(network.to_bytes())?;
                progress.suspend(|| note!("{loss}"));
            }
        }
        progress.finish_and_clear();
        Ok(ExitCode::SUCCESS)
    }

    fn run_loop(&self, progress: &ProgressBar) -> Result<()> {
        let started = Instant::now();
        self.common.start_threads()?;
        let (start, fitting) = self.fitting.read(self.common.seed)?;
        let Playing { rules, games, nodes } = self.playing;
        let schedule = Schedule { games, nodes, window: self.window, fitting };
        let folder = self.dir.as_ref().expect("required without a subcommand");
        let mut run = Run::open(folder, rules, start.as_ref(), schedule)?;

        if run.generations() > 0 {
            let unused = if start.is_some() { ", not from --from" } else { "" };
            note!("resuming from generation {}{unused}", run.generations());
        }
        let Fitting { passes, batch, rate, result_share, seed } = fitting;
        note!("--games {games} --nodes {nodes} --passes {passes} --batch {batch} --rate {rate} --result-share {result_share} --seed {seed}");

        let minutes = || started.elapsed().as_secs_f64() / 60.0;
        let mut generation_minutes = 0.0;
        while minutes() + generation_minutes < self.minutes
            && self.generations.is_none_or(|last| run.generations() < last)
        {
            let before = minutes();
            let loss = run.advance(progress)?;
            generation_minutes = minutes() - before;
            let (generation, positions) = (run.generations(), run.positions());
            progress.suspend(|| {
                note!(
                    "generation {generation}: {positions} positions, {loss}, {:.1} minutes",
                    minutes()
                );
            });
        }
        progress.suspend(|| note!("the network is {}", run.network_path().display()));
        Ok(())
    }
}

impl FittingArguments {
    fn read(&self, seed: u64) -> Result<(Option<NetworkFile>, Fitting)> {
        let start = self.from.as_deref().map(NetworkFile::read).transpose()?;
        let (batch, rate) = (self.batch as usize, self.rate as f32);
        Ok((
            start,
            Fitting { passes: self.passes, batch, rate, result_share: self.result_share, seed },
        ))
    }
}

impl Common {
    fn start_threads(&self) -> Result<()> {
        let threads = self.threads.map_or(0, usize::from);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number: &f64| number > 0.0 && number.is_finite());
    number.ok_or("it must be a number above zero")
}

fn share(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("it must be a number from 0 to 1")
}
