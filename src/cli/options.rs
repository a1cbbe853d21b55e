//! The flag that sets engine options.

use anyhow::{Context, Error};

use crate::engine::{Engine, Options};
use crate::protocol::options;

#[derive(clap::Args)]
pub struct EngineFlags {
    /// Set an engine option, such as Hash=64. May be repeated.
    #[arg(long = "option", value_name = "NAME=VALUE")]
    settings: Vec<String>,
}

impl EngineFlags {
    /// Starts an engine with the flags applied to `options`.
    pub fn start(&self, mut options: Options) -> anyhow::Result<Engine> {
        for setting in &self.settings {
            let (name, value) = setting.split_once('=').context("--option takes NAME=VALUE")?;
            options = options::with(&options, name.trim(), value.trim()).map_err(Error::msg)?;
        }
        Ok(Engine::new(options)?)
    }
}
