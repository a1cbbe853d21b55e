//! `ninefold puzzles`, and the puzzles that are shipped.

#[path = "../solve/endings.rs"]
mod endings;
mod finding;
mod shipped;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "some of it serves only matches")]
mod support;

use ninefold::{Position, Square, Verdict};
use serde::Deserialize;

use endings::{result_of_line, Referee};

#[derive(Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
struct Puzzle {
    version: u32,
    rules: String,
    fen: String,
    result: String,
    line: Vec<String>,
    ending: Vec<String>,
    difficulty: u8,
    nodes: u64,
    start: Option<String>,
    moves: Vec<String>,
}

fn read(text: &str) -> Vec<Puzzle> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Puzzle {
    fn position(&self) -> Position {
        Position::from_fen(self.rules.parse().unwrap(), &self.fen).unwrap()
    }

    /// Checks the form, and each of the solver's moves for which `results` knows those of all moves.
    /// Returns how many these were.
    fn check(&self, mut results: impl FnMut(Position) -> Option<Vec<(Square, Verdict)>>) -> usize {
        let play: Vec<_> =
            self.line.iter().chain(&self.ending).map(|it| it.parse().unwrap()).collect();
        let (mut position, mut checked) = (self.position(), 0);
        let rules = position.rules();
        let start = self.start.as_ref().map(|fen| Position::from_fen(rules, fen).unwrap());
        let moves = self.moves.iter().map(|name| name.parse().unwrap());
        assert_eq!(moves.fold(start.unwrap_or(Position::new(rules)), Position::with), position);
        let result = result_of_line(position, &play);
        assert!(result > Verdict::Loss && result.name() == self.result, "{self:?}");
        assert!(self.version == 1 && self.line.len() % 2 == 1, "{self:?}");
        assert!((1..=5).contains(&self.difficulty), "{self:?}");
        for (ply, &square) in play[..self.line.len()].iter().enumerate() {
            let is_at_an_end = ply == 0 || ply + 1 == self.line.len();
            assert!(!is_at_an_end || position.legal_moves().len() > 1, "{self:?}");
            if let Some(mut moves) = (ply % 2 == 0).then(|| results(position)).flatten() {
                moves.retain(|&(_, of_move)| of_move >= result);
                assert_eq!(moves, [(square, result)], "{self:?}");
                checked += 1;
            }
            position = position.with(square);
        }
        checked
    }
}
