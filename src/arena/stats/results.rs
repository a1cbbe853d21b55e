//! One side's results, counted by game and by pair.

use std::ops::AddAssign;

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
