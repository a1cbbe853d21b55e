//! The one way to give a command a position, or a file of them.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use serde_json::Value;

use crate::game::{Game, Position, Rules, Square};
use crate::interface::protocol::text::{read_line, InputLine};
use crate::record::{read_position, Encoding, GameFile, Reader, NO_POSITION};
use crate::support::file_kind::{self, FileKind};
use crate::support::output::refuse_own_output;
use crate::support::quoted::Quoted;

#[derive(clap::Args)]
pub struct PositionArgs {
    /// Moves, a FEN, a FEN and moves, a uttt.ai link, or a file; - for standard input
    #[arg(value_name = "POSITION", conflicts_with = "fen")]
    words: Vec<PathBuf>,
    /// The position, in any of those forms but a file
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play from the position, or from the empty board, such as "e5 d6"
    #[arg(long)]
    moves: Option<String>,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        !self.words.is_empty() || self.fen.is_some() || self.moves.is_some()
    }

    /// The file, if that is all that was given. A command may take a position from each line.
    pub fn file(&self) -> Option<&Path> {
        match self.moves {
            None => self.path(),
            Some(_) => None,
        }
    }

    /// A word is a file's name if there is such a file, or if it looks like one and is no position.
    fn path(&self) -> Option<&Path> {
        let [word] = &self.words[..] else { return None };
        let text = word.to_string_lossy();
        let is_name = word.extension().is_some() && !text.contains(' ');
        let is_file = word.exists() && !word.is_dir() || text == "-";
        (is_file || is_name && read_words(&text, None).is_err()).then_some(word)
    }

    /// The one position that was given, or else the empty board. `rules` are for one that names none.
    pub fn game(&self, rules: Option<Rules>, encoding: Encoding) -> Result<Game> {
        let start = self.start(rules, encoding)?;
        let moves = self.moves.as_deref().unwrap_or_default();
        let Some(game) = start else {
            let game = read_words(moves, rules).context("--moves")?;
            return Ok(game.unwrap_or_else(|| Position::new(rules.unwrap_or_default()).into()));
        };
        play_on(game, moves).context("--moves")
    }

    /// What `--moves` follow.
    fn start(&self, rules: Option<Rules>, encoding: Encoding) -> Result<Option<Game>> {
        if let Some(path) = self.path() {
            let pick = GameFile::open(path, encoding, rules)?.pick(None)?;
            ensure!(pick.games == 1, "{} holds {} games, not one", path.display(), pick.games);
            return Ok(Some(pick.record.game));
        }
        if let Some(fen) = &self.fen {
            return match read_words(fen, rules) {
                Ok(Some(game)) => Ok(Some(game)),
                Err(why) if starts_with_move(fen) => Err(why.context("--fen")),
                // Of text that is no game either, the reader of FENs says best what is wrong.
                _ => {
                    Ok(Some(read_position(fen, rules.unwrap_or_default()).context("--fen")?.into()))
                }
            };
        }
        let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
        let text = words.join(" ");
        read_words(&text, rules)
            .with_context(|| format!("cannot read {} as a position or a file", Quoted(&text)))
    }
}

/// Plays the moves of an argument.
pub fn play_on(mut game: Game, moves: &str) -> Result<Game> {
    let position = *game.position();
    let rest = read_words(&format!("{} moves {moves}", position.fen()), Some(position.rules()))?;
    for &square in rest.iter().flat_map(Game::moves) {
        game.try_play(square)?;
    }
    Ok(game)
}

pub type Fields = serde_json::Map<String, Value>;

/// A line that should give a position.
pub struct Row {
    /// Counted from 1.
    pub line: u64,
    pub game: Result<Game, String>,
    /// All that a line of JSON or CSV holds.
    pub fields: Option<Fields>,
}

/// The lines of a file but for blank ones and comments, each as soon as it is whole. The caller
/// may wait for an answer to each and see no warning, so a doubtful line is an error.
pub fn read_rows(
    path: &Path,
    rules: Option<Rules>,
    encoding: Encoding,
) -> Result<impl Iterator<Item = Result<Row>>> {
    let wanted = "a list of positions, as `ninefold convert --to positions` makes of games";
    let accepted = [FileKind::Rows, FileKind::Puzzles, FileKind::SolverResults];
    let lines = open_lines(path, encoding, wanted, &accepted)?;
    let mut reader = RowReader { rules, header: None };
    Ok(lines.zip(1..).filter_map(move |(text, line)| match text {
        Ok(Ok(text)) => reader.read(&text, line).map(Ok),
        Ok(Err(why)) => Some(Ok(Row { line, game: Err(why), fields: None })),
        Err(error) => Some(Err(error)),
    }))
}

struct RowReader {
    rules: Option<Rules>,
    /// The delimiter and the names of the columns, once the text has shown itself to be CSV.
    header: Option<(u8, Vec<String>)>,
}

