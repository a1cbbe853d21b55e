//! A start, and moves from it.

use anyhow::{anyhow, Context};
use serde::{Deserialize, Serialize};

use super::wire::{squares, Named};
use crate::game::{Game, IllegalMove, Position, Rules, Square};
use crate::record::read_position;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Start {
    rules: Named<Rules>,
    /// `None` for the empty board.
    fen: Option<String>,
}

impl Start {
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        Self {
            rules: Named(rules),
            fen: (*position != Position::new(rules)).then(|| position.fen()),
        }
    }

    pub fn position(&self) -> anyhow::Result<Position> {
        let given = self.fen.as_ref().map(|fen| read_position(fen, self.rules.0));
        Ok(given.transpose().context("bad FEN")?.unwrap_or(Position::new(self.rules.0)))
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Path {
    #[serde(flatten)]
    start: Start,
    #[serde(with = "squares")]
    moves: Vec<Square>,
}

impl Path {
    pub fn new(game: &Game) -> Self {
        Self { start: Start::new(game.start()), moves: game.moves().to_vec() }
    }

    pub fn game(&self) -> anyhow::Result<Game> {
        let mut game = Game::new(self.start.position()?);
        for &square in &self.moves {
            game.try_play(square).map_err(|why| illegal(square, why))?;
        }
        Ok(game)
    }
}

pub fn illegal(square: Square, why: IllegalMove) -> anyhow::Error {
    anyhow!("illegal move {square}: {why}")
}

/// The game before its first move, and after each.
pub fn stages(game: &Game) -> impl Iterator<Item = Game> + '_ {
    std::iter::successors(Some(Game::new(*game.start())), |stage| {
        let mut next = stage.clone();
        next.try_play(*game.moves().get(stage.moves().len())?).ok()?;
        Some(next)
    })
}
