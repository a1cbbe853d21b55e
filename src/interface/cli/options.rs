//! The flags that choose an engine or set up the solver, and set their options.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{ensure, Context, Result};

use crate::arena::client::{Program, Supervisor};
use crate::arena::parse_seconds;
use crate::engine::prover::CostNetwork;
use crate::engine::search::Limits;
use crate::engine::{analysis_hash, unpack, Engine, Options};
use crate::game::Rules;
use crate::interface::ui::ChildEngine;
use crate::solver::Solver;

#[derive(clap::Args)]
pub struct EngineFlags {
    /// Set an engine option, such as Hash=64. May be repeated.
    #[arg(long = "option", value_name = "NAME=VALUE")]
    settings: Vec<String>,
}

impl EngineFlags {
    /// Starts an engine with the flags applied to `options`.
    pub fn start(&self, options: Options) -> Result<Engine> {
        Ok(Engine::new(self.applied_to(options)?)?)
    }

    pub fn applied_to(&self, mut options: Options) -> Result<Options> {
        for (name, value) in &self.pairs()? {
            options = options.with(name, value)?;
        }
        Ok(options)
    }

    pub fn pairs(&self) -> Result<Vec<(String, String)>> {
        let pair = |setting: &String| {
            ensure!(
                !setting.trim().contains(['\n', '\r']),
                "--option takes NAME=VALUE, on one line"
            );
            let (name, value) =
                setting.split_once('=').context("--option takes NAME=VALUE, on one line")?;
            Ok((name.trim().into(), value.trim().into()))
        };
        self.settings.iter().map(pair).collect()
    }
}

#[derive(clap::Args)]
pub struct ChildEngineFlags {
    /// Use another UGI engine [default: this program]
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    #[command(flatten)]
    options: EngineFlags,
}

impl ChildEngineFlags {
    /// Unless the user sets `Hash`, our own engine gets enough for a search within `limits`.
    pub fn child(&self, limits: &Limits, supervisor: Supervisor) -> Result<ChildEngine> {
        let mut settings = self.options.pairs()?;
        for (name, _) in &settings {
            let is_ours =
                ["Rules", "MultiPV", "Level"].iter().any(|it| it.eq_ignore_ascii_case(name));
            ensure!(!is_ours, "--option cannot set {name}, which this command sets itself");
        }
        if self.engine.is_none() && !settings.iter().any(|it| it.0.eq_ignore_ascii_case("Hash")) {
            settings.push(("Hash".into(), analysis_hash(limits).to_string()));
        }
        let program =
            self.engine.as_ref().map_or_else(Program::own, |it| Program::parse(it, None))?;
        Ok(ChildEngine::new(program, settings, supervisor))
    }
}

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
    /// A cost network from `train costs`, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
}

impl SolverFlags {
    pub fn start(&self, rules: Rules) -> Result<Solver> {
        Ok(Solver::new(self.options(rules)?)?)
    }

    pub fn options(&self, rules: Rules) -> Result<Options> {
        let costs = self.costs.as_deref().map(CostNetwork::read).transpose()?;
        let costs = costs.map(|CostNetwork(weights)| unpack(&weights)).transpose()?;
        let options = Options { rules, costs, ..Options::default() };
        let options = options.with("Threads", self.threads)?.with("Hash", self.hash)?;
        let options = self.engine.applied_to(options)?;
        ensure!(options.rules == rules, "--option cannot set Rules: use --rules");
        Ok(options)
    }
}
