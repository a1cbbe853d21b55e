//! What the searches found, before any value is backed up.

use std::collections::BTreeMap;
use std::fmt;

use crate::engine::search::{Report, Score};
use crate::engine::Engine;
use crate::game::{Bounds, Canonical, CanonicalKey, Position, Rules, Square, Verdict};

/// A value of 1, which is a win.
pub const VALUE_ONE: i16 = 1000;
/// Visits are kept as a logarithm, with this many steps to a doubling.
const STEPS: u32 = 4;

/// Tells apart the networks that searched a book, whose values are never mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NetworkId(pub(super) u32);

impl NetworkId {
    /// That of every search in a book of version 1.
    pub const UNKNOWN: Self = Self(0);

    /// A checksum of what the engine's network says of some positions.
    pub fn of(engine: &mut Engine) -> Self {
        let mut position = Position::new(engine.options().rules);
        let mut checksum = crc32fast::Hasher::new();
        while position.ply() < 16 {
            let moves = position.legal_moves();
            position.play(moves[position.ply() * 7 % moves.len()]);
            checksum.update(&engine.evaluate(&position).value.to_le_bytes());
        }
        Self(checksum.finalize().max(1))
    }
}

impl fmt::Display for NetworkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UNKNOWN => f.write_str("unknown"),
            Self(checksum) => write!(f, "{checksum:08x}"),
        }
    }
}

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
    pub(super) network: NetworkId,
    /// The search's limit. Only a proof ends it sooner.
    pub(super) nodes: u32,
    /// The mean depth of its iterations.
    pub(super) depth: u8,
    /// One for each distinct move.
    pub(super) stats: Vec<MoveStats>,
}

/// What is known of one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveStats {
    pub square: Square,
    /// The expected result for the mover, in units of which `VALUE_ONE` make a win.
    pub value: i16,
    /// Below 128.
    pub log_visits: u8,
    /// What is proven of the mover's result.
    pub bounds: Bounds,
    /// In how many games a rival is known to have played it.
    pub rival_games: u8,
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

    /// How many positions each network has searched.
    pub fn networks(&self) -> BTreeMap<NetworkId, usize> {
        count_networks(self.by_key.values())
    }

    pub fn contains(&self, position: &Position) -> bool {
        self.by_key.contains_key(&Canonical::of(position).key)
    }

    /// The result for the side to move, if it is proven.
    pub fn result(&self, position: &Position) -> Option<Verdict> {
        self.by_key.get(&Canonical::of(position).key)?.result()
    }

    /// Whether a search of so many nodes by this network would tell anything new.
    pub fn lacks(&self, key: &CanonicalKey, network: NetworkId, nodes: u32) -> bool {
        self.by_key.get(key).is_none_or(|known| {
            known.network != network || known.nodes < nodes && known.result().is_none()
        })
    }

    /// Of two searches of a position, that of the `preferred` network is kept, or else the longer.
    /// The proofs and the rivals' moves of both are.
    pub fn add(&mut self, mut finding: Finding, preferred: Option<NetworkId>) {
        let key = Canonical::of(&finding.position).key;
        if let Some(mut other) = self.by_key.remove(&key) {
            let rank = |it: &Finding| (Some(it.network) == preferred, it.nodes);
            if rank(&other) >= rank(&finding) {
                std::mem::swap(&mut other, &mut finding);
            }
            for stats in other.stats {
                let kept = finding.stats_of(&other.position, stats.square);
                kept.prove(stats.bounds);
                kept.rival_games = kept.rival_games.max(stats.rival_games);
            }
        }
        self.by_key.insert(key, finding);
    }

    pub fn add_all(&mut self, others: Self, preferred: Option<NetworkId>) {
        for finding in others.by_key.into_values() {
            self.add(finding, preferred);
        }
    }

    /// Takes in what is proven of the moves of a position, if that has been searched.
    pub fn prove(&mut self, position: &Position, moves: &[(Square, Bounds)]) {
        let Some(finding) = self.by_key.get_mut(&Canonical::of(position).key) else { return };
        for &(square, bounds) in moves {
            finding.stats_of(position, square).prove(bounds);
        }
    }

    /// Notes that rivals made a move in so many games. The highest count stands, so the same games
    /// may be given again.
    pub fn note_rival_move(&mut self, position: &Position, square: Square, games: u8) {
        let Some(finding) = self.by_key.get_mut(&Canonical::of(position).key) else { return };
        let stats = finding.stats_of(position, square);
        stats.rival_games = stats.rival_games.max(games);
    }
}

impl Finding {
    /// The moves that a search of `position` must judge.
    pub fn moves(position: &Position) -> Vec<Square> {
        Canonical::of(position).distinct(&position.legal_moves())
    }

    /// `None` if the report lacks a line for one of those moves.
    pub fn new(
        position: Position,
        network: NetworkId,
        nodes: u32,
        report: &Report,
    ) -> Option<Self> {
        let stats = |square| {
            let line = report.lines.iter().find(|line| line.moves[0] == square)?;
            let value = (line.score.expected() * f32::from(VALUE_ONE)).round() as i16;
            // A proof is worth any number of visits.
            let is_proven = !matches!(line.score, Score::Expected(_));
            let visits = if is_proven { nodes.into() } else { line.visits };
            Some(MoveStats {
                bounds: line.bounds,
                ..MoveStats::new(square, value, logarithm(visits))
            })
        };
        let stats = Self::moves(&position).into_iter().map(stats).collect::<Option<_>>()?;
        Some(Self { position, network, nodes, depth: report.depth as u8, stats })
    }

    fn result(&self) -> Option<Verdict> {
        self.stats.iter().map(|it| it.bounds).reduce(Bounds::or)?.result()
    }

    /// For a move of `image`, a position with the same key.
    fn stats_of(&mut self, image: &Position, square: Square) -> &mut MoveStats {
        let (_, place) = self.translate(image, &[square])[0];
        &mut self.stats[place]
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
    pub fn new(square: Square, value: i16, log_visits: u8) -> Self {
        Self { square, value, log_visits, bounds: Bounds::UNKNOWN, rival_games: 0 }
    }

    fn prove(&mut self, bounds: Bounds) {
        self.bounds = self.bounds.and(bounds).unwrap_or(bounds);
    }

    /// At least 1, and up to a fifth too few.
    pub fn visits(self) -> u64 {
        let log = u32::from(self.log_visits);
        (u64::from(STEPS + log % STEPS) << (log / STEPS)) / u64::from(STEPS)
    }
}

pub(super) fn count_networks<'a>(
    findings: impl Iterator<Item = &'a Finding>,
) -> BTreeMap<NetworkId, usize> {
    let mut counts = BTreeMap::new();
    for finding in findings {
        *counts.entry(finding.network).or_default() += 1;
    }
    counts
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
            let kept = MoveStats::new(Square::new(0, 0), 0, log_visits).visits();
            assert!(log_visits < 128 && kept <= visits && kept * 5 > visits * 4, "{visits}");
        }
    }
}
