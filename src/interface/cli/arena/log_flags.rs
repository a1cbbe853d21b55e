//! The flags of `match` and `tune` that ask for a log.

use std::path::PathBuf;

use clap::value_parser;

use crate::arena::client::TrafficLog;
use crate::support::output::Files;

#[derive(clap::Args)]
pub struct LogFlags {
    /// Append all traffic with the players to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// The most that this command adds to the log
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..))]
    log_limit: u32,
}

impl LogFlags {
    pub fn open(&self, files: &mut Files) -> anyhow::Result<Option<TrafficLog>> {
        self.log.as_deref().map(|path| TrafficLog::open(files, path, self.log_limit)).transpose()
    }
}
