//! The board as text.

use std::fmt::Write;

use crate::game::{Player, Position, Square};

/// Draws the board with its legal moves, and beside it the owners of the small boards. `paint`
/// writes each mark, which is on a square or else an owner.
pub fn diagram(position: &Position, paint: impl Fn(char, Option<Square>) -> String) -> String {
    const RULE: &str = "  +-------+-------+-------+\n";
    let letter = |player: Player| player.letter().to_ascii_uppercase();
    let mut text = String::new();
    for row in 0..9 {
        let _ = write!(text, "{}{} |", if row % 3 == 0 { RULE } else { "" }, 9 - row);
        for square in Square::in_row(row) {
            let empty = if position.is_legal(square) { '*' } else { '.' };
            let mark = paint(position.stone_at(square).map_or(empty, letter), Some(square));
            let _ = write!(text, " {mark}{}", if square.column() % 3 == 2 { " |" } else { "" });
        }
        if row / 3 == 1 {
            text.push_str("  ");
            for board in (0..3).map(|column| row % 3 * 3 + column) {
                let unowned = if position.closed_boards().contains(board) { '=' } else { '.' };
                let _ =
                    write!(text, " {}", paint(position.owner(board).map_or(unowned, letter), None));
            }
        }
        text.push('\n');
    }
    text + RULE + "    a b c   d e f   g h i"
}
