//! The heads in floating point: how far they are from their targets, and the gradient of that.

use super::matrix::{add_scaled, dot};
use super::samples::Sample;
use crate::engine::network::shape::{
    DOUBT_REACH, HEAD_GAIN, IMAGES, MIDDLE_DOUBT, POLICY_HEADS, STACK_HEADS,
};
use crate::engine::network::{Layout, Stance};
use crate::engine::prover::Forecast;

/// The search gains more from a good value than from a good policy.
const POLICY_WEIGHT: f32 = 0.06;
/// The value's loss counts once at this doubt, and for more in quieter positions.
const USUAL_DOUBT: f32 = 0.35;
/// Makes doubts as large as those that the search's constants are tuned for. A search differs from a
/// network by more than the teacher of the built-in ones did.
const DOUBT_PRICE: f32 = 2.0;
/// The weight of a forecast's size against its odds.
const SIZE_WEIGHT: f32 = 0.15;
const LARGE_ERROR: f32 = 2.0;

/// How far the outputs are from their targets, as Kullback-Leibler divergences summed over samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
    /// The squared error of a cost network, which has no policy.
    pub size: f64,
    /// What the gradient is the gradient of.
    pub total: f64,
    pub samples: usize,
}

impl Loss {
    pub fn add(&mut self, other: Self) {
        self.value += other.value;
        self.policy += other.policy;
        self.size += other.size;
        self.total += other.total;
        self.samples += other.samples;
    }

    /// The text of a cost network's loss.
    pub fn of_forecasts(&self) -> String {
        format!("value loss {:.5}, size loss {:.4}", self.mean(self.value), self.mean(self.size))
    }

    fn mean(&self, sum: f64) -> f64 {
        sum / self.samples.max(1) as f64
    }
}

impl std::fmt::Display for Loss {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (value, policy) = (self.mean(self.value), self.mean(self.policy));
        write!(f, "value loss {value:.5}, policy loss {policy:.4}")
    }
}

/// The heads during one batch.
pub struct Heads<'a> {
    layout: Layout,
    weights: &'a [f32],
    /// The policy heads with their weights for all images side by side, and the gradient of those.
    policy: Vec<Vec<f32>>,
    by_policy: Vec<Vec<f32>>,
    loss: Loss,
}

impl<'a> Heads<'a> {
    pub fn new(layout: &Layout, weights: &'a [f32]) -> Self {
        let policy = |head| {
            (0..IMAGES)
                .flat_map(|image| &weights[layout.policy_weights(head, image)])
                .copied()
                .collect()
        };
        Self {
            layout: *layout,
            weights,
            policy: (0..POLICY_HEADS).map(policy).collect(),
            by_policy: vec![vec![0.0; layout.shape.first_width()]; POLICY_HEADS],
            loss: Loss::default(),
        }
    }

    pub fn sums(&self, stack: usize, features: &[f32]) -> [f32; STACK_HEADS] {
        let [heads, biases] = [self.layout.head, self.layout.head_bias]
            .map(|it| &self.weights[it.of_stack(stack).range()]);
        std::array::from_fn(|head| dot(features, &heads[head * features.len()..]) + biases[head])
    }

    pub fn logit(&self, head: usize, features: &[f32]) -> f32 {
        dot(&self.policy[head], features)
    }

    /// Adds a sample's loss, its `slopes` in the features, and its part of the `gradient`.
    pub fn judge(
        &mut self,
        sample: &Sample,
        stance: Stance,
        features: &[f32],
        slopes: &mut [f32],
        gradient: &mut [f32],
    ) {
        self.loss.samples += 1;
        let stack = stance.stack(sample.phase(self.layout.shape));
        let [heads, biases] =
            [self.layout.head, self.layout.head_bias].map(|all| all.of_stack(stack).range());
        let sums = self.sums(stack, features);
        let by_sum = match sample.proof {
            None => self.judge_opinion(sample, sums),
            Some(proof) => self.judge_forecast(sample, proof.size, sums),
        };
        for (head, slope) in by_sum.into_iter().enumerate() {
            let row = heads.start + head * features.len();
            add_scaled(&mut gradient[row..], slope, features);
            add_scaled(slopes, slope, &self.weights[row..]);
            gradient[biases.start + head] += slope;
        }
        self.judge_policy(sample, stance, features, slopes);
    }

