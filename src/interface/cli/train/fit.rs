//! `ninefold train fit`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;

use super::flags::{Coarseness, Common, Fitting};
use crate::support::output::{note, Files};
use crate::train::{fit_files, Fitted};

/// Fit a network to self-play files, with a rate that falls to zero
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold train fit *.games --from run/best.net --out new.net")]
pub struct Fit {
    /// The self-play files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The network file to make
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    coarseness: Coarseness,
    #[command(flatten)]
    fitting: Fitting,
    #[command(flatten)]
    common: Common,
}

impl Fit {
    pub fn run(self, progress: &ProgressBar) -> Result<()> {
        let Self { files, out, coarseness, fitting, common } = self;
        common.start_threads()?;
        let start = fitting.start();
        let inputs = files.iter().map(PathBuf::as_path).chain(start.path());
        let mut out = Files::reading(inputs).create(&out)?;
        let overrides = fitting.overrides();
        let fitted =
            fit_files(&files, &start, overrides, coarseness.multiple, common.seed, progress)?;
        out.write(fitted.network.to_bytes())?;
        progress.finish_and_clear();

        let Fitted { ref network, positions, steps, loss, changed } = fitted;
        let count = network.weights.bytes.len();
        note!("{loss}");
        note!("positions: {positions}, steps: {steps}, weights changed: {changed} of {count}");
        if fitted.was_too_short() {
            let extent = if changed == 0 { "any weight" } else { "the network much" };
            note!("warning: the games are too few to change {extent} at this rate; give it more");
        }
        Ok(())
    }
}
