//! Text for a terminal.

use std::fmt;

/// Rows of equal length, with the first column flush left and the others flush right.
pub(super) fn write_columns(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).filter_map(width).collect();
    for row in rows {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            // A name may be wider than `format!` can pad.
            let padding = " ".repeat(width - cell.chars().count());
            if column == 0 {
                write!(f, "{cell}{padding}")?;
            } else {
                write!(f, "  {padding}{cell}")?;
            }
        }
        writeln!(f)?;
    }
    Ok(())
}
