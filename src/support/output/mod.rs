//! The one way to write a file, and to speak on standard error.
//!
//! A command tells [`Files`] what it reads, and claims each output before it starts to work. A
//! claim fails if the write would destroy something, or could not succeed.

mod appended;
mod place;
#[cfg(test)]
mod tests;
mod volume;
mod whole;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use same_file::Handle;

use place::Place;
use volume::Sharing;

pub use appended::Appended;
pub use whole::Output;

/// The files of one command, no two of which may be the same file under different names.
#[derive(Default)]
pub struct Files {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Files {
    pub fn reading(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let inputs = inputs.into_iter().map(|input| input.as_ref().to_owned()).collect();
        Self { inputs, outputs: Vec::new() }
    }

    /// Claims a file that is written in one piece, and that must be missing or empty.
    pub fn create(&mut self, path: &Path) -> Result<Output> {
        self.claim(path, |place| Output::claim(path, place, None))
    }

    /// As [`Self::create`], but a file of the given kind may be there, and will be replaced.
    pub fn replace(&mut self, path: &Path, kind: Kind) -> Result<Output> {
        self.claim(path, |place| Output::claim(path, place, Some(kind)))
    }

    /// Opens a file that grows at its end, and locks out other writers. It may be missing, empty
    /// or of the given kind.
    pub fn append(&mut self, path: &Path, kind: Kind) -> Result<Appended> {
        self.claim(path, |place| Appended::open(path, &place, kind, Sharing::Alone))
    }

    /// As [`Self::append`], for a file to which several commands may add at once.
    pub fn append_shared(&mut self, path: &Path, kind: Kind) -> Result<Appended> {
        self.claim(path, |place| Appended::open(path, &place, kind, Sharing::Shared))
    }

    fn claim<T>(&mut self, path: &Path, open: impl FnOnce(Place) -> Result<T>) -> Result<T> {
        let claim = || {
            let place = Place::of(path)?;
            for (others, verb) in [(&self.inputs, "reads"), (&self.outputs, "also writes")] {
                if let Some(other) = others.iter().find(|other| place.is_named_by(other)) {
                    bail!("it is the same file as {}, which this command {verb}", other.display());
                }
            }
            open(place)
        };
        let claimed = claim().with_context(|| cannot_write(path))?;
        self.outputs.push(path.to_owned());
        Ok(claimed)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// How much of a file is shown to [`Kind::begins`].
const HEAD_BYTES: u64 = 4096;

/// How a command knows a file of its own, which it may replace or add to.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Completes "it exists, and is not ...".
    pub name: &'static str,
    /// Whether a file of this kind can begin with these bytes, of which there are 1 to 4096.
    pub begins: fn(&[u8]) -> bool,
}

/// Passes a newly opened file if it is empty or of the given kind.
fn check_kind(file: &File, kind: Option<Kind>) -> Result<()> {
    let mut head = Vec::new();
    file.take(HEAD_BYTES).read_to_end(&mut head)?;
    if !head.is_empty() {
        let Some(Kind { name, begins }) = kind else { bail!("it exists: name another file") };
        ensure!(begins(&head), "it exists, and is not {name}: name another file");
    }
    Ok(())
}

/// As `eprintln!`, but a message that cannot be written is dropped.
macro_rules! note {
    ($($format:tt)+) => { $crate::support::output::write_note(format_args!($($format)+)) };
}
pub(crate) use note;

/// One write for the line, so that the lines of several processes do not mix.
pub fn write_note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// As `print!`, but flushes, and returns the error.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.to_string().as_bytes())?;
    stdout.flush()
}

/// Refuses an input to which standard output or standard error is redirected, as by `>>`: the
/// command would read what it writes, without end. `-` is standard input.
pub fn refuse_own_output(input: &Path) -> Result<()> {
    // Opening a pipe would wait for its other end.
    let (file, name) = if input.is_file() {
        (Handle::from_path(input), input.display().to_string())
    } else if input == Path::new("-") {
        (Handle::stdin(), "standard input".into())
    } else {
        return Ok(());
    };
    ensure!(!file.is_ok_and(|file| is_redirected_to(&file)), "{name} is also the output");
    Ok(())
}

/// Whether this is a plain file that standard output or standard error goes to.
fn is_redirected_to(file: &Handle) -> bool {
    file.as_file().metadata().is_ok_and(|it| it.is_file())
        && [Handle::stdout(), Handle::stderr()].iter().flatten().any(|stream| stream == file)
}
