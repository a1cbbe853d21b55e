//! `ninefold export`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::options::EngineFlags;
use crate::engine::network::NetworkFile;
use crate::engine::settings::is_constant;
use crate::engine::{BuiltIn, Options};
use crate::game::Rules;
use crate::interface::export::{self, BotSettings, FittedBook, SourceFile, MOST_UNITS};
use crate::interface::protocol::codingame::Pace;
use crate::support::output::note;

const OPTIONS: [&str; 4] = ["Seed", "MoveOverhead", "OwnBook", "BookFile"];

/// Write the engine as one source file for a competition.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ninefold export codingame > bot.rs",
    mut_arg("settings", |it| it.help("Set Seed, MoveOverhead, OwnBook, BookFile or a constant of the search. May be repeated"))
)]
pub struct Export {
    /// Where the file is to play
    #[arg(ignore_case = true)]
    platform: Platform,
    /// Answer within this many milliseconds on every turn but the first [default: 85]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The time for the first turn, in which the bot also loads its network [default: 900]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    first_turn: Option<u32>,
    /// Play with this network in place of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    options: EngineFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Platform {
    Codingame,
}

impl Export {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let options = self.options.applied_to(Options::default().with("OwnBook", true)?)?;
        let mut seed = None;
        for (name, _) in self.options.pairs()? {
            if name.eq_ignore_ascii_case("Seed") {
                seed = Some(options.seed);
            }
            let is_used =
                is_constant(&name) || OPTIONS.iter().any(|it| it.eq_ignore_ascii_case(&name));
            anyhow::ensure!(
                is_used,
                "the exported bot has no {name}: it takes {} and the search's constants",
                OPTIONS.join(", ")
            );
        }
        let network = match &self.network {
            Some(path) => NetworkFile::read(path)?,
            None => BuiltIn::Codingame.file(),
        };
        if network.rules != Rules::Standard {
            note!("warning: the network is for {} rules, not CodinGame's", network.rules);
        }
        if let Some(rules) = options.book.file.as_ref().map(|book| book.rules()) {
            anyhow::ensure!(
                rules == Rules::Standard,
                "the book is for {rules} rules, not CodinGame's"
            );
        }
        let turn = |millis: Option<u32>, safe: Duration, name: &str| {
            let time = millis.map_or(safe, |millis| Duration::from_millis(millis.into()));
            if time > safe {
                note!("warning: over {} ms {name} risks timeouts on CodinGame", safe.as_millis());
            }
            time
        };
        let pace = Pace {
            first_turn: turn(self.first_turn, Pace::CODINGAME.first_turn, "for the first turn"),
            later_turns: turn(self.movetime, Pace::CODINGAME.later_turns, "a move"),
        };
        let settings = BotSettings {
            pace,
            overhead: options.move_overhead,
            seed,
            tuning: options.network_tuning,
        };

        let SourceFile { text, coarseness, book } = match self.platform {
            Platform::Codingame => {
                export::codingame(&network.weights, options.book.get(Rules::Standard), settings)?
            }
        };
        if coarseness > 1 {
            note!("warning: to fit, the weights are rounded to multiples of {coarseness}");
            note!("`ninefold train fit --coarseness` rounds in steps, and trains in between");
        }
        io::stdout().write_all(text.as_bytes())?;
        note_prepared_lines(&book);
        note!(
            "{} book moves, {} of {MOST_UNITS} UTF-16 units",
            book.moves,
            export::utf16_units(&text)
        );
        Ok(ExitCode::SUCCESS)
    }
}

fn note_prepared_lines(book: &FittedBook) {
    let lines = &book.prepared_lines;
    if lines.is_empty() {
        return;
    }
    let fitting = lines.iter().filter(|(_, fits)| *fits).count();
    note!("{fitting} of {} prepared lines fit", lines.len());
    for (line, _) in lines.iter().filter(|(_, fits)| !fits) {
        note!(
            "  cut short: {}",
            line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
        );
    }
}