impl RowReader {
    /// `None` for a line that is blank, only comments, or the header of a table.
    fn read(&mut self, text: &str, line: u64) -> Option<Row> {
        if let Some(header) = csv_header(text) {
            self.header = Some(header);
            return None;
        }
        let fields = match &self.header {
            _ if text.trim_start().starts_with("{\"") || text.contains("\"fen\":") => {
                serde_json::from_str(text).map_err(|why| format!("the line is bad JSON: {why}"))
            }
            Some((delimiter, names)) if !is_only_comments(text) || text.starts_with(';') => {
                let cells = csv_cells(text, *delimiter);
                if cells.iter().all(String::is_empty) {
                    return None;
                }
                Ok(names.iter().cloned().zip(cells.into_iter().map(Value::from)).collect())
            }
            _ => {
                let game = read_game(text, self.rules).transpose()?;
                return Some(Row { line, game, fields: None });
            }
        };
        let game = fields.as_ref().map_err(String::clone).and_then(|it| self.game_of(it));
        Some(Row { line, game, fields: fields.ok() })
    }

    fn game_of(&self, fields: &Fields) -> Result<Game, String> {
        let text = |key| {
            fields.get(key).and_then(Value::as_str).map(str::trim).filter(|it| !it.is_empty())
        };
        let rules =
            text("rules").map(str::parse::<Rules>).transpose().map_err(|it| it.to_string())?;
        let game = read_game(text("fen").unwrap_or_default(), rules.or(self.rules))?;
        game.ok_or_else(|| "the row has no `fen`".into())
    }
}

/// The delimiter and the names, if one of several columns is called `fen`.
fn csv_header(text: &str) -> Option<(u8, Vec<String>)> {
    let text = text.to_lowercase();
    if !text.contains("fen") || text.contains('/') || is_only_comments(&text) {
        return None;
    }
    let mut splits = b",;\t".iter().map(|&delimiter| (delimiter, csv_cells(&text, delimiter)));
    splits.find(|(_, names)| names.len() > 1 && names.iter().any(|name| name == "fen"))
}

fn csv_cells(text: &str, delimiter: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).trim(csv::Trim::All);
    let record = builder.from_reader(text.as_bytes()).into_records().flatten().next();
    record.iter().flatten().map(String::from).collect()
}

/// The lines of a file, or for `-` those of standard input. `wanted` and `accepted` are as for
/// [`file_kind::check`].
pub fn open_lines(
    path: &Path,
    encoding: Encoding,
    wanted: &str,
    accepted: &[FileKind],
) -> Result<impl Iterator<Item = Result<InputLine>>> {
    refuse_own_output(path)?;
    let unreadable = format!("cannot read {}", path.display());
    let open = || {
        let bytes: Box<dyn Read> = if path.as_os_str() == "-" {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let input = encoding.decode(bytes);
        let mut text = BufReader::new(LineFeeds { input, follows_return: false, line_bytes: 0 });
        let head = file_kind::read_head(&mut text)?;
        file_kind::check(&head, wanted, accepted)?;
        anyhow::Ok(Cursor::new(head).chain(text))
    };
    let mut text = open().context(unreadable.clone())?;
    Ok(std::iter::from_fn(move || {
        read_line(&mut text).with_context(|| unreadable.clone()).transpose()
    }))
}

/// A line that is too long is skipped, but one of this length may have no end.
const ENDLESS_LINE_BYTES: usize = 64 << 20;

/// Turns CR and CRLF into LF, without waiting to see what follows a CR. Fails on an endless line.
struct LineFeeds<R> {
    input: R,
    follows_return: bool,
    /// Those read since the last buffer that held a line's end.
    line_bytes: usize,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.input.read(buffer)?, 0);
            for index in 0..length {
                let byte = buffer[index];
                if byte != b'\n' || !self.follows_return {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.follows_return = byte == b'\r';
            }
            self.line_bytes =
                if buffer[..kept].contains(&b'\n') { 0 } else { self.line_bytes + kept };
            if self.line_bytes > ENDLESS_LINE_BYTES {
                return Err(io::Error::other("a line has no end within 64 MiB"));
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}

fn starts_with_move(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.parse::<Square>().is_ok())
}

/// As [`read_game`], for an argument, whose line breaks are only spaces.
fn read_words(text: &str, rules: Option<Rules>) -> Result<Option<Game>> {
    let words: Vec<_> = text.split_whitespace().collect();
    read_game(&words.join(" "), rules).map_err(|why| anyhow!(why))
}

/// `None` for a line that is blank, or only comments.
pub fn read_game(text: &str, rules: Option<Rules>) -> Result<Option<Game>, String> {
    let mut reader = Reader::new(text.as_bytes(), rules);
    let game = match reader.next() {
        None if is_only_comments(text) => return Ok(None),
        None => return Err(NO_POSITION.into()),
        Some(entry) => entry.map_err(|error| error.problem.to_string())?.game,
    };
    if game.moves().is_empty() && !reader.form().names_start {
        return Err(NO_POSITION.into());
    }
    if let Some(warning) = reader.take_warnings().first() {
        return Err(format!("the line is unclear: {}", warning.text));
    }
    match reader.next() {
        None => Ok(Some(game)),
        Some(Ok(_)) => Err("the line holds more than one position".into()),
        Some(Err(error)) => Err(error.problem.to_string()),
    }
}

fn is_only_comments(text: &str) -> bool {
    let mut rest = text.trim();
    while let Some((_, after)) = rest.strip_prefix('{').and_then(|it| it.split_once('}')) {
        rest = after.trim_start();
    }
    rest.is_empty() || rest.starts_with(['#', '%', ';'])
}
