//! The positions linked by their moves, and the values backed up along those links.

use super::findings::{Finding, Findings, VALUE_ONE};
use crate::game::{Canonical, CanonicalKey, Position, Rules};

/// How far a value is discounted after one visit, as when the search chooses its move.
const CAUTION: f32 = 2.0;

pub struct Book {
    rules: Rules,
    /// Sorted by key, so every move leads to a later one.
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub key: CanonicalKey,
    pub finding: Finding,
    /// One for each appraisal.
    pub edges: Vec<Edge>,
}

/// A move, with all that the book knows of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// The entry that it leads to, if that position has been searched.
    pub next: Option<usize>,
    /// The expected result for the mover, from -1 to 1.
    pub value: f32,
    /// The move's share of this position's search, and all of the next position's.
    pub nodes: u64,
    /// The plies of the best line within the book, and the mean depth of the search at its end.
    pub depth: u32,
}

impl Book {
    pub fn new(findings: Findings) -> Self {
        let entries = findings.by_key.into_iter();
        let entries = entries.map(|(key, finding)| Entry { key, finding, edges: Vec::new() });
        let mut book = Self { rules: findings.rules, entries: entries.collect() };
        for index in (0..book.entries.len()).rev() {
            book.entries[index].edges = book.back_up(&book.entries[index].finding);
        }
        book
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

    pub(super) fn find(&self, position: &Position) -> Option<usize> {
        let key = Canonical::of(position).key;
        let found = self.entries.binary_search_by(|entry| entry.key.cmp(&key));
        found.ok().filter(|_| position.rules() == self.rules)
    }

    /// The edges of a position, given those of all later ones.
    fn back_up(&self, finding: &Finding) -> Vec<Edge> {
        let edges = finding.appraisals.iter().map(|appraisal| {
            let next = self.find(&finding.position.after(appraisal.square));
            let value = f32::from(appraisal.value) / f32::from(VALUE_ONE);
            let own = Edge { next, value, nodes: appraisal.visits(), depth: finding.depth.into() };
            next.map_or(own, |next| own.joined_with(&self.entries[next]))
        });
        edges.collect()
    }
}

impl Entry {
    /// The position after the move at this place.
    pub fn after(&self, place: usize) -> Position {
        self.finding.position.after(self.finding.appraisals[place].square)
    }

    pub fn best(&self) -> &Edge {
        let best = self.edges.iter().min_by(|a, b| b.merit().total_cmp(&a.merit()));
        best.expect("a searched position has a move")
    }
}

impl Edge {
    /// Minimax would take the best reply's value alone. But the two searches err by about as much,
    /// and their mean by nodes foretells later searches better than either.
    fn joined_with(self, next: &Entry) -> Self {
        let (reply, nodes) = (next.best(), self.nodes + u64::from(next.finding.nodes));
        let value = -reply.value + (self.value + reply.value) * (self.nodes as f32 / nodes as f32);
        Self { next: self.next, value, nodes, depth: reply.depth + 1 }
    }

    /// What the move can be trusted to be worth, which is less than its value after few nodes.
    pub fn merit(&self) -> f32 {
        self.value - CAUTION / (self.nodes as f32).sqrt()
    }
}
