//! One side's way through a book, and how often its games meet each position.
//!
//! This is drop-out expansion (Lincke, 2000), with chances in place of costs: a line's chance falls
//! with each choice that the opponent has, and with the value that is given away on it.

use std::collections::BTreeMap;

use super::graph::{Book, Entry};
use crate::game::{Canonical, CanonicalKey, Player, Position, Square};

/// The opponent plays a move e times less often for each such loss of value, and more often by the
/// square root of its visits. Both are fitted to the choices of three bots.
const OPPONENTS_TOLERANCE: f32 = 0.1;
/// What it is worth to have one more move from the book and not from a short search. It keeps the
/// choice from wandering among moves that are as good.
const WORTH_OF_A_BOOK_MOVE: f32 = 0.01;
/// The use of a search with the opponent to move, against one that gives us a move. It only checks
/// our last move, and shows which replies to prepare for.
const USE_OF_A_CHECK: f32 = 0.5;
/// The same for the check of a move that we do not play, but which is as good.
const USE_OF_A_SECOND_THOUGHT: f32 = 0.25;
/// That use is e times less for each such loss of value.
const OWN_TOLERANCE: f32 = 0.025;

pub struct Repertoire<'b> {
    book: &'b Book,
    side: Player,
    /// For each entry, how many more of our moves are expected to come from the book.
    stays: Vec<f32>,
}

/// Positions, each with a share of the games.
#[derive(Default)]
pub struct Shares(pub BTreeMap<CanonicalKey, (Position, f32)>);

impl Shares {
    pub fn add(&mut self, position: Position, share: f32) {
        if !position.is_over() {
            self.0.entry(Canonical::of(&position).key).or_insert((position, 0.0)).1 += share;
        }
    }
}

impl<'b> Repertoire<'b> {
    pub fn new(book: &'b Book, side: Player) -> Self {
        let mut repertoire = Self { book, side, stays: vec![0.0; book.entries.len()] };
        for (index, entry) in book.entries.iter().enumerate().rev() {
            let chances = repertoire.chances(entry).into_iter();
            let later =
                chances.map(|(at, chance)| chance * repertoire.stay(entry, at)).sum::<f32>();
            repertoire.stays[index] =
                f32::from(repertoire.is_ours(&entry.finding.position)) + later;
        }
        repertoire
    }

    /// Our move in each position that we can come to, and the share of games that do.
    pub fn moves(&self) -> Vec<(Position, Square, f32)> {
        let reached = self.reach(&Position::new(self.book.rules())).into_iter();
        let chosen = reached.filter_map(|(position, share)| {
            let entry = self.own_entry(&position)?;
            Some((
                entry.finding.position,
                entry.finding.appraisals[self.choice(entry)].square,
                share,
            ))
        });
        chosen.collect()
    }

    /// Adds how useful a search of each position is, be it in the book or one move beyond. The unit
    /// is a move of ours in every game from `root`.
    pub fn add_uses(&self, root: &Position, uses: &mut Shares) {
        for (position, share) in self.reach(root) {
            uses.add(
                position,
                if self.is_ours(&position) { share } else { share * USE_OF_A_CHECK },
            );
            let Some(entry) = self.own_entry(&position) else { continue };
            let choice = self.choice(entry);
            for other in (0..entry.edges.len()).filter(|&place| place != choice) {
                let loss = (entry.edges[choice].value - entry.edges[other].value).max(0.0);
                let factor = USE_OF_A_SECOND_THOUGHT * libm::expf(-loss / OWN_TOLERANCE);
                uses.add(entry.after(other), share * factor);
            }
        }
    }

    /// The share of the games from `root` that meet each position in the book, or one move beyond.
    fn reach(&self, root: &Position) -> Vec<(Position, f32)> {
        let (mut reached, mut waiting) = (Vec::new(), Shares::default());
        waiting.add(*root, 1.0);
        // In the order of the keys, all ways to a position are summed before it is left.
        while let Some((_, (position, share))) = waiting.0.pop_first() {
            reached.push((position, share));
            let Some(index) = self.book.find(&position) else { continue };
            let entry = &self.book.entries[index];
            for (place, chance) in self.chances(entry) {
                waiting.add(entry.after(place), share * chance);
            }
        }
        reached
    }

    fn is_ours(&self, position: &Position) -> bool {
        position.side_to_move() == self.side
    }

    fn own_entry(&self, position: &Position) -> Option<&'b Entry> {
        self.book.find(position).filter(|_| self.is_ours(position)).map(|at| &self.book.entries[at])
    }

    fn stay(&self, entry: &Entry, place: usize) -> f32 {
        entry.edges[place].next.map_or(0.0, |index| self.stays[index])
    }

    /// The place of our move among the entry's.
    fn choice(&self, entry: &Entry) -> usize {
        let worth =
            |at: usize| entry.edges[at].merit() + WORTH_OF_A_BOOK_MOVE * self.stay(entry, at);
        (0..entry.edges.len()).min_by(|&a, &b| worth(b).total_cmp(&worth(a))).unwrap_or(0)
    }

    /// The places of the moves that are played, and how often each is.
    fn chances(&self, entry: &Entry) -> Vec<(usize, f32)> {
        if self.is_ours(&entry.finding.position) {
            return vec![(self.choice(entry), 1.0)];
        }
        let odds = entry.finding.appraisals.iter().zip(&entry.edges).map(|(appraisal, edge)| {
            (appraisal.visits() as f32).sqrt() * libm::expf(edge.value / OPPONENTS_TOLERANCE)
        });
        let total: f32 = odds.clone().sum();
        odds.map(|odds| odds / total).enumerate().collect()
    }
}
