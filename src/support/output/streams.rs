//! Standard output and standard error, without the panics of `println!` and `eprintln!`.

use std::fmt::Display;
use std::io::{self, Write};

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
