//! Reads a file of openings. What is not read is named, with its line.

mod layout;

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use anyhow::{bail, ensure, Context};

use crate::game::{Game, Rules};
use crate::record::{names_start, Encoding, Lines, Problem, Reader, Record, NO_POSITION};
use crate::support::file_kind::{self, FileKind};
use crate::support::output::note;
use crate::support::quoted::Quoted;

const MAX_OPENINGS: usize = 2_000_000;
/// How much of a file is looked at to tell PGN from a list.
const HEAD_BYTES: u64 = 1 << 16;

pub struct OpeningsFile<'a> {
    pub path: &'a Path,
    pub encoding: Encoding,
    pub rules: Rules,
    /// The moves that will be used of each opening. A game may end after them.
    pub plies: Option<usize>,
}

impl OpeningsFile<'_> {
    pub(super) fn read(&self) -> anyhow::Result<Vec<Game>> {
        let read = || {
            let (mut text, mut head) = (self.encoding.decode(File::open(self.path)?), Vec::new());
            text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
            file_kind::check(&head, "a file of openings", &[FileKind::Games])?;
            let text = head.as_slice().chain(text);
            let mut book = Book { file: self, games: Vec::new(), has_variations: false };
            if layout::is_pgn(&String::from_utf8_lossy(&head)) {
                book.read_pgn(text)?;
            } else {
                book.read_list(text)?;
            }
            ensure!(!book.games.is_empty(), "it holds no openings");
            Ok(book.games)
        };
        read().with_context(|| format!("openings file {}", self.path.display()))
    }
}

/// The openings so far.
struct Book<'a> {
    file: &'a OpeningsFile<'a>,
    games: Vec<Game>,
    has_variations: bool,
}

impl Book<'_> {
    fn read_pgn(&mut self, text: impl BufRead) -> anyhow::Result<()> {
        let mut reader = Reader::new(text, Some(self.file.rules));
        while let Some(entry) = reader.next() {
            let (line, warnings) = (reader.line(), reader.take_warnings());
            for warning in &warnings {
                self.warn(warning.line, &warning.text);
            }
            match entry {
                Err(error) if error.is_fatal() => return Err(error.into()),
                Err(error) => {
                    note!("warning: {}: {}", self.file.path.display(), error.as_warning());
                }
                Ok(record) if record.game.position().ply() == 0 && !warnings.is_empty() => {
                    self.warn(line, "tags without a game are skipped");
                }
                Ok(record) => {
                    if record.game.position().ply() == 0 {
                        self.warn(line, "the game has no moves, so its opening is the empty board");
                    }
                    let place = || format!("line {line}, game {}", reader.games());
                    self.add(record, line).with_context(place)?;
                }
            }
        }
        Ok(())
    }

    fn read_list(&mut self, text: impl BufRead) -> anyhow::Result<()> {
        let (mut lines, mut line) = (Lines::new(text), String::new());
        while lines.read(&mut line).with_context(|| format!("line {}", lines.number))? {
            self.read_line(&line, lines.number)
                .with_context(|| format!("line {}", lines.number))?;
        }
        Ok(())
    }

    fn read_line(&mut self, line: &str, number: u64) -> anyhow::Result<()> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let mut reader = Reader::new(line.as_bytes(), Some(self.file.rules));
        let (entry, warnings) = (reader.next(), reader.take_warnings());
        let is_heading = match &entry {
            None => layout::has_words(line),
            Some(Ok(record)) => layout::is_tag(line) && record.game.position().ply() == 0,
            Some(Err(error)) => {
                let is_prose = matches!(error.problem, Problem::UnknownWord(_));
                is_prose && self.games.is_empty() && layout::is_title(line)
            }
        };
        if is_heading {
            self.warn(number, format_args!("{} is no opening, and is skipped", Quoted(line)));
            return Ok(());
        }
        for warning in warnings {
            self.warn(number, warning.text);
        }
        match entry {
            None => Ok(()),
            Some(Err(error)) => bail!("{}", error.problem),
            Some(Ok(record)) => {
                ensure!(reader.next().is_none(), "a line must hold one opening");
                ensure!(record.game.position().ply() > 0 || names_start(line), NO_POSITION);
                self.add(record, number)
            }
        }
    }

    fn add(&mut self, record: Record, line: u64) -> anyhow::Result<()> {
        let OpeningsFile { rules, plies, .. } = *self.file;
        let Record { game, notes, .. } = record;
        ensure!(game.start().rules() == rules, "the opening is not for {rules} rules");
        if game.position().is_over() {
            ensure!(!game.moves().is_empty(), "the game is already over");
            ensure!(
                plies.is_some_and(|plies| plies < game.moves().len()),
                "the game is already over after {} moves: --plies takes fewer of them",
                game.moves().len()
            );
        }
        if !self.has_variations && notes.iter().any(|note| !note.variations.is_empty()) {
            self.has_variations = true;
            self.warn(line, "variations are left out, here and below");
        }
        ensure!(self.games.len() < MAX_OPENINGS, "there are more than {MAX_OPENINGS} openings");
        self.games.push(game);
        Ok(())
    }

    fn warn(&self, line: u64, text: impl Display) {
        note!("warning: {}: line {line}: {text}", self.file.path.display());
    }
}
