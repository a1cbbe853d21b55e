//! `ninefold train costs`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{ensure, Result};
use clap::{value_parser, Args};

use super::flags::{positive, rate, source, Coarseness, Common, COUNTS};
use crate::arena::client::{CtrlC, Supervisor};
use crate::engine::prover::CostNetwork;
use crate::game::Rules;
use crate::interface::cli::encoding::EncodingFlag;
use crate::interface::cli::positions::PositionArgs;
use crate::interface::cli::INTERRUPTED;
use crate::support::output::{note, Files};
use crate::train::{Budget, CostTraining, Source, Subject};

/// Teach the solver's cost network, for all positions or for the proof of one. Ctrl-C ends
/// it after its round, and keeps the network
#[derive(Args)]
#[command(
    after_help = "Example:\n  ninefold train costs --fen \"$FEN\" --minutes 5 --out my.costs\n  \
                        ninefold solve --fen \"$FEN\" --costs my.costs"
)]
pub struct TeachCosts {
    #[command(flatten)]
    position: PositionArgs,
    /// The rule set [default: standard for a position, else all but open]
    #[arg(long)]
    rules: Option<Rules>,
    /// The cost network's file to make
    #[arg(long)]
    out: PathBuf,
    /// Start from this cost network [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from a network that plays, and knows nothing of costs: a file, or `builtin`
    #[arg(long, value_name = "NETWORK", conflicts_with = "from", value_parser = source())]
    from_player: Option<Source>,
    /// The time budget
    #[arg(long, default_value_t = 5.0, value_parser = positive)]
    minutes: f64,
    /// Stop after this many rounds
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// The lines of a proof that each round follows, for about 20 labels each
    #[arg(long, default_value_t = 8000, value_parser = value_parser!(u64).range(COUNTS))]
    walks: u64,
    /// The learning rate before it is annealed, up to 1
    #[arg(long, default_value_t = 0.004, value_parser = rate)]
    rate: f64,
    #[command(flatten)]
    coarseness: Coarseness,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    common: Common,
}

impl TeachCosts {
    pub fn run(self) -> Result<ExitCode> {
        let budget =
            Budget { started: Instant::now(), minutes: self.minutes, generations: self.rounds };
        self.common.start_threads()?;
        let subject = self.subject()?;
        let inputs = [self.from.as_deref(), self.from_player.as_ref().and_then(Source::path)];
        let mut out = Files::reading(inputs.into_iter().flatten()).create(&self.out)?;
        let start = match (&self.from, &self.from_player) {
            (Some(path), _) => CostNetwork::read(path)?,
            (_, Some(player)) => CostNetwork::untrained(&player.read(self.rules)?.weights),
            _ => CostNetwork::built_in(),
        };

        let supervisor = Supervisor::heed_signals(CtrlC::Heed)?;
        let mut training =
            CostTraining::new(&start, subject, self.coarseness.multiple, self.common.seed);
        // The minutes that the last round took.
        let mut pace = None;
        while budget.allows(training.rounds + 1, pace) && !supervisor.was_interrupted() {
            let before = budget.minutes_spent();
            let loss = training.advance(self.walks, self.rate as f32, &budget)?.of_forecasts();
            let (CostTraining { rounds, labels, .. }, minutes) =
                (&training, budget.minutes_spent());
            note!("round {rounds}: {labels} labels, {loss}, {minutes:.1} minutes");
            pace = Some(minutes - before);
        }
        out.write(training.finish().to_bytes())?;
        Ok(if supervisor.was_interrupted() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    fn subject(&self) -> Result<Subject> {
        let position = *self.position.game(self.rules, self.encoding.get())?.position();
        let rules = position.rules();
        ensure!(CostNetwork::RULES.contains(&rules), "{rules} rules have no cost network");
        ensure!(!position.is_over(), "the game is over");
        let is_given = self.position.is_given();
        Ok(if is_given { Subject::Proof(position) } else { Subject::Games(self.rules) })
    }
}
