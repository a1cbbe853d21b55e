//! Files with a position a line. The caller may wait for an answer to each, and see no warning.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::Context;

use crate::game::{Game, Rules};
use crate::interface::protocol::text::{read_line, Line};
use crate::record::{names_start, Encoding, Reader, NO_POSITION};

/// The lines of a file, or for `-` those of standard input, each as soon as it is whole.
pub fn open_lines(
    path: &Path,
    encoding: Encoding,
) -> anyhow::Result<impl Iterator<Item = io::Result<Line>>> {
    let bytes: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
    };
    let mut text =
        BufReader::new(LineFeeds { input: encoding.decode(bytes), follows_return: false });
    Ok(std::iter::from_fn(move || read_line(&mut text).transpose()))
}

/// Turns CR and CRLF into LF, without waiting to see what follows a CR.
struct LineFeeds<R> {
    input: R,
    follows_return: bool,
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
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}

/// `None` for a line that is blank, or only comments.
pub fn read_game(text: &str, rules: Option<Rules>) -> Result<Option<Game>, String> {
    let mut reader = Reader::new(text.as_bytes(), rules);
    let game = match reader.next() {
        None if is_only_comments(text) => return Ok(None),
        None => return Err(NO_POSITION.into()),
        Some(entry) => entry.map_err(|error| error.problem.to_string())?.game,
    };
    if game.moves().is_empty() && !names_start(text) {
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
