//! Positions from games in which exactly one move wins, or exactly one holds the draw.

mod finder;
mod selection;

pub use finder::{Finder, PositionBudget};
pub use selection::select;

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use crate::game::{Game, Position, Square};
use crate::solver::Verdict;

/// New keys leave the version alone, since readers ignore those that they do not know.
const VERSION: u32 = 1;
/// The most nodes of each difficulty but the highest.
const STEPS: [u64; 4] = [4, 64, 512, 4096];

pub struct Puzzle {
    /// It ends in the position to solve. It has no moves if those are not known.
    pub game: Game,
    /// A win or a draw.
    pub result: Verdict,
    /// Moves that alone keep the result, with the replies between them.
    pub line: Vec<Square>,
    /// Best play from there to the end of the game.
    pub ending: Vec<Square>,
    /// What a search needs to settle on the first move.
    pub nodes: u64,
}

/// A line of the file. docs/solver.md explains the keys.
#[derive(Deserialize, Serialize)]
struct StoredPuzzle {
    version: u32,
    rules: String,
    fen: String,
    result: String,
    line: Vec<String>,
    ending: Vec<String>,
    difficulty: usize,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    /// A file of Ninefold 0.1.0 has none.
    moves: Option<Vec<String>>,
}

impl Puzzle {
    /// Those that the board offers, the easiest first.
    #[cfg(test)]
    fn shipped() -> Vec<Self> {
        let lines = include_str!("../../../puzzles/standard.jsonl").lines();
        lines.map(|line| Self::from_json(line).expect("the shipped puzzles are sound")).collect()
    }

    /// Reads a line of a file, and checks that its moves are legal.
    pub fn from_json(text: &str) -> Result<Self> {
        let stored: StoredPuzzle = serde_json::from_str(text).context("it is no whole puzzle")?;
        let version = stored.version;
        ensure!(version == VERSION, "it has version {version}; this program reads {VERSION}");
        let rules = stored.rules.parse()?;
        let position = Position::from_fen(rules, &stored.fen)?;
        let mut game = Game::new(match (&stored.start, &stored.moves) {
            (_, None) => position,
            (Some(start), _) => Position::from_fen(rules, start)?,
            (None, _) => Position::new(rules),
        });
        play(&mut game, &stored.moves.unwrap_or_default()).context("its moves are illegal")?;
        ensure!(*game.position() == position, "its moves do not lead to its position");
        let mut rest = Game::new(position);
        let line = play(&mut rest, &stored.line).context("its line is illegal")?;
        let ending = play(&mut rest, &stored.ending).context("its ending is illegal")?;
        ensure!(!line.is_empty(), "its line is empty");
        let result = Verdict::named(&stored.result).filter(|&it| it != Verdict::Loss);
        let result = result.context("its result must be win or draw")?;
        Ok(Self { game, result, line, ending, nodes: stored.nodes })
    }

    /// One line, without its line break.
    pub fn to_json(&self) -> String {
        let stored = StoredPuzzle {
            version: VERSION,
            rules: self.game.start().rules().to_string(),
            fen: self.game.position().fen(),
            result: self.result.to_string(),
            line: Square::names(&self.line),
            ending: Square::names(&self.ending),
            difficulty: self.difficulty(),
            nodes: self.nodes,
            start: self.game.start_fen(),
            moves: Some(Square::names(self.game.moves())),
        };
        serde_json::to_string(&stored).expect("strings and numbers are JSON")
    }

    /// From 1 to 5.
    pub fn difficulty(&self) -> usize {
        1 + STEPS.partition_point(|&most| most < self.nodes)
    }
}

/// Plays the moves that `names` spell, and returns them.
fn play(game: &mut Game, names: &[String]) -> Result<Vec<Square>> {
    let moves = Square::parse_all(names)?;
    moves.iter().try_for_each(|&square| game.try_play(square))?;
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_without_moves_opens_and_its_puzzles_are_still_shipped() {
        let shipped = Puzzle::shipped();
        for line in include_str!("../../../tests/puzzles/version-1.jsonl").lines() {
            let old = Puzzle::from_json(line).unwrap();
            let new = shipped.iter().find(|it| it.game.position() == old.game.position()).unwrap();
            assert_eq!((old.result, &old.line, &old.ending), (new.result, &new.line, &new.ending));
            assert_eq!((old.game.moves().len(), new.game.start().ply()), (0, 0));
            assert_eq!(Puzzle::from_json(&old.to_json()).unwrap().game, old.game);
        }
    }

    #[test]
    fn a_damaged_puzzle_is_refused_with_its_cause() {
        let line = Puzzle::shipped()[0].to_json();
        for (good, bad, cause) in [
            ("\"version\":1", "\"version\":2", "version 2"),
            ("\"moves\":[", "\"moves\":[\"a1\",\"a1\",", "moves are illegal"),
            ("\"moves\":", "\"moves\":[],\"other\":", "do not lead"),
            ("\"line\":", "\"line\":[],\"other\":", "line is empty"),
            ("}", "", "no whole puzzle"),
        ] {
            let error = Puzzle::from_json(&line.replace(good, bad)).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
