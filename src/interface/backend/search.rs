//! A request for a search, and what is sent back, whichever engine carries it out.

use std::time::Duration;

use anyhow::{ensure, Context};
use serde::Deserialize;
use serde_json::json;

use super::path::Path;
use super::{Analysis, Evaluation, Line};
use crate::engine::Level;
use crate::game::{Game, Position, Square};

/// The most time for a move or a hint, unless the user chooses another.
pub const MOVE_TIME: Duration = Duration::from_secs(1);
/// The same for each position of a review.
pub const REVIEW_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Move(Level),
    /// A line for every move, with no end of its own.
    Analysis,
    /// The score and the best line.
    Review,
}

pub struct Search {
    /// What the engine is given.
    pub game: Game,
    pub task: Task,
    /// The moves that lead to it from the position that was asked about.
    forced: Vec<Square>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    game: Path,
    level: Option<u64>,
    #[serde(default)]
    review: bool,
}

impl Search {
    pub fn parse(request: &[u8]) -> anyhow::Result<Self> {
        let Request { game, level, review } = serde_json::from_slice(request)?;
        let game = game.game()?;
        if review {
            return Ok(Self::for_review(game));
        }
        ensure!(!game.position().is_over(), "the game is over");
        let level = level.map(|number| Level::new(number).context("no such level")).transpose()?;
        Ok(Self { game, task: level.map_or(Task::Analysis, Task::Move), forced: Vec::new() })
    }

    /// An engine plays a lone move without thought, so it is asked about the next real choice.
    pub fn for_review(mut game: Game) -> Self {
        let mut forced = Vec::new();
        while let [square] = game.position().legal_moves()[..] {
            game.try_play(square).expect("the move is legal");
            forced.push(square);
        }
        Self { game, task: Task::Review, forced }
    }

    /// The answer to the request. `engine` gives the best line, unless the game is over.
    pub fn answer<E>(&self, engine: impl FnOnce(&Game) -> Result<Line, E>) -> Result<Line, E> {
        let Line { score, moves } = match self.game.position().outcome() {
            Some(end) => Line { score: Some(Evaluation::of_outcome(end)), moves: Vec::new() },
            None => engine(&self.game)?,
        };
        let score = score.map(|score| score.earlier(self.forced.len() as u32));
        Ok(Line { score, moves: [&self.forced[..], &moves].concat() })
    }
}

/// A search sends any number of the first kind, and then one of the others.
pub enum Message<'a> {
    Progress(&'a Analysis, &'a Position),
    Done(&'a Line),
    Failed(&'a anyhow::Error),
}

impl Message<'_> {
    pub fn to_json(&self) -> String {
        let message = match self {
            Self::Progress(analysis, position) => {
                let mut message = json!({ "analysis": analysis });
                message["analysis"]["mirrors"] = json!(analysis.mirrors(position));
                message["analysis"]["score"] = json!(analysis.score(position));
                message
            }
            Self::Done(line) => {
                json!({ "line": line, "move": line.moves.first().map(Square::to_string) })
            }
            Self::Failed(error) => json!({ "error": error.to_string() }),
        };
        message.to_string()
    }
}
