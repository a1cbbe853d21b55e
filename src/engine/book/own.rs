//! The options `OwnBook` and `BookFile`: which book, and which of its moves.

use std::sync::Arc;

use super::{Book, BookMove};
use crate::engine::level::mixed_seed;
use crate::engine::search::{Line, Report, Score};
use crate::engine::sparring::RandomPlayer;
use crate::engine::Options;
use crate::game::{Position, Rules, Square};

#[derive(Clone, Default)]
pub struct OwnBook {
    pub is_on: bool,
    /// The user's own book, which takes the place of the built-in one.
    pub file: Option<Arc<Book>>,
}

impl OwnBook {
    /// The book is off at a lower `Level` and with another `Search`, which are meant to be weak.
    pub fn in_force(options: &Options) -> Self {
        Self {
            is_on: options.book.is_on && options.is_strongest(),
            file: options.book.file.clone(),
        }
    }

    /// The book to play from, if any.
    pub fn get(&self, rules: Rules) -> Option<&Book> {
        match &self.file {
            _ if !self.is_on => None,
            Some(book) => (book.rules() == rules).then_some(book),
            None => Book::built_in(rules),
        }
    }

    /// One of the book's best moves that is `allowed`. It depends on the seed and the position alone.
    pub fn choose(&self, position: &Position, allowed: &[Square], seed: u64) -> Option<Square> {
        let mut moves = self.get(position.rules())?.best_moves(position);
        moves.retain(|square| allowed.contains(square));
        RandomPlayer::new(mixed_seed(seed, position)).choose(&moves)
    }

    /// That move, as if a search of no nodes had found it.
    pub fn report(&self, position: &Position, allowed: &[Square], seed: u64) -> Option<Report> {
        let square = self.choose(position, allowed, seed)?;
        let BookMove { value, depth, nodes, line, .. } =
            self.get(position.rules())?.describe(position, square)?;
        let (value, depth) = (value.unwrap_or_default(), depth.unwrap_or_default());
        let line = Line { visits: nodes, ..Line::new(Score::Expected(value), line) };
        Some(Report { depth, seldepth: depth, lines: vec![line], ..Report::default() })
    }
}
