//! The table in a file: a line that says what it fits, its bytes, and their CRC-32.

use std::io::{self, BufRead, Write};

use anyhow::{ensure, Result};

use crate::engine::endgame::{Goal, ProofTable, Rulebook};
use crate::game::{Position, Rules};
use crate::support::file_kind::read_head;

pub fn write(table: &ProofTable, rules: Rules, file: &mut dyn Write) -> io::Result<()> {
    file.write_all(first_line(table, rules).as_bytes())?;
    let mut checksum = crc32fast::Hasher::new();
    table.write_bytes(|bytes| {
        checksum.update(bytes);
        file.write_all(bytes)
    })?;
    file.write_all(&checksum.finalize().to_le_bytes())
}

/// After an error, the table must be cleared.
pub fn read(table: &mut ProofTable, rules: Rules, file: &mut impl BufRead) -> Result<()> {
    let fits = read_head(file)? == first_line(table, rules).as_bytes();
    ensure!(fits, "it is of another release");
    let (mut checksum, mut expected) = (crc32fast::Hasher::new(), [0; 4]);
    let read = table.read_bytes(|bytes| file.read_exact(bytes).map(|()| checksum.update(bytes)));
    let is_whole = read.and_then(|()| file.read_exact(&mut expected)).is_ok();
    ensure!(
        is_whole && checksum.finalize().to_le_bytes() == expected,
        "it is damaged or cut short"
    );
    Ok(())
}

/// An entry means something only with the same size, rules, classes and addresses. A change to the
/// last two shows in the check of the empty board.
fn first_line(table: &ProofTable, rules: Rules) -> String {
    let start = Rulebook::of(rules).question(&Position::new(rules), Goal::Win);
    let (release, bytes, check) =
        (env!("CARGO_PKG_VERSION"), table.bytes(), table.address(&start).check);
    format!("{release} {rules} {bytes} {check:016x}\n")
}
