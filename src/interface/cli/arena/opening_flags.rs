//! The flags that say where games start.

use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::arena::{Openings, OpeningsFile};
use crate::game::Rules;
use crate::interface::cli::encoding::EncodingFlag;
use crate::support::output::note;

const RANDOM_PLIES: usize = 4;

#[derive(clap::Args)]
pub struct OpeningFlags {
    /// random, ladder, centre, empty, or a file of FENs, move lists or games [default: random]
    #[arg(long, value_name = "SET")]
    openings: Option<PathBuf>,
    /// The length of random openings [default: 4], or the most moves to take from listed ones
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=40))]
    plies: Option<u8>,
    #[command(flatten)]
    pub encoding: EncodingFlag,
}

enum Set<'a> {
    Random,
    Ladder,
    Centre,
    Empty,
    File(&'a Path),
}

impl<'a> Set<'a> {
    fn named(name: &'a Path) -> Self {
        match name.to_string_lossy().to_lowercase().as_str() {
            "random" => Self::Random,
            "centre" | "center" => Self::Centre,
            "empty" | "startpos" => Self::Empty,
            // The first release took this name for a file's.
            "ladder" if !name.is_file() => Self::Ladder,
            _ => Self::File(name),
        }
    }
}

impl OpeningFlags {
    /// The file that the openings are read from, if they are.
    pub fn file(&self) -> Option<&Path> {
        match Set::named(self.openings.as_deref()?) {
            Set::File(path) => Some(path),
            _ => None,
        }
    }

    pub fn load(&self, rules: Rules, seed: u64) -> anyhow::Result<Openings> {
        self.load_or("random", rules, seed)
    }

    /// Loads the set named `default` if the user has named none.
    pub fn load_or(&self, default: &str, rules: Rules, seed: u64) -> anyhow::Result<Openings> {
        let name = self.openings.as_deref().unwrap_or(default.as_ref());
        let (plies, encoding) = (self.plies.map(usize::from), self.encoding.get());
        let mut openings = match Set::named(name) {
            Set::Random => return Ok(Openings::Random(plies.unwrap_or(RANDOM_PLIES))),
            Set::Ladder => Openings::ladder(rules, seed),
            Set::Centre => Openings::Centre,
            Set::Empty => Openings::Empty,
            Set::File(path) => {
                Openings::read(&OpeningsFile { path, encoding, rules, plies }, seed)?
            }
        };
        if let Some(plies) = plies {
            let before = openings.listed().len();
            if !openings.cut(plies) {
                note!("warning: --plies {plies} changes nothing in --openings {}", name.display());
            } else if openings.listed().len() < before {
                let after = openings.listed().len();
                note!("With --plies {plies}, {after} of the {before} openings differ.");
            }
        }
        Ok(openings)
    }
}
