//! One side's results, counted by game and by pair, and the Elo difference that they suggest.

use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;

/// Each array goes from worst to best, in steps of half a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Losses, draws and wins, in all games.
    pub games: [u64; 3],
    pub pairs: [u64; 5],
    /// The games that are in no pair.
    pub unpaired: [u64; 3],
    /// The games that repeat an earlier one move for move.
    pub repeats: u64,
    /// In how many ways two games can be picked that are alike.
    pub twins: u64,
}

impl Results {
    /// The same games as the opponent sees them.
    pub fn reversed(mut self) -> Self {
        self.games.reverse();
        self.pairs.reverse();
        self.unpaired.reverse();
        self
    }

    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[1] as f64 / 2.0 + self.games[2] as f64
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.points() / self.count() as f64
    }

    /// How often the average game was played, or Kish's design effect. A game played k times moves
    /// the score k times as far, so repeats multiply the variance by this.
    pub fn redundancy(&self) -> f64 {
        1.0 + 2.0 * self.twins as f64 / self.count().max(1) as f64
    }

    /// The number of distinct games that would tell as much.
    pub fn effective_games(&self) -> f64 {
        self.count() as f64 / self.redundancy()
    }

    /// The number of independent samples. A pair is one, as its games share an opening.
    pub fn effective_samples(&self) -> f64 {
        self.pairs.iter().chain(&self.unpaired).sum::<u64>() as f64 / self.redundancy()
    }

    pub fn effective_pairs(&self) -> [f64; 5] {
        self.pairs.map(|count| count as f64 / self.redundancy())
    }

    /// The variance of the sum of the points, judged by their scatter around an expected score.
    pub fn variance_around(&self, score: f64) -> f64 {
        let squares = |counts: &[u64], games: f64| -> f64 {
            let deviation = |halves: usize| halves as f64 / 2.0 - games * score;
            counts.iter().enumerate().map(|(halves, &n)| n as f64 * deviation(halves).powi(2)).sum()
        };
        (squares(&self.pairs, 2.0) + squares(&self.unpaired, 1.0)) * self.redundancy()
    }

    fn standard_error(&self) -> f64 {
        self.variance_around(self.score()).sqrt() / self.count() as f64
    }

    /// Samples that all score alike have no scatter, yet a rare kind may not have shown. So the
    /// interval always leaves room for the largest share of losses, or of wins, that so many
    /// samples could have missed: the Clopper-Pearson bound for a count of zero.
    fn score_estimate(&self) -> Estimate {
        let Estimate { value, low, high } = Estimate::around(self.score(), self.standard_error());
        let unseen = 1.0 - TAIL.powf(1.0 / self.effective_samples());
        Estimate {
            value,
            low: low.min(value - unseen * value),
            high: high.max(value + unseen * (1.0 - value)),
        }
    }

    pub fn elo(&self) -> Estimate {
        // Adding zero turns -0 into 0.
        self.score_estimate()
            .map(|score| -400.0 * (1.0 / score.clamp(0.0, 1.0) - 1.0).log10() + 0.0)
    }

    /// The lead in units of its own noise, which compares across openings and time controls.
    pub fn normalised_elo(&self) -> Estimate {
        let error = self.standard_error();
        // Of samples that all score alike, only rounding is left.
        if error < 1e-12 {
            return Estimate::UNKNOWN;
        }
        let deviation = error * self.effective_games().sqrt();
        self.score_estimate().map(|score| (score - 0.5) / deviation * NORMALISED_SCALE)
    }

    /// The likelihood of superiority. It passes 97.5% just as the interval of the Elo leaves 0.
    pub fn los(&self) -> f64 {
        let Estimate { value, low, high } = self.score_estimate();
        let reach = if value > 0.5 { value - low } else { high - value };
        libm::erfc((0.5 - value) / reach * Z_95 / SQRT_2) / 2.0
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Self) {
        let sums = self.games.iter_mut().chain(&mut self.pairs).chain(&mut self.unpaired);
        for (sum, count) in sums.zip(other.games.iter().chain(&other.pairs).chain(&other.unpaired))
        {
            *sum += count;
        }
        self.repeats += other.repeats;
        self.twins += other.twins;
    }
}

/// The normal distribution holds 95% within this many deviations.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// The chance that a 95% interval leaves on each side.
const TAIL: f64 = 0.025;

/// Elo for each unit of the natural logarithm of the odds.
pub const LOGISTIC_SCALE: f64 = 400.0 / LN_10;
/// Normalised Elo for each standard deviation of one game's score.
pub const NORMALISED_SCALE: f64 = 800.0 / LN_10;

/// A value with its 95% interval. JSON has no infinity, so there it becomes `null`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub const UNKNOWN: Self = Self { value: f64::NAN, low: f64::NAN, high: f64::NAN };

    pub(super) fn around(value: f64, standard_error: f64) -> Self {
        Self { value, low: value - Z_95 * standard_error, high: value + Z_95 * standard_error }
    }

    fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        Self { value: scale(self.value), low: scale(self.low), high: scale(self.high) }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.value.is_nan() {
            return f.write_str("unknown");
        }
        write!(f, "{:+.1} [{:+.1}, {:+.1}]", self.value, self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(estimate: Estimate, value: f64, error: f64) {
        assert!((estimate.value - value).abs() < 0.01, "{estimate:?}");
        assert!(((estimate.high - estimate.low) / 2.0 - error).abs() < 0.01, "{estimate:?}");
    }

    fn paired(games: [u64; 3], pairs: [u64; 5]) -> Results {
        Results { games, pairs, ..Results::default() }
    }

    #[test]
    fn pairs_give_the_values_of_fastchess() {
        let results = paired([185, 118, 277], [34, 54, 63, 64, 75]);
        assert_near(results.elo(), 55.58, 27.65);
        assert_near(results.normalised_elo(), 57.94, 28.28);
        assert_near(results.reversed().elo(), -55.58, 27.65);
    }

    #[test]
    fn unpaired_games_are_samples_of_their_own() {
        // A score of 0.5 with a standard error of 0.05, and then one deviation above it.
        let unpaired = |games| Results { games, unpaired: games, ..Results::default() };
        assert_near(unpaired([50, 0, 50]).elo(), 0.0, 68.99);
        assert!((unpaired([4950, 0, 5050]).los() - 0.8413).abs() < 1e-3);
        assert!((unpaired([5050, 0, 4950]).los() - 0.1587).abs() < 1e-3);
    }

    #[test]
    fn playing_every_game_again_adds_nothing() {
        let once = paired([185, 118, 277], [34, 54, 63, 64, 75]);
        let thrice = Results {
            repeats: 2 * 580,
            twins: 3 * 580,
            ..paired(once.games.map(|n| 3 * n), once.pairs.map(|n| 3 * n))
        };
        assert_near(thrice.elo(), 55.58, 27.65);
        assert_near(thrice.normalised_elo(), 57.94, 28.28);
        assert!((thrice.los() - once.los()).abs() < 1e-12);
    }

    #[test]
    fn samples_that_all_score_alike_leave_room_for_doubt() {
        // A hundred pairs can miss a kind that makes up 3.62%.
        let level = paired([100, 0, 100], [0, 0, 100, 0, 0]);
        assert_near(level.elo(), 0.0, 12.59);
        assert!((level.los() - 0.5).abs() < 1e-12);
        assert!(level.normalised_elo().value.is_nan());

        let sweep = paired([0, 0, 200], [0, 0, 0, 0, 100]).elo();
        assert!(sweep.value.is_infinite() && (sweep.low - 570.0).abs() < 0.1, "{sweep:?}");
    }
}
