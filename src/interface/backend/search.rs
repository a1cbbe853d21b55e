//! A request for a search, and what is sent back, whichever engine carries it out.

use std::time::Duration;

use anyhow::{ensure, Context};
use serde::Deserialize;
use serde_json::json;

use super::tree::MovePath;
use super::wire::Named;
use super::{Analysis, Assessment, ScoredLine};
use crate::engine::Level;
use crate::game::{Game, Position, Square};

/// The most time for a move or a hint, unless the user chooses another.
pub const MOVE_TIME: Duration = Duration::from_secs(1);
/// The time for each position of a review, unless the user chooses another.
pub const REVIEW_TIME: Duration = Duration::from_millis(200);

/// How many times longer a review looks for a better move than one which it is about to blame.
const SECOND_LOOK: u32 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// The seed chooses the level's lapses.
    Move(Level, u64),
    /// A line for every move, with no end of its own.
    Analysis,
    /// The score and the best line.
    Review,
}

impl Task {
    /// The engine's options that depend on the task. `None` stands for the engine's default.
    pub fn options(self) -> [(&'static str, Option<String>); 6] {
        let when = |condition: bool, value: &str| condition.then(|| value.into());
        let (level, seed) = match self {
            // Full strength has no lapses, and a new seed would cost it its tree.
            Self::Move(level, seed) if level != Level::FULL => (Some(level), Some(seed)),
            _ => (None, None),
        };
        let lines = if self == Self::Analysis { Square::COUNT } else { 1 };
        [
            ("Level", level.map(|it| it.to_string())),
            ("Seed", seed.map(|it| (it & i64::MAX as u64).to_string())),
            ("MultiPV", Some(lines.to_string())),
            ("SkipMirrors", when(self == Self::Analysis, "true")),
            ("UCI_ShowWDL", when(!matches!(self, Self::Move(..)), "true")),
            ("Solver", when(!matches!(self, Self::Move(..)), "on")),
        ]
    }
}

pub struct SearchRequest {
    /// What the engine is given.
    pub game: Game,
    pub task: Task,
    /// With neither limit, a search goes on until it is called off.
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// The moves to choose among, or none for all.
    pub choices: Vec<Square>,
    /// How many times the usual limit it is given.
    pub weight: u32,
    /// The moves that lead to `game` from the position that was asked about.
    forced: Vec<Square>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RequestBody {
    game: MovePath,
    level: Option<u64>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    review: bool,
    without: Option<Named<Square>>,
}

impl SearchRequest {
    pub fn new(game: Game, task: Task) -> Self {
        let (nodes, time) = match task {
            Task::Move(level, _) => (level.nodes(), Some(MOVE_TIME)),
            Task::Analysis => (None, None),
            Task::Review => (None, Some(REVIEW_TIME)),
        };
        Self { game, task, nodes, time, choices: Vec::new(), weight: 1, forced: Vec::new() }
    }

    /// Asks for the best move, or the best `without` one of them.
    pub fn for_review(game: Game, without: Option<Square>) -> Self {
        let mut request = Self::new(game, Task::Review);
        if without.is_some() {
            (request.weight, request.time) = (SECOND_LOOK, Some(REVIEW_TIME * SECOND_LOOK));
        }
        let mut choices = request.game.position().legal_moves().to_vec();
        choices.retain(|&square| Some(square) != without);
        if without.is_some() && choices.len() > 1 {
            return Self { choices, ..request };
        }
        // An engine plays a lone move without thought, so it is asked about the next real choice.
        while let [square] = choices[..] {
            request.game.try_play(square).expect("the move is legal");
            request.forced.push(square);
            choices = request.game.position().legal_moves().to_vec();
        }
        request
    }

    pub fn parse(json: &[u8]) -> anyhow::Result<Self> {
        let RequestBody { game, level, seed, review, without } = serde_json::from_slice(json)?;
        let game = game.game()?;
        if review {
            return Ok(Self::for_review(game, without.map(|Named(square)| square)));
        }
        ensure!(!game.position().is_over(), "the game is over");
        let task = match level {
            Some(number) => Task::Move(Level::new(number).context("no such level")?, seed),
            None => Task::Analysis,
        };
        Ok(Self::new(game, task))
    }

    /// The answer to the request. `engine` gives the best line, unless the game is over.
    pub fn answer<E>(
        &self,
        engine: impl FnOnce() -> Result<ScoredLine, E>,
    ) -> Result<ScoredLine, E> {
        let ScoredLine { score, moves } = match self.game.position().outcome() {
            Some(end) => ScoredLine { score: Some(Assessment::of_outcome(end)), moves: Vec::new() },
            None => engine()?,
        };
        let score = score.map(|score| score.earlier(self.forced.len() as u32));
        Ok(ScoredLine { score, moves: [&self.forced[..], &moves].concat() })
    }
}

/// A search sends any number of the first kind, and then one of the others.
pub enum SearchMessage<'a> {
    Progress(&'a Analysis, &'a Position),
    Done(&'a ScoredLine),
    Failed(&'a anyhow::Error),
}

impl SearchMessage<'_> {
    pub fn to_json(&self) -> String {
        let message = match self {
            Self::Progress(analysis, position) => {
                let mut message = json!({ "analysis": analysis });
                message["analysis"]["mirrors"] = json!(analysis.mirrors(position));
                message["analysis"]["score"] = json!(analysis.score());
                message
            }
            Self::Done(line) => json!({ "line": line }),
            Self::Failed(error) => json!({ "error": error.to_string() }),
        };
        message.to_string()
    }
}
