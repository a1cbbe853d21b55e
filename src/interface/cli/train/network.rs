//! `ninefold train network`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::engine::BuiltIn;
use crate::game::Rules;
use crate::support::output::{note, Files};

/// Write a built-in network to a file
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold train network --rules classic --out classic.net")]
pub struct Network {
    /// The network file to make
    #[arg(long)]
    out: PathBuf,
    /// The rule set that the network plays [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// The network of the exported CodinGame bot
    #[arg(long, conflicts_with = "rules")]
    codingame: bool,
}

impl Network {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.unwrap_or_default();
        let file =
            if self.codingame { BuiltIn::Codingame } else { BuiltIn::best_for(rules) }.file();
        Files::default().create(&self.out)?.write(file.to_bytes())?;
        if file.rules != rules {
            note!("warning: {rules} rules have no network of their own");
        }
        note!("a network for {} rules, of the shape {}", file.rules, file.weights.shape);
        Ok(())
    }
}
