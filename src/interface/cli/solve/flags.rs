//! The flags that set up the solver, for `solve` and `puzzles`.

use std::time::Duration;

use anyhow::{ensure, Result};

use crate::arena::parse_seconds;
use crate::engine::Options;
use crate::game::Rules;
use crate::interface::cli::options::EngineFlags;
use crate::solver::Solver;

#[derive(clap::Args)]
pub struct SolverFlags {
    /// Give up on a position after this long
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub seconds: Option<Duration>,
    /// Give up on a position after this many nodes
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// Threads that work on each position. With more than one, moves and counts vary from run to run
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The size of the table of proven positions
    #[arg(long, value_name = "MIB", default_value_t = Options::default().hash_mib)]
    hash: usize,
    #[command(flatten)]
    engine: EngineFlags,
}

impl SolverFlags {
    pub fn start(&self, rules: Rules) -> Result<Solver> {
        let options = Options { rules, ..Options::default() };
        let options = options.with("Threads", self.threads)?.with("Hash", self.hash)?;
        let options = self.engine.applied_to(options)?;
        ensure!(options.rules == rules, "--option cannot set Rules: use --rules");
        Ok(Solver::new(options)?)
    }
}
