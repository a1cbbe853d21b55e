//! One side's way through a book, and how often its games meet each position.
//!
//! This is drop-out expansion (Lincke, 2000), with chances in place of costs: a line's chance falls
//! with each choice that the opponent has, and with the value that is given away on it.

use std::collections::BTreeMap;

use super::graph::{Book, Entry};
use crate::game::{Canonical, CanonicalKey, Player, Position, Square};

/// The opponent plays a move e times less often for each such loss of value.
const OPPONENTS_TOLERANCE: f32 = 0.045;
/// A move of our own that is as good as the chosen one gets this share of the effort, in case it
/// is better.
const SECOND_THOUGHTS: f32 = 0.08;
/// That share is e times less for each such loss of value.
const OWN_TOLERANCE: f32 = 0.02;
/// What it is worth to have one more move from the book and not from a short search. It keeps the
/// choice from wandering among moves that are as good.
const WORTH_OF_A_BOOK_MOVE: f32 = 0.01;

pub struct Repertoire<'b> {
    book: &'b Book,
    side: Player,
    /// For each entry, how many more of our moves are expected to come from the book.
    stays: Vec<f32>,
}

/// Positions, each with the share of games that meet it.
pub type Reach = BTreeMap<CanonicalKey, (Position, f32)>;

impl<'b> Repertoire<'b> {
    pub fn new(book: &'b Book, side: Player) -> Self {
        let mut repertoire = Self { book, side, stays: vec![0.0; book.entries.len()] };
        for (index, entry) in book.entries.iter().enumerate().rev() {
            let chances = repertoire.chances(entry, 0.0).into_iter().zip(&entry.edges);
            let later: f32 =
                chances.map(|(chance, edge)| chance * repertoire.stay(edge.next)).sum();
            repertoire.stays[index] = f32::from(repertoire.is_ours(entry)) + later;
        }
        repertoire
    }

    /// Our move in each position that we can come to, and the share of games that do.
    pub fn moves(&self) -> Vec<(Position, Square, f32)> {
        let mut reach = Reach::new();
        self.walk(&Position::new(self.book.rules()), 0.0, &mut reach);
        let chosen = reach.into_values().filter_map(|(position, share)| {
            let entry = &self.book.entries[self.book.find(&position)?];
            let square = entry.finding.verdicts[self.choice(entry)].square;
            self.is_ours(entry).then_some((entry.finding.position, square, share))
        });
        chosen.collect()
    }

    /// Adds the share of the effort from `root` that each position deserves, be it in the book or
    /// one move beyond.
    pub fn add_reach(&self, root: &Position, total: &mut Reach) {
        self.walk(root, SECOND_THOUGHTS, total);
    }

    fn walk(&self, root: &Position, second_thoughts: f32, total: &mut Reach) {
        let mut waiting = Reach::from([(Canonical::of(root).key, (*root, 1.0))]);
        // In the order of the keys, all ways to a position are summed before it is left.
        while let Some((key, (position, share))) = waiting.pop_first() {
            total.entry(key).or_insert((position, 0.0)).1 += share;
            let Some(index) = self.book.find(&position) else { continue };
            let entry = &self.book.entries[index];
            let chances = self.chances(entry, second_thoughts);
            for (verdict, chance) in entry.finding.verdicts.iter().zip(chances) {
                let next = entry.finding.position.after(verdict.square);
                if chance > 0.0 && !next.is_over() {
                    waiting.entry(Canonical::of(&next).key).or_insert((next, 0.0)).1 +=
                        share * chance;
                }
            }
        }
    }

    fn is_ours(&self, entry: &Entry) -> bool {
        entry.finding.position.side_to_move() == self.side
    }

    fn stay(&self, index: Option<usize>) -> f32 {
        index.map_or(0.0, |index| self.stays[index])
    }

    /// The place of our move among the entry's.
    fn choice(&self, entry: &Entry) -> usize {
        let worth = |place: &usize| {
            let edge = entry.edges[*place];
            edge.merit() + WORTH_OF_A_BOOK_MOVE * self.stay(edge.next)
        };
        (0..entry.edges.len()).min_by(|a, b| worth(b).total_cmp(&worth(a))).unwrap_or(0)
    }

    /// How often each move is played.
    fn chances(&self, entry: &Entry, second_thoughts: f32) -> Vec<f32> {
        let odds = |best: f32, tolerance: f32| {
            let losses = entry.edges.iter().map(move |edge| (best - edge.value).max(0.0));
            losses.map(move |loss| libm::expf(-loss / tolerance))
        };
        if self.is_ours(entry) {
            let choice = self.choice(entry);
            let others = odds(entry.edges[choice].value, OWN_TOLERANCE);
            let mut chances: Vec<_> = others.map(|odds| second_thoughts * odds).collect();
            chances[choice] = 1.0;
            chances
        } else {
            let odds = odds(entry.best().value, OPPONENTS_TOLERANCE);
            let total: f32 = odds.clone().sum();
            odds.map(|odds| odds / total).collect()
        }
    }
}
