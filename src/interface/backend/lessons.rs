//! What the page has to learn from: the opening book, and the puzzles.

use serde_json::{json, Value};

use super::wire::Named;
use super::Evaluation;
use crate::engine::book::{Book, BookMove};
use crate::game::{Position, Square};

const PUZZLES: &str = include_str!("../../../puzzles/standard.jsonl");

/// As a JSON array, the easiest first.
pub fn puzzles() -> String {
    format!("[{}]", PUZZLES.lines().collect::<Vec<_>>().join(","))
}

/// The book's moves, the best first. Of those that mirror each other, one stands for all.
pub fn explore(position: &Position) -> Vec<Value> {
    let named = |squares: Vec<Square>| squares.into_iter().map(Named).collect::<Vec<_>>();
    let describe = |BookMove { square, mirrors, value, depth, line, .. }| {
        json!({
            "move": Named(square),
            "mirrors": named(mirrors),
            "score": value.map(|value| Evaluation::expected(value, position.side_to_move())),
            "depth": depth,
            "line": named(line),
        })
    };
    let moves = Book::built_in(position.rules()).map(|book| book.moves(position));
    moves.unwrap_or_default().into_iter().map(describe).collect()
}
