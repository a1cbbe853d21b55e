//! The flags that choose an engine and set its options.

use anyhow::Context;

use crate::arena::client::{Program, Supervisor};
use crate::engine::search::Limits;
use crate::engine::{analysis_hash, Engine, Options};
use crate::interface::ui::ChildEngine;

#[derive(clap::Args)]
pub struct EngineFlags {
    /// Set an engine option, such as Hash=64. May be repeated.
    #[arg(long = "option", value_name = "NAME=VALUE")]
    settings: Vec<String>,
}

impl EngineFlags {
    /// Starts an engine with the flags applied to `options`.
    pub fn start(&self, options: Options) -> anyhow::Result<Engine> {
        Ok(Engine::new(self.applied_to(options)?)?)
    }

    pub fn applied_to(&self, mut options: Options) -> anyhow::Result<Options> {
        for (name, value) in &self.pairs()? {
            options = options.with(name, value)?;
        }
        Ok(options)
    }

    pub fn pairs(&self) -> anyhow::Result<Vec<(String, String)>> {
        let pair = |setting: &String| {
            anyhow::ensure!(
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
    pub fn child(&self, limits: &Limits, supervisor: Supervisor) -> anyhow::Result<ChildEngine> {
        let mut settings = self.options.pairs()?;
        for (name, _) in &settings {
            let is_ours =
                ["Rules", "MultiPV", "Level"].iter().any(|it| it.eq_ignore_ascii_case(name));
            anyhow::ensure!(!is_ours, "--option cannot set {name}, which this command sets itself");
        }
        if self.engine.is_none() && !settings.iter().any(|it| it.0.eq_ignore_ascii_case("Hash")) {
            settings.push(("Hash".into(), analysis_hash(limits).to_string()));
        }
        let program =
            self.engine.as_ref().map_or_else(Program::own, |it| Program::parse(it, None))?;
        Ok(ChildEngine::new(program, settings, supervisor))
    }
}
