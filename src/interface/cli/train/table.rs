//! `ninefold train table`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::record::selfplay::Games;
use crate::train::Samples;

/// Write the positions of a self-play file as binary rows of one size, for another trainer
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold train table 1.games > 1.rows")]
pub struct Table {
    /// The self-play file
    file: PathBuf,
}

impl Table {
    pub fn run(self) -> Result<()> {
        let samples = Samples::of(&Games::read(&self.file)?);
        let mut stdout = BufWriter::with_capacity(1 << 20, io::stdout().lock());
        samples.iter().try_for_each(|sample| stdout.write_all(&sample.row()))?;
        Ok(stdout.flush()?)
    }
}
