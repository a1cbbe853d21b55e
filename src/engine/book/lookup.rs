//! What a book says of a position.

use super::findings::Finding;
use super::graph::{Book, Edge};
use crate::game::{Canonical, Position, Square};

/// Moves within this much of the best are as good, for all that the searches can tell.
const AS_GOOD: f32 = 0.01;

/// A move of a position in the book.
#[derive(Clone, Debug, PartialEq)]
pub struct BookMove {
    pub square: Square,
    /// The other moves that mirror it, in a symmetric position.
    pub mirrors: Vec<Square>,
    /// The expected result for the mover, from -1 to 1. It is an estimate, and never a proof.
    pub value: f32,
    /// The plies of `line` that lead to searched positions, plus the mean depth of the last search.
    pub depth: u32,
    /// The move's share of this position's search, and all of the next position's.
    pub nodes: u64,
    /// The searched positions that can follow the move.
    pub positions: usize,
    /// The move, and the best play after it as far as the book goes.
    pub line: Vec<Square>,
}

impl Book {
    /// Each distinct legal move, the best first. Empty if the position is not in the book.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let distinct = Finding::moves(position);
        let ranked = self.ranked(position).into_iter().map(|(square, _)| square);
        let ranked = ranked.filter(|square| distinct.contains(square));
        ranked.filter_map(|square| self.describe(position, square)).collect()
    }

    /// The best move and those that are as good, with their mirror images.
    pub fn best_moves(&self, position: &Position) -> Vec<Square> {
        let ranked = self.ranked(position);
        let good = ranked.iter().take_while(|(_, it)| it.merit() >= ranked[0].1.merit() - AS_GOOD);
        good.map(|&(square, _)| square).collect()
    }

    pub fn describe(&self, position: &Position, square: Square) -> Option<BookMove> {
        let (_, edge) = self.ranked(position).into_iter().find(|&(it, _)| it == square)?;
        let canonical = Canonical::of(position);
        let mut mirrors = position.legal_moves().to_vec();
        mirrors.retain(|&it| it != square && canonical.square(it) == canonical.square(square));
        let Edge { next, value, nodes, depth } = edge;
        let (positions, line) = (self.count_from(next), self.line(*position, square));
        Some(BookMove { square, mirrors, value, depth, nodes, positions, line })
    }

    /// Every legal move, the best first.
    fn ranked(&self, position: &Position) -> Vec<(Square, Edge)> {
        let Some(entry) = self.find(position).map(|index| &self.entries[index]) else {
            return Vec::new();
        };
        let moves = entry.finding.translate(position, &position.legal_moves()).into_iter();
        let mut moves: Vec<_> = moves.map(|(square, at)| (square, entry.edges[at])).collect();
        moves.sort_by(|a, b| b.1.merit().total_cmp(&a.1.merit()));
        moves
    }

    fn line(&self, mut position: Position, first: Square) -> Vec<Square> {
        let next = |&square: &Square| {
            position.play(square);
            self.ranked(&position).first().map(|&(best, _)| best)
        };
        std::iter::successors(Some(first), next).collect()
    }

    /// The entries that can be reached from `start`, itself included.
    fn count_from(&self, start: Option<usize>) -> usize {
        let (mut is_new, mut count) = (vec![true; self.entries.len()], 0);
        let mut waiting = Vec::from_iter(start);
        while let Some(index) = waiting.pop() {
            if std::mem::take(&mut is_new[index]) {
                count += 1;
                waiting.extend(self.entries[index].edges.iter().filter_map(|edge| edge.next));
            }
        }
        count
    }
}
