//! Users' files, with whatever is amiss in them said on standard error.

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;

use anyhow::Context;

use super::notation::is_link;
use super::{Encoding, Lines, Notation, Pick, ReadError, Reader, Record, Warning};
use crate::game::Rules;
use crate::support::output::{note, refuse_own_output};

type Text = Box<dyn BufRead>;

/// The text, and its name for messages. `-` is standard input, and a link stands for itself.
fn open(path: &Path, encoding: Encoding) -> anyhow::Result<(Text, String)> {
    refuse_own_output(path)?;
    let name = path.display().to_string();
    let (bytes, name): (Box<dyn Read>, _) = match File::open(path) {
        Err(_) if name == "-" => (Box::new(io::stdin()), "standard input".into()),
        Err(_) if is_link(&name) => return Ok((Box::new(Cursor::new(name)), "the link".into())),
        file => (Box::new(file.with_context(|| format!("cannot read {name}"))?), name),
    };
    Ok((Box::new(encoding.decode(bytes)), name))
}

fn show(name: &str, warnings: impl IntoIterator<Item = Warning>) {
    for warning in warnings {
        note!("warning: {name}: {warning}");
    }
}

/// A file of lines that a person wrote: the tuner's parameters.
pub struct TextFile {
    lines: Lines<Text>,
    name: String,
}

impl TextFile {
    pub fn open(path: &Path, encoding: Encoding) -> anyhow::Result<Self> {
        let (text, name) = open(path, encoding)?;
        let mut lines = Lines::new(text);
        let checked = lines.check_kind("a list of parameters", &[]);
        checked.with_context(|| format!("cannot read {name}"))?;
        Ok(Self { lines, name })
    }

    /// As [`Lines::read`].
    pub fn read_line(&mut self, line: &mut String) -> io::Result<bool> {
        let more = self.lines.read(line);
        show(&self.name, self.lines.warnings.drain(..));
        more
    }

    pub fn line_number(&self) -> u64 {
        self.lines.number
    }
}

/// A file of games, read one at a time.
pub struct GameFile {
    reader: Reader<Text>,
    name: String,
    /// The errors that were passed over.
    pub skipped: u64,
}

impl GameFile {
    /// `rules` are for games that name none.
    pub fn open(path: &Path, encoding: Encoding, rules: Option<Rules>) -> anyhow::Result<Self> {
        let (text, name) = open(path, encoding)?;
        Ok(Self { reader: Reader::new(text, rules), name, skipped: 0 })
    }

    /// As [`Reader::in_notation`].
    pub fn in_notation(self, notation: Option<Notation>) -> Self {
        Self { reader: self.reader.in_notation(notation), ..self }
    }

    /// The next game, or why it cannot be read.
    pub fn next_game(&mut self) -> Option<Result<Record, ReadError>> {
        let game = self.reader.next();
        show(&self.name, self.reader.take_warnings());
        game
    }

    /// Says that a game is left out. Fails if the reading cannot go on.
    pub fn skip(&mut self, error: ReadError) -> anyhow::Result<()> {
        if error.is_fatal() {
            return Err(error).with_context(|| format!("cannot read {}", self.name));
        }
        self.skipped += 1;
        note!("warning: {}: {}", self.name, error.as_warning());
        Ok(())
    }

    /// The next game that can be read. The others are skipped.
    pub fn next_sound(&mut self) -> anyhow::Result<Option<Record>> {
        while let Some(game) = self.next_game() {
            match game {
                Ok(record) => return Ok(Some(record)),
                Err(error) => self.skip(error)?,
            }
        }
        Ok(None)
    }

    /// The game with this number, or the first that can be read.
    pub fn pick(self, number: Option<u64>) -> anyhow::Result<Pick> {
        let pick = Pick::new(self.reader, number, |_| {}).with_context(|| self.name.clone())?;
        for warning in &pick.warnings {
            note!("warning: {}: {warning}", self.name);
        }
        Ok(pick)
    }

    /// Whether the latest game has rules of its own, and not only the default.
    pub fn states_rules(&self) -> bool {
        self.reader.form().names_rules
    }

    /// That of the latest game, counted from 1. Damaged games count too.
    pub fn number(&self) -> u64 {
        self.reader.games()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file, line and number of the latest game, for a message.
    pub fn place(&self) -> String {
        format!("{}: line {}, game {}", self.name, self.reader.line(), self.reader.games())
    }
}
