//! What the numbers of a list stand for.

use crate::game::{Game, Position, Rules, Square};
use crate::record::{play, Problem};
use crate::support::quoted::Quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    /// Nine times the board, plus the cell.
    Indices,
    /// The cell, after the board if the choice is free.
    Openspiel,
}

impl Numbering {
    pub fn usual_rules(self) -> Rules {
        match self {
            Self::Indices => Rules::default(),
            Self::Openspiel => Rules::Classic,
        }
    }

    pub fn read(self, mut game: Game, words: &[String]) -> Result<Game, Problem> {
        let limit = if self == Self::Indices { Square::COUNT } else { 9 };
        let mut numbers = words.iter().map(|word| {
            word.parse().ok().filter(|&number| number < limit).ok_or_else(|| {
                Problem::Malformed(format!(
                    "{} is not a number from 0 to {}",
                    Quoted(word),
                    limit - 1
                ))
            })
        });
        while let Some(number) = numbers.next().transpose()? {
            let square = match (self, bound_board(game.position())) {
                (Self::Indices, _) => Square::from_index(number),
                (Self::Openspiel, Some(board)) => Square::new(board, number),
                (Self::Openspiel, None) => {
                    let why = || format!("the last action chooses board {number}, but no cell");
                    Square::new(number, numbers.next().ok_or_else(|| Problem::Malformed(why()))??)
                }
            };
            play(&mut game, square)?;
        }
        Ok(game)
    }

    pub fn write(self, game: &Game) -> Vec<usize> {
        let (mut position, mut numbers) = (*game.start(), Vec::new());
        for &square in game.moves() {
            match (self, bound_board(&position)) {
                (Self::Indices, _) => numbers.push(square.index()),
                (Self::Openspiel, Some(_)) => numbers.push(square.cell()),
                (Self::Openspiel, None) => numbers.extend([square.board(), square.cell()]),
            }
            position.play(square);
        }
        numbers
    }
}

/// A choice among a single open board is still a choice.
fn bound_board(position: &Position) -> Option<usize> {
    position.sent_to().filter(|&board| !position.closed_boards().contains(board))
}
