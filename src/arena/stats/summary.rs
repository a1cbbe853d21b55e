//! The statistics of a match, in the shape of its JSON.

use std::fmt;

use serde::Serialize;

use super::merger::Skipped;
use super::rating::{rate, MAX_GROUP};
use super::results::{Estimate, Results};
use super::sprt::{Sprt, SprtState};
use super::tally::{Faults, Tally};
use crate::arena::client::{Load, Usage};
use crate::support::quoted::printable;

const JSON_VERSION: u32 = 1;

#[derive(Debug, Serialize)]
pub struct Summary {
    version: u32,
    pub games: u64,
    pub x_wins: u64,
    pub draws: u64,
    pub o_wins: u64,
    pub engines: Vec<Entry>,
    pub pairings: Vec<Pairing>,
    pub sprt: Option<SprtState>,
    pub skipped: Skipped,
    pub interrupted: bool,
}

/// One side's results against one opponent, or against all that it met.
#[derive(Debug, Serialize)]
pub struct Performance {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub points: f64,
    pub score: f64,
    pub pairs: [u64; 5],
    pub unpaired: u64,
    pub repeats: u64,
    pub effective_games: f64,
    pub los: f64,
    pub elo: Estimate,
    pub normalised_elo: Estimate,
}

/// One player's row of the results.
#[derive(Debug, Serialize)]
pub struct Entry {
    pub name: String,
    pub fingerprint: Option<String>,
    pub rating: Estimate,
    /// Ratings compare only within a group: the players who are linked by games.
    pub group: Option<usize>,
    #[serde(flatten)]
    pub standing: Performance,
    pub faults: Faults,
    pub slowest_first_reply_ms: Option<f64>,
    pub slowest_later_reply_ms: Option<f64>,
    #[serde(flatten)]
    pub resources: Resources,
}

/// What a player has used, where that was measured.
#[derive(Debug, Default, Serialize)]
pub struct Resources {
    pub cpu_seconds: Option<f64>,
    pub peak_mib: Option<f64>,
    /// How many cores it kept busy on average, in its own turns and in its rival's.
    pub cores: Option<f64>,
    pub cores_in_rivals_time: Option<f64>,
    pub uses_several_cores: bool,
    pub thinks_in_rivals_time: bool,
}

impl Resources {
    fn new(usage: Usage, moves: u64) -> Self {
        /// So much a move may be no more than tidying up, or an error of measurement.
        const SLACK_SECONDS: f64 = 0.001;

        let rounded = |number: f64| (number * 1e3).round() / 1e3;
        let exceeds =
            |load: Load, cores: f64| load.cpu > cores * load.wall + SLACK_SECONDS * moves as f64;
        Self {
            cpu_seconds: Some(rounded(usage.cpu_seconds)),
            peak_mib: Some(usage.peak_mib),
            cores: Some(rounded(usage.own.cpu / usage.own.wall)),
            cores_in_rivals_time: Some(rounded(usage.rival.cpu / usage.rival.wall)),
            uses_several_cores: exceeds(usage.own, 1.1),
            thinks_in_rivals_time: exceeds(usage.rival, 0.05),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Pairing {
    /// The places of the two among the engines.
    #[serde(skip)]
    pub players: [usize; 2],
    pub name: String,
    pub opponent: String,
    #[serde(flatten)]
    pub standing: Performance,
}

impl From<Results> for Performance {
    fn from(results: Results) -> Self {
        let [losses, draws, wins] = results.games;
        Self {
            games: results.count(),
            wins,
            draws,
            losses,
            points: results.points(),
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
    /// `anchors` has an entry for each engine: the rating at which it is fixed, if any.
    pub fn new(tally: &Tally, sprt: Option<Sprt>, anchors: &[Option<f64>]) -> Self {
        let places = tally.places();
        let entrants = tally.seated();
        let pairings = tally.pairings.arranged(&places);
        let (totals, names) = (tally.pairings.totals(&places), tally.names());
        let ratings = rate(anchors, &pairings);

        let milliseconds = |seconds: f64| (seconds * 1e6).round() / 1e3;
        let engines = entrants.iter().enumerate().map(|(place, entrant)| Entry {
            name: names[place].clone(),
            fingerprint: tally.roster.get(entrant.player).fingerprint.clone(),
            resources: entrant
                .usage
                .map(|it| Resources::new(it, entrant.measured_moves))
                .unwrap_or_default(),
            rating: ratings[place].elo,
            group: ratings[place].group,
            standing: totals[place].into(),
            faults: entrant.faults,
            slowest_first_reply_ms: entrant.slowest_first.map(milliseconds),
            slowest_later_reply_ms: entrant.slowest_later.map(milliseconds),
        });
        let pairings = pairings.into_iter().map(|([first, second], results)| Pairing {
            players: [first, second],
            name: names[first].clone(),
            opponent: names[second].clone(),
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

    /// The engines' places, group by group, and the best of each group first.
    pub fn ranking(&self) -> Vec<usize> {
        let group = |place: usize| self.engines[place].group.unwrap_or(usize::MAX);
        // Rounded, so that the last digits of the fit do not part equals.
        let rating = |place: usize| (self.engines[place].rating.value * 1e3).round() as i64;
        let mut ranking: Vec<usize> = (0..self.engines.len()).collect();
        ranking.sort_by_key(|&place| (group(place), -rating(place)));
        ranking
    }

    pub fn group_count(&self) -> usize {
        self.engines.iter().filter_map(|engine| engine.group).max().unwrap_or_default()
    }

    /// The points of one engine against another, and their number of games, if they met.
    pub fn points(&self, engine: usize, opponent: usize) -> Option<(f64, u64)> {
        let players = [engine.min(opponent), engine.max(opponent)];
        let found = self.pairings.binary_search_by_key(&players, |pairing| pairing.players).ok()?;
        let Performance { wins, draws, losses, games, .. } = self.pairings[found].standing;
        let wins = if engine < opponent { wins } else { losses };
        Some((wins as f64 + draws as f64 / 2.0, games))
    }

    /// What a reader must know before trusting the figures.
    pub fn warnings(&self) -> Vec<String> {
        let (games, groups) = (self.games, self.group_count());
        let repeats: u64 = self.pairings.iter().map(|pairing| pairing.standing.repeats).sum();
        let is_unrated = |engine: &Entry| engine.group.is_some() && engine.rating.value.is_nan();
        let warnings = [
            (repeats * 10 > games).then(|| {
                format!(
                    "{repeats} of {games} games repeat an earlier one move for move, which widens \
                     the intervals. Use more openings, or a limit of time."
                )
            }),
            (groups > 1).then(|| {
                format!(
                    "{groups} groups of players never met, and are rated apart: ratings compare \
                     only within a group, unless each has an --anchor."
                )
            }),
            (self.engines.iter().any(is_unrated))
                .then(|| format!("a group of more than {MAX_GROUP} players gets no ratings.")),
        ];
        let mut warnings: Vec<_> =
            self.skipped.warnings().chain(warnings.into_iter().flatten()).collect();
        for Entry { name, resources, .. } in &self.engines {
            let name = printable(name);
            if let (true, Some(cores)) = (resources.uses_several_cores, resources.cores) {
                warnings.push(format!(
                    "{name} uses several cores: {cores:.1} on average in its turns."
                ));
            }
            if let (true, Some(cores)) =
                (resources.thinks_in_rivals_time, resources.cores_in_rivals_time)
            {
                warnings.push(format!(
                    "{name} thinks in its rival's time, on {cores:.1} cores on average."
                ));
            }
        }
        warnings
    }
}

impl fmt::Display for Performance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}
