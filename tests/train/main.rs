//! `ninefold train` and the option `EvalFile`, through the real binary.

mod files;
mod guards;
mod leaves;
mod matches;
mod released;
mod runs;

use std::path::Path;
use std::process::{Command, Output};

/// A good network that never changes.
const TRAINED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/standard.net");
/// Flags for generations that take no time.
const SMALL: &str = "--games 20 --nodes 16 --passes 1 --batch 512 --threads 1";
/// Files that the first release made.
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");

fn command(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    let word = |word| if word == "TRAINED" { TRAINED } else { word };
    command.current_dir(folder).args(words.split_whitespace().map(word));
    command
}

fn read(folder: &Path, name: &str) -> Vec<u8> {
    std::fs::read(folder.join(name)).unwrap()
}

fn run(folder: &Path, words: &str) -> (bool, String) {
    let Output { status, stdout, stderr } = command(folder, words).output().unwrap();
    (status.success(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

#[track_caller]
fn succeed(folder: &Path, words: &str) -> String {
    let (succeeded, said) = run(folder, words);
    assert!(succeeded, "{words}: {said}");
    said
}

#[track_caller]
fn refuse(folder: &Path, words: &str, cause: &str) {
    let (succeeded, said) = run(folder, words);
    assert!(!succeeded && said.contains(cause) && !said.contains("panicked"), "{words}: {said}");
}
