//! `ninefold train selfplay`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Result};
use clap::{value_parser, Args};
use indicatif::ProgressBar;

use super::flags::{source, Common, COUNTS};
use crate::arena::client::{CtrlC, Supervisor};
use crate::game::Rules;
use crate::interface::cli::INTERRUPTED;
use crate::support::output::{note, Files};
use crate::train::{experience_of, Labels, Recipe, SelfPlay, Source};

/// Few games are still undecided after this ply.
const LATEST_FIRST_PLY: i64 = 44;

/// Play games into a file. The same network, flags and seed give the same file. Ctrl-C keeps
/// the games so far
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
    /// The positions to learn from [default: leaves, or plies if the network is for other rules]
    #[arg(long, ignore_case = true)]
    labels: Option<Labels>,
    /// Iterations for each of them [default: 200 for leaves, and up to 400 for plies]
    #[arg(long, value_parser = value_parser!(u64).range(COUNTS))]
    nodes: Option<u64>,
    /// Makes leaves only from this ply on. Late ones are mostly solved, and so cost least
    #[arg(long, value_name = "PLY", default_value_t = 0, value_parser = value_parser!(u8).range(..=LATEST_FIRST_PLY))]
    first_ply: u8,
    #[command(flatten)]
    common: Common,
}

impl Selfplay {
    pub fn run(self, progress: &ProgressBar) -> Result<ExitCode> {
        let Self { network, out, rules, games, labels, nodes, first_ply, common } = self;
        common.start_threads()?;
        let mut out = Files::reading(network.path()).create(&out)?;
        let network = network.read(rules)?;
        let rules = rules.unwrap_or(network.rules);
        let experience = experience_of(&network, rules);
        let labels = labels.unwrap_or(Recipe::labels_at(experience));
        let nodes = nodes.unwrap_or(Recipe::at(experience, labels).nodes);
        ensure!(first_ply == 0 || labels == Labels::Leaves, "--first-ply needs --labels leaves");
        let self_play = SelfPlay {
            rules,
            labels,
            nodes,
            first_ply: first_ply.into(),
            games,
            seed: common.seed,
        };

        let supervisor = Supervisor::heed_signals(CtrlC::Heed)?;
        let played = self_play.play(&network.weights, || supervisor.was_interrupted(), progress);
        let kept = progress.position();
        // An empty file would only stand in the way of the next try.
        if kept > 0 {
            out.write(played.to_bytes())?;
        }
        if kept == games {
            return Ok(ExitCode::SUCCESS);
        }
        progress.suspend(|| note!("interrupted: {kept} of the {games} games are kept"));
        Ok(INTERRUPTED.into())
    }
}
