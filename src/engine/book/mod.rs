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

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::game::{Bounds, Canonical, CanonicalKey, Position, Rules, Square, Verdict};
pub use file::SIGNATURE;
pub use findings::{Finding, Findings, NetworkId};
use findings::{MoveStats, VALUE_ONE};
pub use own::OwnBook;
#[cfg(feature = "cli")]
pub use repertoire::{GrowthPlan, Repertoire, RepertoireMove};

/// How far a value is discounted after one visit, as when the search chooses its move.
const CAUTION: f32 = 2.0;
/// Moves within this much of the best are as good, for all that the searches can tell.
const AS_GOOD: f32 = 0.01;
/// A move counts as searched with this many nodes, or with a hundredth of its position's.
const ENOUGH_NODES: u32 = 1000;
/// A prepared move may be this much worse than the best, if rivals have erred after it.
const MOST_RISK: f32 = 0.15;
/// Beside the games in which rivals made a known move, their best move counts as this many.
const GAMES_OF_THE_BEST_REPLY: f32 = 0.1;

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
#[derive(Clone, Copy)]
struct Edge {
    /// The entry that it leads to, if that position has been searched.
    next: Option<usize>,
    /// The expected result for the mover, from -1 to 1.
    value: f32,
    /// The move's share of this position's search, and all of the next position's.
    nodes: u64,
    /// The plies of the best line within the book, and the mean depth of the search at its end.
    depth: u32,
    /// What is proven of the mover's result.
    bounds: Bounds,
    /// The expected result for the mover against the rivals' known replies, if there are any.
    against_rivals: Option<f32>,
}

/// A move of a position in the book.
#[derive(Clone, Debug, PartialEq)]
pub struct BookMove {
    pub square: Square,
    /// The other moves that mirror it, in a symmetric position.
    pub mirrors: Vec<Square>,
    /// The expected result for the mover, from -1 to 1. A move that was not searched has none.
    pub value: Option<f32>,
    /// What is proven of the mover's result.
    pub bounds: Bounds,
    /// Whether it is the move that the book has prepared against known rivals.
    pub is_prepared: bool,
    /// The plies of `line` that lead to searched positions, plus the mean depth of the last search.
    pub depth: Option<u32>,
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
        static STANDARD: LazyLock<Book> = LazyLock::new(|| Book::new(Findings::built_in()));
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

    /// The move that is worth most against any opponent.
    pub fn best_move(&self, position: &Position) -> Option<Square> {
        self.ranked(position).first().map(|&(square, _)| square)
    }

    /// The move to play against known rivals, if this position is on a line that they have played.
    pub fn prepared_move(&self, position: &Position) -> Option<Square> {
        let entry = &self.entries[self.find(position)?];
        entry.square_in(position, entry.prepared()?)
    }

    /// The prepared move, or else the best move and those that are as good, with their mirror images.
    pub fn best_moves(&self, position: &Position) -> Vec<Square> {
        if let Some(square) = self.prepared_move(position) {
            return vec![square];
        }
        let ranked = self.ranked(position);
        let good = ranked.iter().take_while(|(_, it)| it.merit() >= ranked[0].1.merit() - AS_GOOD);
        good.map(|&(square, _)| square).collect()
    }

