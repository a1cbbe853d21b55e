//! The generalised sequential probability ratio test on pairs of games, after Michel Van den
//! Bergh. It agrees with fastchess.

use std::f64::consts::SQRT_2;
use std::fmt;

use anyhow::{bail, ensure, Context};
use serde::Serialize;

use super::results::NORMALISED_SCALE;

/// A value for each result that a pair can have.
type PerResult = [f64; 5];

const SCORES: PerResult = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Stands in for a count of zero, which would leave a hypothesis nowhere to put its weight.
const EMPTY_COUNT: f64 = 0.001;
/// Not far beyond this, the normalised model's first guess has no distribution that fits it.
const MAX_ELO: f64 = 200.0;

/// The scale of the two hypotheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    Normalised,
    Logistic,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    alpha: f64,
    beta: f64,
    pub model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub lower_bound: f64,
    pub upper_bound: f64,
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    /// Reads `elo0=E elo1=E [alpha=A] [beta=B] [model=M]`.
    pub fn parse(words: &[String]) -> anyhow::Result<Self> {
        let mut test = Self {
            elo0: f64::NAN,
            elo1: f64::NAN,
            alpha: 0.05,
            beta: 0.05,
            model: Model::Normalised,
        };
        for word in words.iter().flat_map(|words| words.split_whitespace()) {
            let word = word.to_lowercase();
            let (key, value) = word.split_once('=').unwrap_or((&word, ""));
            let number =
                || value.parse().ok().with_context(|| format!("--sprt {key} needs a number"));
            match (key, value) {
                ("elo0", _) => test.elo0 = number()?,
                ("elo1", _) => test.elo1 = number()?,
                ("alpha", _) => test.alpha = number()?,
                ("beta", _) => test.beta = number()?,
                ("model", "normalised" | "normalized") => test.model = Model::Normalised,
                ("model", "logistic") => test.model = Model::Logistic,
                _ => bail!(
                    "--sprt takes elo0, elo1, alpha, beta and model=normalised|logistic, not {word}"
                ),
            }
        }
        ensure!(
            -MAX_ELO <= test.elo0 && test.elo0 < test.elo1 && test.elo1 <= MAX_ELO,
            "--sprt needs elo0 below elo1, both within {MAX_ELO} of 0"
        );
        ensure!(
            test.alpha > 0.0 && test.beta > 0.0 && test.alpha + test.beta < 1.0,
            "--sprt needs alpha and beta above 0, with a sum below 1"
        );
        Ok(test)
    }

    pub(super) fn state(self, pairs: PerResult) -> SprtState {
        let llr = self.llr(pairs);
        let lower_bound = (self.beta / (1.0 - self.alpha)).ln();
        let upper_bound = ((1.0 - self.beta) / self.alpha).ln();
        let accepted = if llr >= upper_bound {
            Some(Hypothesis::H1)
        } else if llr <= lower_bound {
            Some(Hypothesis::H0)
        } else {
            None
        };
        SprtState { test: self, llr, lower_bound, upper_bound, accepted }
    }

    fn llr(self, pairs: PerResult) -> f64 {
        if pairs.iter().sum::<f64>() == 0.0 {
            return 0.0;
        }
        let counts = pairs.map(|count| count.max(EMPTY_COUNT));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let [p0, p1] = [self.elo0, self.elo1].map(|elo| self.most_likely(seen, elo));
        dot(counts, std::array::from_fn(|result| (p1[result] / p0[result]).ln()))
    }

    /// Of the distributions with this Elo, the one that best explains what was seen.
    fn most_likely(self, seen: PerResult, elo: f64) -> PerResult {
        if self.model == Model::Logistic {
            let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return constrain(seen, SCORES.map(|score| score - mean));
        }
        // The constraint depends on the answer's own mean and deviation, so it is refined in turns.
        let lead = SQRT_2 * elo / NORMALISED_SCALE;
        (0..20).fold([0.2; 5], |guess, _| {
            let mean = dot(guess, SCORES);
            let squares = SCORES.map(|score| (score - mean).powi(2));
            let deviation = dot(guess, squares).sqrt();
            let offsets = std::array::from_fn(|result| {
                SCORES[result] - 0.5 - lead * (deviation + squares[result] / deviation) / 2.0
            });
            constrain(seen, offsets)
        })
    }
}

fn dot(left: PerResult, right: PerResult) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// The distribution that best explains `seen` among those under which `offsets` average zero.
/// It has the form `seen / (1 + multiplier * offset)`, and bisection finds the multiplier.
fn constrain(seen: PerResult, offsets: PerResult) -> PerResult {
    let tilted =
        |multiplier: f64| std::array::from_fn(|i| seen[i] / (1.0 + multiplier * offsets[i]));
    let mut low = -1.0 / offsets.into_iter().fold(f64::MIN, f64::max);
    let mut high = -1.0 / offsets.into_iter().fold(f64::MAX, f64::min);
    for _ in 0..60 {
        let middle = low.midpoint(high);
        if dot(tilted(middle), offsets) > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    tilted(low.midpoint(high))
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test, llr, lower_bound, upper_bound, .. } = self;
        let model = match test.model {
            Model::Normalised => "normalised",
            Model::Logistic => "logistic",
        };
        let verdict = match self.accepted {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None => "undecided",
        };
        write!(f, "SPRT of {model} Elo {} against {}: ", test.elo0, test.elo1)?;
        write!(f, "LLR {llr:.2} ({lower_bound:.2}, {upper_bound:.2}), {verdict}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(test: &str, pairs: [u64; 5]) -> SprtState {
        Sprt::parse(&[test.into()]).unwrap().state(pairs.map(|count| count as f64))
    }

    #[test]
    fn the_ratio_is_that_of_fastchess() {
        let (h0, h1) = (Some(Hypothesis::H0), Some(Hypothesis::H1));
        for (pairs, test, llr, accepted) in [
            ([365, 16618, 36229, 16974, 390], "elo0=0 elo1=2", 2.25, None),
            ([127, 4883, 10712, 5150, 104], "elo0=-1.75 elo1=0.25", 3.01, h1),
            ([223, 9863, 21279, 10037, 246], "elo0=0.5 elo1=2.5 model=logistic", -3.07, h0),
            ([871, 26175, 55983, 26678, 821], "elo0=0 elo1=2 model=logistic", -4.98, h0),
            ([0, 0, 0, 0, 5550], "elo0=0 elo1=5", 111.82, h1),
        ] {
            let state = state(test, pairs);
            assert!((state.llr / llr - 1.0).abs() < 0.01, "{state:?}");
            assert_eq!(state.accepted, accepted);
        }
    }

    #[test]
    fn lopsided_results_point_the_right_way_at_the_widest_bounds() {
        for model in ["normalised", "logistic"] {
            for elo in [1.0, 50.0, MAX_ELO] {
                let test = format!("elo0=-{elo} elo1={elo} model={model}");
                for pairs in
                    [[0, 0, 0, 0, 1], [0, 0, 0, 90, 0], [0, 0, 9000, 1, 0], [1, 0, 0, 0, 9]]
                {
                    let llr = state(&test, pairs).llr;
                    assert!(llr > 0.0 && llr.is_finite(), "{test} {pairs:?} {llr}");
                }
            }
        }
    }

    #[test]
    fn impossible_tests_are_refused() {
        for test in ["elo0=0", "elo0=5 elo1=0", "elo0=0 elo1=inf", "elo0=0 elo1=5 alpha=0", "x=1"] {
            assert!(Sprt::parse(&[test.into()]).is_err(), "{test}");
        }
    }
}
