//! `ninefold gui`

use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;

use super::encoding::EncodingFlag;
use super::options::ChildEngineFlags;
use crate::arena::client::{CtrlC, Supervisor};
use crate::engine::search::Limits;
use crate::game::Rules;
use crate::interface::backend::MOVE_TIME;
use crate::interface::ui::gui;
use crate::support::output::{self, note};

/// Play and analyse on a board in the browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold gui --option Threads=4")]
pub struct Gui {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = 9981)]
    port: u16,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// The most time for a move or a hint
    #[arg(long, value_name = "MS", default_value_t = MOVE_TIME.as_millis() as u32, value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    engine: ChildEngineFlags,
}

impl Gui {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))
            .with_context(|| format!("cannot listen on port {} (try --port 0)", self.port))?;
        // Stray descendants are left alone, since the browser is one.
        let mut engine =
            self.engine.child(&Limits::default(), Supervisor::heed_signals(CtrlC::Heed)?)?;
        // Trouble with the engine is for the page to show, which tries again.
        if let Err(error) = engine.start(Rules::default()) {
            note!("warning: {error}");
        }
        let address = format!("http://{}", listener.local_addr()?);
        output::print(format_args!("{address}\n"))?;
        if !self.no_open {
            if let Err(error) = open::that_detached(&address) {
                note!("warning: cannot open a browser ({error}): open the address yourself");
            }
        }
        let time = Duration::from_millis(self.movetime.into());
        gui::serve(listener, engine, time, self.encoding.get())?;
        Ok(ExitCode::SUCCESS)
    }
}