    pub fn describe(&self, position: &Position, square: Square) -> Option<BookMove> {
        let (_, edge) = self.ranked(position).into_iter().find(|&(it, _)| it == square)?;
        let canonical = Canonical::of(position);
        let mut mirrors = position.legal_moves().to_vec();
        mirrors.retain(|&it| it != square && canonical.square(it) == canonical.square(square));
        let Edge { next, value, nodes, depth, bounds, .. } = edge;
        let enough =
            (self.entries[self.find(position)?].finding.nodes / 100).clamp(2, ENOUGH_NODES);
        let is_searched = nodes >= enough.into() || bounds.result().is_some();
        let (positions, line) = (self.count_from(next), self.line(*position, square));
        Some(BookMove {
            square,
            mirrors,
            value: is_searched.then_some(value),
            bounds,
            is_prepared: self.prepared_move(position) == Some(square),
            depth: is_searched.then_some(depth),
            nodes,
            positions,
            line,
        })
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
        while let Some(best) = self.best_move(&position) {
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

    /// How many positions each network has searched.
    pub fn networks(&self) -> BTreeMap<NetworkId, usize> {
        findings::count_networks(self.entries.iter().map(|entry| &entry.finding))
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
        let edge = |stats: &MoveStats| {
            let mut edge = Edge {
                next: self.find(&finding.position.after(stats.square)),
                value: f32::from(stats.value) / f32::from(VALUE_ONE),
                nodes: stats.visits(),
                depth: finding.depth.into(),
                bounds: stats.bounds,
                against_rivals: None,
            };
            if let Some(next) = edge.next.map(|index| &self.entries[index]) {
                // A proof holds whichever network led to it, but a value does not.
                edge.bounds = edge.bounds.and(!next.bounds()).unwrap_or(edge.bounds);
                if next.finding.network == finding.network {
                    edge.join(next);
                    edge.against_rivals = self.against_rivals(next);
                }
            }
            edge.value = edge.value.clamp(value_of(edge.bounds.lower), value_of(edge.bounds.upper));
            edge
        };
        finding.stats.iter().map(edge).collect()
    }

    /// What a position is worth to the side that has just moved, if rivals reply as they have before.
    fn against_rivals(&self, entry: &BookEntry) -> Option<f32> {
        if !entry.has_rival_moves() {
            return None;
        }
        let mut games = GAMES_OF_THE_BEST_REPLY;
        let mut total = -entry.best().value * games;
        for (stats, edge) in entry.finding.stats.iter().zip(&entry.edges) {
            let next = edge.next.map(|index| &self.entries[index]);
            let prepared = next.and_then(|next| Some(next.edges[next.prepared()?].prospect()));
            total += f32::from(stats.rival_games) * prepared.unwrap_or(-edge.value);
            games += f32::from(stats.rival_games);
        }
        Some(total / games)
    }
}

impl BookEntry {
    /// The position after the move at this place.
    fn after(&self, place: usize) -> Position {
        self.finding.position.after(self.finding.stats[place].square)
    }

    /// The move at this place, as it is played in `image`, a position with the same key.
    fn square_in(&self, image: &Position, place: usize) -> Option<Square> {
        let moves = self.finding.translate(image, &image.legal_moves());
        moves.into_iter().find(|&(_, at)| at == place).map(|(square, _)| square)
    }

    fn best(&self) -> &Edge {
        let best = self.edges.iter().min_by(|a, b| b.merit().total_cmp(&a.merit()));
        best.expect("a searched position has a move")
    }

    fn bounds(&self) -> Bounds {
        self.edges.iter().map(|edge| edge.bounds).reduce(Bounds::or).unwrap_or(Bounds::UNKNOWN)
    }

    fn has_rival_moves(&self) -> bool {
        self.finding.stats.iter().any(|stats| stats.rival_games > 0)
    }

    /// The place of the sound move that does best against the rivals, if any move has met them.
    fn prepared(&self) -> Option<usize> {
        if self.edges.iter().all(|edge| edge.against_rivals.is_none()) {
            return None;
        }
        let least = self.best().merit() - MOST_RISK;
        let sound = self.edges.iter().enumerate().filter(|(_, edge)| edge.merit() >= least);
        sound.min_by(|a, b| b.1.prospect().total_cmp(&a.1.prospect())).map(|(place, _)| place)
    }
}

impl Edge {
    /// Minimax would take the best reply's value alone. But the two searches err by about as much,
    /// and their mean by nodes foretells later searches better than either.
    fn join(&mut self, next: &BookEntry) {
        let (reply, nodes) = (next.best(), self.nodes + u64::from(next.finding.nodes));
        self.value = -reply.value + (self.value + reply.value) * (self.nodes as f32 / nodes as f32);
        (self.nodes, self.depth) = (nodes, reply.depth + 1);
    }

    /// What the move can be trusted to be worth, which is less than its value after few nodes. A
    /// proven win ranks far above every other move, and a proven loss far below.
    fn merit(&self) -> f32 {
        let trusted = self.value - CAUTION / (self.nodes as f32).sqrt();
        match (self.bounds.lower, self.bounds.upper) {
            (Verdict::Win, _) => 2.0,
            (_, Verdict::Loss) => -4.0,
            (Verdict::Draw, _) => trusted.max(0.0),
            _ => trusted,
        }
    }

    /// What the move is expected to score against the rivals, be their replies known or not.
    fn prospect(&self) -> f32 {
        self.against_rivals.unwrap_or(self.merit().clamp(-1.0, 1.0))
    }
}

fn value_of(verdict: Verdict) -> f32 {
    match verdict {
        Verdict::Loss => -1.0,
        Verdict::Draw => 0.0,
        Verdict::Win => 1.0,
    }
}
