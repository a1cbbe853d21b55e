//! The settings of training, which change as a network learns.
//!
//! A young network gains most from many cheap games and large steps. A trained one holds more than
//! a few new games can tell it, and the same steps would wipe that out.

use super::selfplay::Labels;

/// Experience, counted in positions learnt from, up to which a network is young.
const YOUNG: f64 = 5e5;
/// From here on a network learns from leaves, and only the rate still changes.
const MATURE: f64 = 1e8;
/// The rate keeps its first value up to this experience, and then halves as that grows fourfold.
const BOLD: f64 = 4e6;
const FIRST_RATE: f64 = 0.01;
/// Leaves come in batches four times as large, whose steps may be twice as long for the same noise.
const LEAF_RATE_FACTOR: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub labels: Labels,
    /// Iterations for each labelled position.
    pub nodes: u64,
    /// How often each position is used, on average.
    pub passes: f64,
    pub batch: usize,
    /// Before annealing.
    pub rate: f32,
    /// The part of each value target that is the game's result. Without it, news of the endings
    /// reaches the openings of a fresh network only over many generations.
    pub result_share: f32,
}

impl Recipe {
    /// For random weights and a fixed set of games, which are all that the network will ever see.
    pub const FIRST_FIT: Self = Self {
        labels: Labels::Plies,
        nodes: 0,
        passes: 4.0,
        batch: 4096,
        rate: 0.01,
        result_share: 0.3,
    };

    /// The kind of positions that suits a network that has learnt from this many.
    pub fn labels_at(experience: u64) -> Labels {
        if (experience as f64) < MATURE {
            Labels::Plies
        } else {
            Labels::Leaves
        }
    }

    /// For a network that has learnt from this many positions.
    pub fn at(experience: u64, labels: Labels) -> Self {
        let for_plies = Self::for_plies(experience);
        match labels {
            Labels::Plies => for_plies,
            Labels::Leaves => Self {
                labels,
                nodes: 200,
                batch: 16_384,
                rate: (LEAF_RATE_FACTOR * for_plies.rate).min(FIRST_RATE as f32),
                ..for_plies
            },
        }
    }

    fn for_plies(experience: u64) -> Self {
        let experience = experience as f64;
        let maturity = ((experience / YOUNG).ln() / (MATURE / YOUNG).ln()).clamp(0.0, 1.0);
        let between = |young: f64, mature: f64| young * (mature / young).powf(maturity);
        Self {
            labels: Labels::Plies,
            nodes: between(32.0, 400.0).round() as u64,
            passes: between(2.0, 1.0),
            batch: between(2048.0, 4096.0).round() as usize,
            rate: (FIRST_RATE * (BOLD / experience).sqrt().min(1.0)) as f32,
            result_share: between(0.2, 0.05) as f32,
        }
    }

    pub fn steps(&self, positions: usize) -> u64 {
        (self.passes * positions as f64 / self.batch as f64).ceil() as u64
    }
}

/// The settings that the user has fixed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub labels: Option<Labels>,
    pub nodes: Option<u64>,
    pub passes: Option<f64>,
    pub batch: Option<usize>,
    pub rate: Option<f32>,
    pub result_share: Option<f32>,
}

impl Overrides {
    /// All but the `labels`, which choose the recipe.
    pub(super) fn applied_to(self, recipe: Recipe) -> Recipe {
        Recipe {
            labels: recipe.labels,
            nodes: self.nodes.unwrap_or(recipe.nodes),
            passes: self.passes.unwrap_or(recipe.passes),
            batch: self.batch.unwrap_or(recipe.batch),
            rate: self.rate.unwrap_or(recipe.rate),
            result_share: self.result_share.unwrap_or(recipe.result_share),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::start::TRAINED_EXPERIENCE;

    #[test]
    fn experience_brings_deeper_searches_and_smaller_steps() {
        let [young, trained, defeated] =
            [0, 1, 4].map(|n| Recipe::at(n * TRAINED_EXPERIENCE, Labels::Plies));
        assert_eq!(
            young,
            Recipe {
                labels: Labels::Plies,
                nodes: 32,
                passes: 2.0,
                batch: 2048,
                rate: 0.01,
                result_share: 0.2
            }
        );
        assert_eq!((trained.nodes, trained.batch, trained.steps(4096)), (400, 4096, 1));
        assert!(trained.rate < young.rate / 15.0);
        assert_eq!(defeated, Recipe { rate: trained.rate / 2.0, ..trained });
    }

    #[test]
    fn a_trained_network_learns_from_leaves_and_halves_their_rate_after_a_defeat() {
        assert_eq!([0, TRAINED_EXPERIENCE].map(Recipe::labels_at), [Labels::Plies, Labels::Leaves]);
        let [young, trained, defeated] =
            [0, 1, 4].map(|n| Recipe::at(n * TRAINED_EXPERIENCE, Labels::Leaves));
        assert_eq!(young.rate.to_string(), "0.01");
        assert_eq!(defeated, Recipe { rate: trained.rate / 2.0, ..trained });
    }
}
