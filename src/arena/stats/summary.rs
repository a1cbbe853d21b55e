//! The statistics of a match, in the shape of its JSON.

use serde::Serialize;

use super::elo::Estimate;
use super::merger::Skipped;
use super::results::Results;
use super::sprt::{Sprt, SprtState};
use super::tally::{Faults, Tally};

const JSON_VERSION: u32 = 1;

#[derive(Debug, Serialize)]
pub struct Summary {
    version: u32,
    pub games: u64,
    pub(super) x_wins: u64,
    pub(super) draws: u64,
    pub(super) o_wins: u64,
    pub(super) engines: Vec<Engine>,
    pub(super) pairings: Vec<Pairing>,
    pub(super) sprt: Option<SprtState>,
    pub skipped: Skipped,
    pub interrupted: bool,
}

/// One side's results against one opponent, or against all that it met.
#[derive(Debug, Serialize)]
pub(super) struct Standing {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: f64,
    pub pairs: [u64; 5],
    pub unpaired: u64,
    pub repeats: u64,
    pub effective_games: f64,
    pub los: f64,
    pub elo: Estimate,
    pub normalised_elo: Estimate,
}

#[derive(Debug, Serialize)]
pub(super) struct Engine {
    pub name: String,
    #[serde(flatten)]
    pub standing: Standing,
    pub faults: Faults,
    pub slowest_first_reply_ms: Option<f64>,
    pub slowest_later_reply_ms: Option<f64>,
}

#[derive(Debug, Serialize)]
pub(super) struct Pairing {
    pub name: String,
    pub opponent: String,
    #[serde(flatten)]
    pub standing: Standing,
}

impl From<Results> for Standing {
    fn from(results: Results) -> Self {
        let [losses, draws, wins] = results.games;
        Self {
            games: results.count(),
            wins,
            draws,
            losses,
            score: results.score(),
            pairs: results.pairs,
            unpaired: results.unpaired.iter().sum(),
            repeats: results.repeats,
            effective_games: results.effective_games(),
            los: results.los(),
            elo: results.elo(),
            normalised_elo: results.normalised_elo(),
        }
    }
}

impl Summary {
    /// Engines are in the order of their match's command line. The test is of the first one.
    pub fn new(tally: &Tally, sprt: Option<Sprt>) -> Self {
        let places = tally.places();
        let mut entrants: Vec<_> = places.iter().zip(&tally.entrants).collect();
        entrants.sort_by_key(|&(place, _)| place);
        let pairings = tally.pairings.arranged(&places);
        let mut totals = vec![Results::default(); places.len()];
        for &([first, second], results) in &pairings {
            totals[first] += results;
            totals[second] += results.reversed();
        }

        let milliseconds = |seconds: f64| (seconds * 1e6).round() / 1e3;
        let engines = entrants.iter().map(|&(&place, entrant)| Engine {
            name: entrant.name.clone(),
            standing: totals[place].into(),
            faults: entrant.faults,
            slowest_first_reply_ms: entrant.slowest_first.map(milliseconds),
            slowest_later_reply_ms: entrant.slowest_later.map(milliseconds),
        });
        let pairings = pairings.into_iter().map(|([first, second], results)| Pairing {
            name: entrants[first].1.name.clone(),
            opponent: entrants[second].1.name.clone(),
            standing: results.into(),
        });
        let [o_wins, draws, x_wins] = tally.by_colour;
        Self {
            version: JSON_VERSION,
            games: x_wins + draws + o_wins,
            x_wins,
            draws,
            o_wins,
            engines: engines.collect(),
            pairings: pairings.collect(),
            sprt: sprt.zip(totals.first()).map(|(sprt, first)| sprt.state(first.effective_pairs())),
            skipped: Skipped::default(),
            interrupted: false,
        }
    }

    pub fn engine_count(&self) -> usize {
        self.engines.len()
    }

    /// Whether the sequential test has reached a verdict.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.accepted.is_some())
    }
}
