//! Results, and the Elo difference that they suggest.

use std::f64::consts::LN_10;
use std::ops::AddAssign;

use serde::Serialize;

/// The normal distribution holds 95% within this many deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// Normalised Elo for each standard deviation of one game's score.
pub const NORMALISED_SCALE: f64 = 800.0 / LN_10;

/// One side's results. Each array goes from worst to best, in steps of half a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Losses, draws and wins, in all games.
    pub games: [u64; 3],
    pub pairs: [u64; 5],
    /// The games that are in no pair.
    pub unpaired: [u64; 3],
}

/// A value with its 95% interval. JSON has no infinity, so there it becomes `null`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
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

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        (self.games[1] as f64 / 2.0 + self.games[2] as f64) / self.count() as f64
    }

    /// The standard error of the score. A pair is one sample, as its games share an opening.
    fn standard_error(&self) -> f64 {
        let squares = |counts: &[u64], games: f64| -> f64 {
            let deviation = |halves: usize| halves as f64 / 2.0 - games * self.score();
            counts.iter().enumerate().map(|(halves, &n)| n as f64 * deviation(halves).powi(2)).sum()
        };
        (squares(&self.pairs, 2.0) + squares(&self.unpaired, 1.0)).sqrt() / self.count() as f64
    }

    pub fn elo(&self) -> Estimate {
        self.estimate(|score| -400.0 * (1.0 / score.clamp(0.0, 1.0) - 1.0).log10() + 0.0)
    }

    /// The lead in units of its own noise, which compares across openings and time controls.
    pub fn normalised_elo(&self) -> Estimate {
        let deviation = self.standard_error() * (self.count() as f64).sqrt();
        self.estimate(|score| (score - 0.5) / deviation * NORMALISED_SCALE)
    }

    fn estimate(&self, scale: impl Fn(f64) -> f64) -> Estimate {
        let (score, reach) = (self.score(), Z_95 * self.standard_error());
        Estimate { value: scale(score), low: scale(score - reach), high: scale(score + reach) }
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Self) {
        let sums = self.games.iter_mut().chain(&mut self.pairs).chain(&mut self.unpaired);
        for (sum, count) in sums.zip(other.games.iter().chain(&other.pairs).chain(&other.unpaired))
        {
            *sum += count;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(estimate: Estimate, value: f64, error: f64) {
        assert!((estimate.value - value).abs() < 0.01, "{estimate:?}");
        assert!(((estimate.high - estimate.low) / 2.0 - error).abs() < 0.01, "{estimate:?}");
    }

    #[test]
    fn pairs_give_the_values_of_fastchess() {
        let results =
            Results { games: [185, 118, 277], pairs: [34, 54, 63, 64, 75], unpaired: [0; 3] };
        assert_near(results.elo(), 55.58, 27.65);
        assert_near(results.normalised_elo(), 57.94, 28.28);
        assert_near(results.reversed().elo(), -55.58, 27.65);
    }

    #[test]
    fn unpaired_games_are_samples_of_their_own() {
        // A score of 0.5 with a standard error of 0.05.
        let results = Results { games: [50, 0, 50], pairs: [0; 5], unpaired: [50, 0, 50] };
        assert_near(results.elo(), 0.0, 68.99);
    }
}
