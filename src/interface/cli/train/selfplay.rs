//! `ninefold train selfplay`

use std::path::PathBuf;

use anyhow::Result;
use clap::{value_parser, Args};
use indicatif::ProgressBar;

use super::flags::{source, Common, COUNTS};
use crate::game::Rules;
use crate::support::output::Files;
use crate::train::{Labels, SelfPlay, Source};

/// Play games into a file. The same network, flags and seed give the same file
#[derive(Args)]
#[command(
    after_help = "Example:\n  ninefold train selfplay --network builtin --seed 7 --out 7.games"
)]
pub struct Selfplay {
    /// The network that plays: a file, or `builtin`
    #[arg(long, value_parser = source())]
    network: Source,
    /// The file to make
    #[arg(long)]
    out: PathBuf,
    /// The rule set [default: that of the network]
    #[arg(long)]
    rules: Option<Rules>,
    /// Games to play
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(COUNTS))]
    games: u64,
    /// The positions to learn from
    #[arg(long, ignore_case = true, default_value = "plies")]
    labels: Labels,
    /// Iterations for each of them
    #[arg(long, default_value_t = 400, value_parser = value_parser!(u64).range(COUNTS))]
    nodes: u64,
    #[command(flatten)]
    common: Common,
}

impl Selfplay {
    pub fn run(self, progress: &ProgressBar) -> Result<()> {
        let Self { network, out, rules, games, labels, nodes, common } = self;
        common.start_threads()?;
        let mut out = Files::reading(network.path()).create(&out)?;
        let network = network.read(rules)?;
        let rules = rules.unwrap_or(network.rules);
        let self_play = SelfPlay { rules, labels, nodes, games, seed: common.seed };
        out.write(self_play.play(&network.weights, progress).to_bytes())
    }
}