    /// Adds the policy's part of the gradient.
    pub fn finish(self, gradient: &mut [f32]) -> Loss {
        for (head, slopes) in self.by_policy.iter().enumerate() {
            for (image, slopes) in slopes.chunks(slopes.len() / IMAGES).enumerate() {
                add_scaled(&mut gradient[self.layout.policy_weights(head, image)], 1.0, slopes);
            }
        }
        self.loss
    }

    /// Returns the slope in each sum.
    ///
    /// The total takes `loss / doubt² + 2 doubt²`. That is least when the doubt is the fourth root
    /// of half the loss to be expected, and it keeps sharp positions from drowning out the quiet ones.
    fn judge_opinion(&mut self, sample: &Sample, sums: [f32; 2]) -> [f32; 2] {
        let [value, output] = sums.map(|sum| (HEAD_GAIN * sum).tanh());
        let loss = value_loss(sample.value, value);
        let doubt = MIDDLE_DOUBT + DOUBT_REACH * output;
        let weight = (USUAL_DOUBT / doubt).powi(2);
        let price = DOUBT_PRICE * (USUAL_DOUBT * doubt).powi(2);
        self.loss.value += f64::from(loss);
        self.loss.total += f64::from(weight * loss + price);
        let by_doubt = 2.0 * (price - weight * loss) / doubt;
        [weight * (value - sample.value), by_doubt * DOUBT_REACH * (1.0 - output * output)]
            .map(|slope| HEAD_GAIN * slope)
    }

    /// Returns the slope in each sum. An error in the size counts by its square, and beyond
    /// `LARGE_ERROR` only in proportion.
    fn judge_forecast(&mut self, sample: &Sample, size: f32, sums: [f32; 2]) -> [f32; 2] {
        let value = (HEAD_GAIN * sums[0]).tanh();
        let loss = value_loss(sample.value, value);
        let error = Forecast::from_heads(&sample.position, sums).size - size;
        let pull = error.clamp(-LARGE_ERROR, LARGE_ERROR);
        self.loss.value += f64::from(loss);
        self.loss.size += f64::from(error * error);
        self.loss.total += f64::from(loss + SIZE_WEIGHT * pull * (error - pull / 2.0));
        [HEAD_GAIN * (value - sample.value), SIZE_WEIGHT * pull]
    }

    fn judge_policy(
        &mut self,
        sample: &Sample,
        stance: Stance,
        features: &[f32],
        slopes: &mut [f32],
    ) {
        let total: f32 = sample.policy.iter().copied().map(f32::from).sum();
        if total == 0.0 {
            return;
        }
        let moves = sample.position.legal_moves();
        let heads = || moves.iter().map(|&at| stance.policy_head(sample.symmetry.square(at)));
        let mut odds: Vec<f32> = heads().map(|head| self.logit(head, features)).collect();
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        for logit in &mut odds {
            *logit = (*logit - top).exp();
        }
        let all_odds: f32 = odds.iter().sum();
        for ((head, odds), &visits) in heads().zip(odds).zip(sample.policy) {
            let (prior, target) = (odds / all_odds, f32::from(visits) / total);
            let loss = divergence(target, prior);
            self.loss.policy += f64::from(loss);
            self.loss.total += f64::from(POLICY_WEIGHT * loss);
            let slope = POLICY_WEIGHT * (prior - target);
            add_scaled(&mut self.by_policy[head], slope, features);
            add_scaled(slopes, slope, &self.policy[head]);
        }
    }
}

fn value_loss(target: f32, value: f32) -> f32 {
    let [target, score] = [target, value].map(|value| f32::midpoint(value, 1.0));
    divergence(target, score) + divergence(1.0 - target, 1.0 - score)
}

/// One outcome's term of a Kullback-Leibler divergence.
fn divergence(target: f32, predicted: f32) -> f32 {
    if target > 0.0 {
        target * (target / predicted.max(1e-9)).ln()
    } else {
        0.0
    }
}
