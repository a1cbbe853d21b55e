//! Reads a file of openings. What is not read is named, with its line.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use anyhow::{bail, ensure, Context};

use crate::game::{Game, Rules};
use crate::record::{Encoding, Lines, Problem, Reader, Record, NO_POSITION};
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
            let mut gathered = Gathered { file: self, games: Vec::new(), has_variations: false };
            if is_pgn(&head) {
                gathered.read_pgn(text)?;
            } else {
                gathered.read_list(text)?;
            }
            ensure!(!gathered.games.is_empty(), "it holds no openings");
            Ok(gathered.games)
        };
        read().with_context(|| format!("openings file {}", self.path.display()))
    }
}

/// The openings so far.
struct Gathered<'a> {
    file: &'a OpeningsFile<'a>,
    games: Vec<Game>,
    has_variations: bool,
}

impl Gathered<'_> {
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
        let (entry, form, warnings) = (reader.next(), reader.form(), reader.take_warnings());
        let is_heading = match &entry {
            None => has_words(line),
            Some(Ok(record)) => form.has_tags && record.game.position().ply() == 0,
            Some(Err(error)) => {
                let is_prose = matches!(error.problem, Problem::UnknownWord(_));
                is_prose && self.games.is_empty() && is_title(line)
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
                ensure!(record.game.position().ply() > 0 || form.names_start, NO_POSITION);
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

/// Whether games may span lines. If not, each line is an opening, and a tag is only a heading.
fn is_pgn(head: &[u8]) -> bool {
    let (mut reader, mut tagged) = (Reader::new(head, None), 0);
    while reader.next().is_some() {
        let form = reader.form();
        tagged += usize::from(form.has_tags);
        if tagged > 1 || form.has_result && (form.has_tags || form.is_wrapped) {
            return true;
        }
    }
    tagged > 0 && String::from_utf8_lossy(head).to_lowercase().contains("[fen ")
}

/// Whether a line that gives no game has more than a comment or separators.
fn has_words(line: &str) -> bool {
    !line.starts_with(['#', '%', ';', '{']) && line.contains(char::is_alphanumeric)
}

/// Whether a line reads as prose, with nothing like a mistyped move or FEN in it.
fn is_title(line: &str) -> bool {
    let is_like_a_move = |word: &str| {
        matches!(word.as_bytes(), [a, b] if a.is_ascii_digit() != b.is_ascii_digit())
            || word.eq_ignore_ascii_case("startpos")
    };
    line.trim_start_matches('"').starts_with(char::is_alphabetic)
        && !line.contains('\0')
        && line.matches('/').count() < 3
        && !line.split(|letter: char| !letter.is_alphanumeric()).any(is_like_a_move)
}

#[cfg(test)]
mod tests {
    use super::is_pgn;

    #[test]
    fn only_games_that_may_span_lines_are_pgn() {
        for text in [
            "1. e5 d6\n2. a9 c7 *\n",
            "{my\nbook}\n[Event \"a\"]\re5\rd6 1-0\r",
            "[FEN \"startpos\"]\ne5\n",
            "[Event \"a\"]\ne5\nd6\n[Event \"b\"]\ne5\n",
        ] {
            assert!(is_pgn(text.as_bytes()), "{text}");
        }
        for text in [
            "1. e5 d6 *\n2. e5 e6 *\n",
            "1. e5 d6\n2. e5 e6\n",
            "[Event \"a\"]\n# ***\n[Site \"b\"]\ne5 d6\ne5 e6\n",
            "[40, 36]\n",
        ] {
            assert!(!is_pgn(text.as_bytes()), "{text}");
        }
    }
}
