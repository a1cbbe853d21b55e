//! One side's way through a book, how often its games meet each position, and so what to search
//! next.
//!
//! This is drop-out expansion (Lincke, 2000), with chances in place of costs: a line's chance falls
//! with each choice that the opponent has, and with the value that is given away on it.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use super::{Book, BookEntry, Findings, NetworkId, AS_GOOD};
use crate::game::{Bounds, Canonical, CanonicalKey, Game, Player, Position, Square};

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
/// Where rivals' moves are known, the opponent makes one of them this often.
const SHARE_OF_KNOWN_MOVES: f32 = 0.9;

pub struct Repertoire<'b> {
    book: &'b Book,
    side: Player,
    /// For each entry, how many more of our moves are expected to come from the book.
    stays: Vec<f32>,
}

/// A move that a side is to play.
#[derive(Clone)]
pub struct RepertoireMove {
    /// The moves from the empty board, of which this is the last.
    pub line: Vec<Square>,
    pub position: Position,
    pub square: Square,
    /// The share of the side's games that meet the position.
    pub share: f32,
    /// Whether it is on a line that was prepared against known rivals.
    pub is_prepared: bool,
}

impl RepertoireMove {
    /// The prepared moves come first, and then those that most games meet.
    pub fn by_priority(&self, other: &Self) -> Ordering {
        other.is_prepared.cmp(&self.is_prepared).then(other.share.total_cmp(&self.share))
    }
}

/// Positions, each with a share of the games.
#[derive(Default)]
struct Shares(BTreeMap<CanonicalKey, (Position, f32)>);

