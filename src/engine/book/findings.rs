//! What the searches found, before any value is backed up.

use std::collections::BTreeMap;

use crate::engine::search::{Report, Score};
use crate::game::{Canonical, CanonicalKey, Position, Rules, Square};

/// A value of 1, which is a win.
pub const VALUE_ONE: i16 = 1000;
/// Visits are kept as a logarithm, with this many steps to a doubling.
const STEPS: u32 = 4;

/// One search for each position. Mirror images and transpositions share theirs.
#[derive(Clone, Debug)]
pub struct Findings {
    pub rules: Rules,
    pub(super) by_key: BTreeMap<CanonicalKey, Finding>,
}

/// The result of one search.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Whichever image was searched.
    pub(super) position: Position,
    /// The search's limit. Only a proof ends it sooner.
    pub(super) nodes: u32,
    /// The mean depth of its iterations.
    pub(super) depth: u8,
    /// One for each distinct move.
    pub(super) stats: Vec<MoveStats>,
}

/// What a search made of one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveStats {
    pub square: Square,
    /// The expected result for the mover, in units of which `VALUE_ONE` make a win.
    pub value: i16,
    /// Below 128.
    pub log_visits: u8,
}

impl Findings {
    pub fn new(rules: Rules) -> Self {
        Self { rules, by_key: BTreeMap::new() }
    }

    pub fn len(&self) -> usize {
        self.by_key.len()
    }

    /// The nodes of all the searches together.
    pub fn nodes(&self) -> u64 {
        self.by_key.values().map(|finding| u64::from(finding.nodes)).sum()
    }

    /// The nodes of one position's search, or 0 if it has had none.
    pub fn nodes_of(&self, key: &CanonicalKey) -> u32 {
        self.by_key.get(key).map_or(0, |finding| finding.nodes)
    }

    /// Of two searches of a position, the longer is kept.
    pub fn add(&mut self, finding: Finding) {
        let key = Canonical::of(&finding.position).key;
        if finding.nodes > self.nodes_of(&key) {
            self.by_key.insert(key, finding);
        }
    }

    pub fn add_all(&mut self, others: Self) {
        for finding in others.by_key.into_values() {
            self.add(finding);
        }
    }
}

impl Finding {
    /// The moves that a search of `position` must judge.
    pub fn moves(position: &Position) -> Vec<Square> {
        Canonical::of(position).distinct(&position.legal_moves())
    }

    /// `None` if the report lacks a line for one of those moves.
    pub fn new(position: Position, nodes: u32, report: &Report) -> Option<Self> {
        let stats = |square| {
            let line = report.lines.iter().find(|line| line.moves[0] == square)?;
            let value = (line.score.expected() * f32::from(VALUE_ONE)).round() as i16;
            // A proof is worth any number of visits.
            let is_proven = !matches!(line.score, Score::Expected(_));
            let visits = if is_proven { nodes.into() } else { line.visits };
            Some(MoveStats { square, value, log_visits: logarithm(visits) })
        };
        let stats = Self::moves(&position).into_iter().map(stats).collect::<Option<_>>()?;
        Some(Self { position, nodes, depth: report.depth as u8, stats })
    }

    /// Pairs `moves` of `image`, a position with the same key, with the places of their stats.
    pub(super) fn translate(&self, image: &Position, moves: &[Square]) -> Vec<(Square, usize)> {
        let (ours, theirs) = (Canonical::of(&self.position), Canonical::of(image));
        let mut places = [0; Square::COUNT];
        for (place, stats) in self.stats.iter().enumerate() {
            places[ours.square(stats.square).index()] = place;
        }
        moves.iter().map(|&square| (square, places[theirs.square(square).index()])).collect()
    }
}

impl MoveStats {
    /// At least 1, and up to a fifth too few.
    pub fn visits(self) -> u64 {
        let log = u32::from(self.log_visits);
        (u64::from(STEPS + log % STEPS) << (log / STEPS)) / u64::from(STEPS)
    }
}

/// A tiny float: the exponent, and the two bits after the leading one.
fn logarithm(visits: u64) -> u8 {
    let visits = visits.clamp(1, u32::MAX.into());
    let exponent = visits.ilog2();
    (exponent * STEPS + ((visits * u64::from(STEPS)) >> exponent) as u32 - STEPS) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn visits_come_back_nearly_whole() {
        for visits in (1..3000).chain([500_000, u32::MAX.into()]) {
            let log_visits = logarithm(visits);
            let kept = MoveStats { square: Square::new(0, 0), value: 0, log_visits }.visits();
            assert!(log_visits < 128 && kept <= visits && kept * 5 > visits * 4, "{visits}");
        }
    }
}
