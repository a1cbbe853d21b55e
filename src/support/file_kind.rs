//! Knows each of our files by its first line, so that a reader can name one that is not for it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{bail, Result};

/// How much of a first line is looked at.
const HEAD_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Games,
    SelfPlay,
    /// JSON lines or CSV in which each row has a `fen`.
    Rows,
    SolverResults,
    Puzzles,
    /// What `ninefold suite` saves.
    Suite,
    Proof,
    Store,
    Other,
}

/// How a first line starts, what else it holds, and the kind and the name of such a file.
const SIGNS: [(&str, &str, FileKind, &str); 19] = [
    ("9FOLDBOK", "", FileKind::Other, "a Ninefold book"),
    ("9FOLDCKP", "", FileKind::Other, "a Ninefold checkpoint"),
    ("9FOLDCST", "", FileKind::Other, "a Ninefold cost network"),
    ("9FOLDNET", "", FileKind::Other, "a Ninefold network"),
    ("9FOLDPLY", "", FileKind::SelfPlay, "a Ninefold self-play file"),
    ("9FOLDSTO", "", FileKind::Store, "a Ninefold store"),
    ("9FOLDTBL", "", FileKind::Other, "a Ninefold solver's table"),
    ("[Event \"Ninefold", "", FileKind::Games, "a file of games in PGN"),
    ("[Event \"?\"]", "", FileKind::Games, "a file of games in PGN"),
    ("{\"version\":1,\"line\":", "", FileKind::Rows, "the output of `ninefold analyse`"),
    ("{\"", "\"good\":", FileKind::Suite, "a suite of positions"),
    ("{\"version\":", "\"lower\":", FileKind::SolverResults, "a file of solver results"),
    ("{\"", "\"ending\":", FileKind::Puzzles, "a file of puzzles"),
    ("{\"version\":", "\"ply\":", FileKind::Rows, "a table of positions"),
    ("version,game,ply,", "", FileKind::Rows, "a table of positions"),
    ("ninefold proof ", "", FileKind::Proof, "a Ninefold proof"),
    ("Ninefold tuning ", "", FileKind::Other, "the state of a tuning run"),
    ("\"rank\",", "", FileKind::Other, "a table of ratings"),
    ("<!doctype html>", "", FileKind::Other, "a web page"),
];

/// The start of a text's first line. It waits for no more than that line.
pub fn read_head(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    input.take(HEAD_BYTES).read_until(b'\n', &mut head)?;
    Ok(head)
}

/// Refuses a file of ours unless its kind is `accepted`. `wanted` completes "it is a book, not ...".
pub fn check(head: &[u8], wanted: &str, accepted: &[FileKind]) -> Result<()> {
    match identify(head) {
        Some((kind, name)) if !accepted.contains(&kind) => bail!("it is {name}, not {wanted}"),
        _ => Ok(()),
    }
}

/// The kind of a plain file, if it is one of ours. A pipe is left unread.
pub fn of_path(path: &Path) -> Option<FileKind> {
    if !path.is_file() {
        return None;
    }
    let head = read_head(&mut BufReader::new(File::open(path).ok()?)).ok()?;
    identify(&head).map(|(kind, _)| kind)
}

fn identify(head: &[u8]) -> Option<(FileKind, &'static str)> {
    let head = String::from_utf8_lossy(&head[..head.len().min(HEAD_BYTES as usize)]);
    let head = head.trim_start_matches('\u{feff}');
    let sign =
        SIGNS.iter().find(|(start, part, ..)| head.starts_with(start) && head.contains(part));
    sign.map(|&(.., kind, name)| (kind, name))
}
