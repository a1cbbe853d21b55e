//! The opening book: deep searches of positions, linked by their moves, with the values backed up
//! along those links.
//!
//! [`Findings`] are what the searches found, and all that a file holds. A [`Book`] is made from
//! them, and answers questions. A `Repertoire` is one side's way through a book, and says what to
//! search next.

mod file;
mod findings;
mod own;
#[cfg(feature = "cli")]
mod repertoire;
#[cfg(all(test, feature = "cli"))]
mod tests;

use std::sync::LazyLock;

use crate::game::{Canonical, CanonicalKey, Position, Rules, Square};
pub use file::SIGNATURE;
use findings::VALUE_ONE;
pub use findings::{Finding, Findings};
pub use own::OwnBook;
#[cfg(feature = "cli")]
pub use repertoire::{Expansion, Repertoire};

/// How far a value is discounted after one visit, as when the search chooses its move.
const CAUTION: f32 = 2.0;
/// Moves within this much of the best are as good, for all that the searches can tell.
const AS_GOOD: f32 = 0.01;

pub struct Book {
    rules: Rules,
    /// Sorted by key, so every move leads to a later one.
    entries: Vec<BookEntry>,
}

/// A searched position.
struct BookEntry {
    key: CanonicalKey,
    finding: Finding,
    /// One for each of the finding's moves.
    edges: Vec<Edge>,
}

/// A move, with all that the book knows of it.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// The entry that it leads to, if that position has been searched.
    next: Option<usize>,
    /// The expected result for the mover, from -1 to 1.
    value: f32,
    /// The move's share of this position's search, and all of the next position's.
    nodes: u64,
    /// The plies of the best line within the book, and the mean depth of the search at its end.
    depth: u32,
}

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
    pub fn new(findings: Findings) -> Self {
        let entries = findings.by_key.into_iter();
        let entries = entries.map(|(key, finding)| BookEntry { key, finding, edges: Vec::new() });
        let mut book = Self { rules: findings.rules, entries: entries.collect() };
        for index in (0..book.entries.len()).rev() {
            book.entries[index].edges = book.back_up(&book.entries[index].finding);
        }
        book
    }

    /// The book inside the binary, which only the standard rules have. It is unpacked when first
    /// asked for.
    pub fn built_in(rules: Rules) -> Option<&'static Self> {
        static STANDARD: LazyLock<Book> = LazyLock::new(|| {
            let findings = Findings::from_bytes(include_bytes!("../../../books/standard.book"));
            Book::new(findings.expect("the tests read the built-in book"))
        });
        (rules == Rules::Standard).then(|| &*STANDARD)
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many positions were searched.
    pub fn positions(&self) -> usize {
        self.entries.len()
    }

    /// The nodes of all those searches.
    pub fn nodes(&self) -> u64 {
        self.entries.iter().map(|entry| u64::from(entry.finding.nodes)).sum()
    }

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
        let mut line = vec![first];
        position.play(first);
        while let Some(&(best, _)) = self.ranked(&position).first() {
            line.push(best);
            position.play(best);
        }
        line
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

    fn find(&self, position: &Position) -> Option<usize> {
        if position.rules() != self.rules {
            return None;
        }
        let key = Canonical::of(position).key;
        self.entries.binary_search_by_key(&key, |entry| entry.key).ok()
    }

    /// The edges of a position, given those of all later ones.
    fn back_up(&self, finding: &Finding) -> Vec<Edge> {
        let edges = finding.stats.iter().map(|stats| {
            let next = self.find(&finding.position.after(stats.square));
            let value = f32::from(stats.value) / f32::from(VALUE_ONE);
            let own = Edge { next, value, nodes: stats.visits(), depth: finding.depth.into() };
            next.map_or(own, |next| own.joined_with(&self.entries[next]))
        });
        edges.collect()
    }
}

impl BookEntry {
    /// The position after the move at this place.
    fn after(&self, place: usize) -> Position {
        self.finding.position.after(self.finding.stats[place].square)
    }

    fn best(&self) -> &Edge {
        let best = self.edges.iter().min_by(|a, b| b.merit().total_cmp(&a.merit()));
        best.expect("a searched position has a move")
    }
}

impl Edge {
    /// Minimax would take the best reply's value alone. But the two searches err by about as much,
    /// and their mean by nodes foretells later searches better than either.
    fn joined_with(self, next: &BookEntry) -> Self {
        let (reply, nodes) = (next.best(), self.nodes + u64::from(next.finding.nodes));
        let value = -reply.value + (self.value + reply.value) * (self.nodes as f32 / nodes as f32);
        Self { next: self.next, value, nodes, depth: reply.depth + 1 }
    }

    /// What the move can be trusted to be worth, which is less than its value after few nodes.
    fn merit(&self) -> f32 {
        self.value - CAUTION / (self.nodes as f32).sqrt()
    }
}