impl Shares {
    fn add(&mut self, position: Position, share: f32) {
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

    /// Our moves in each position that we can come to: the prepared ones first, and then those that
    /// most games meet. A position has several if they are as good.
    pub fn moves(&self) -> Vec<RepertoireMove> {
        let start = Position::new(self.book.rules());
        let mut shares = BTreeMap::from([(Canonical::of(&start).key, 1.0)]);
        let mut waiting = BTreeMap::from([(Canonical::of(&start).key, (start, Vec::new(), false))]);
        let mut moves = Vec::new();
        // In the order of the keys, all ways to a position are summed before it is left.
        while let Some((key, (position, line, follows_prepared))) = waiting.pop_first() {
            let Some(entry) = self.book.find(&position).map(|index| &self.book.entries[index])
            else {
                continue;
            };
            let share = shares[&key];
            for (place, chance) in self.varied_chances(entry) {
                let square = entry.square_in(&position, place).expect("each place has a move");
                let line = [&line[..], &[square]].concat();
                let is_prepared = (follows_prepared || line.len() == 1 && self.has_rivals(entry))
                    && self.is_expected(entry, place);
                if self.is_ours(&position) {
                    let line = line.clone();
                    moves.push(RepertoireMove { line, position, square, share, is_prepared });
                }
                let next = position.after(square);
                let key = Canonical::of(&next).key;
                *shares.entry(key).or_default() += share * chance;
                if is_prepared || !waiting.contains_key(&key) {
                    waiting.insert(key, (next, line, is_prepared));
                }
            }
        }
        moves.sort_by(RepertoireMove::by_priority);
        moves
    }

    /// Whether the side has been prepared here.
    fn has_rivals(&self, entry: &BookEntry) -> bool {
        if self.is_ours(&entry.finding.position) {
            entry.prepared().is_some()
        } else {
            entry.has_rival_moves()
        }
    }

    /// Whether a prepared line goes on with a move: our own, one that rivals have made, or where
    /// none is known the opponent's best.
    fn is_expected(&self, entry: &BookEntry, place: usize) -> bool {
        if self.is_ours(&entry.finding.position) {
            place == self.choice(entry)
        } else if entry.has_rival_moves() {
            entry.finding.stats[place].rival_games > 0
        } else {
            std::ptr::eq(&raw const entry.edges[place], entry.best())
        }
    }

    /// Adds how useful a search of each position is, be it in the book or one move beyond. The unit
    /// is a move of ours in every game from `root`.
    fn add_uses(&self, root: &Position, uses: &mut Shares) {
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

    fn own_entry(&self, position: &Position) -> Option<&'b BookEntry> {
        let entry = &self.book.entries[self.book.find(position)?];
        self.is_ours(position).then_some(entry)
    }

    fn stay(&self, entry: &BookEntry, place: usize) -> f32 {
        entry.edges[place].next.map_or(0.0, |index| self.stays[index])
    }

    fn worth(&self, entry: &BookEntry, place: usize) -> f32 {
        entry.edges[place].merit() + WORTH_OF_A_BOOK_MOVE * self.stay(entry, place)
    }

    /// The place of our move among the entry's.
    fn choice(&self, entry: &BookEntry) -> usize {
        let by_worth =
            |&a: &usize, &b: &usize| self.worth(entry, b).total_cmp(&self.worth(entry, a));
        entry.prepared().or_else(|| (0..entry.edges.len()).min_by(by_worth)).unwrap_or(0)
    }

    /// As `chances`, for a player that varies among its moves where none is prepared or proven.
    fn varied_chances(&self, entry: &BookEntry) -> Vec<(usize, f32)> {
        let is_settled = entry.prepared().is_some() || entry.bounds() != Bounds::UNKNOWN;
        if !self.is_ours(&entry.finding.position) || is_settled {
            return self.chances(entry);
        }
        // By `worth`, the move with the most book behind it would always stand alone.
        let least = entry.edges[self.choice(entry)].merit() - AS_GOOD;
        let places: Vec<_> =
            (0..entry.edges.len()).filter(|&at| entry.edges[at].merit() >= least).collect();
        places.iter().map(|&place| (place, 1.0 / places.len() as f32)).collect()
    }

    /// The places of the moves that are played, and how often each is.
    fn chances(&self, entry: &BookEntry) -> Vec<(usize, f32)> {
        if self.is_ours(&entry.finding.position) {
            return vec![(self.choice(entry), 1.0)];
        }
        let odds = entry.finding.stats.iter().zip(&entry.edges).map(|(stats, edge)| {
            (stats.visits() as f32).sqrt() * libm::expf(edge.value / OPPONENTS_TOLERANCE)
        });
        let total: f32 = odds.clone().sum();
        let mut chances: Vec<_> = odds.map(|odds| odds / total).enumerate().collect();
        if entry.has_rival_moves() {
            let games = |place: usize| f32::from(entry.finding.stats[place].rival_games);
            let total: f32 = (0..chances.len()).map(games).sum();
            for (place, chance) in &mut chances {
                *chance += SHARE_OF_KNOWN_MOVES * (games(*place) / total - *chance);
            }
        }
        chances
    }
}

/// Which positions a book is to gain, and in which order.
pub struct GrowthPlan {
    /// The book grows from this game's last position. The earlier ones are searched too.
    pub opening: Game,
    /// Whose repertoires grow.
    pub sides: Vec<Player>,
    /// A position with a shorter search, or one by another network, is searched again.
    pub network: NetworkId,
    pub nodes: u32,
    /// A search must be as useful as one that gives a move in this share of the games.
    pub least_use: f32,
    /// Positions that other machines search.
    pub left_to_others: HashSet<CanonicalKey>,
}

impl GrowthPlan {
    /// The positions that lack a search, each with the use of one, the most useful first.
    pub fn wanted(&self, findings: &Findings) -> Vec<(Position, f32)> {
        let (mut uses, mut position) = (Shares::default(), *self.opening.start());
        uses.add(position, 1.0);
        for &square in self.opening.moves() {
            position.play(square);
            uses.add(position, 1.0);
        }
        let book = Book::new(findings.clone());
        for &side in &self.sides {
            Repertoire::new(&book, side).add_uses(&position, &mut uses);
        }
        uses.0.retain(|key, &mut (_, share)| {
            share >= self.least_use
                && findings.lacks(key, self.network, self.nodes)
                && !self.left_to_others.contains(key)
        });
        let wanted = uses.0.into_values().map(|(position, share)| (position, share.min(1.0)));
        let mut wanted: Vec<_> = wanted.collect();
        wanted.sort_by(|a, b| b.1.total_cmp(&a.1));
        wanted
    }

    /// Deals out the positions that are wanted now, and keeps those whose number `is_ours`. What
    /// lies behind a position goes with it, since only its search brings that into view.
    pub fn share(&mut self, findings: &Findings, is_ours: impl Fn(u64) -> bool) {
        let others = (0..).zip(self.wanted(findings)).filter(|&(number, _)| !is_ours(number));
        self.left_to_others =
            others.map(|(_, (position, _))| Canonical::of(&position).key).collect();
    }
}
