//! The network in floating point: its loss on a batch, and the gradient of that.

use std::ops::Range;

use multiversion::multiversion;

use super::matrix::{add_scaled, dot, Matrix};
use super::rows::{Rows, SUMS};
use super::samples::Sample;
use crate::network::shape::{
    Tensor, FEATURES, FIRST_WIDTH, HEAD, HEAD_BIAS, HIDDEN_WIDTH, IMAGE_WIDTH, SECOND, SECOND_BIAS,
    THIRD, THIRD_BIAS, VALUE_GAIN, VALUE_HEAD, WEIGHT_COUNT,
};
use crate::network::{Entry, Patterns};

/// Samples pass through the layers this many at a time, which keeps them in the cache.
const CHUNK: usize = 128;
const HALF: usize = IMAGE_WIDTH / 2;
/// The search gains more from a good value than from a good policy.
const POLICY_WEIGHT: f32 = 0.06;

/// A dense layer, whose outputs follow its inputs among the features.
struct Layer {
    matrix: Tensor,
    biases: Tensor,
    inputs: Range<usize>,
}

const LAYERS: [Layer; 2] = [
    Layer { matrix: SECOND, biases: SECOND_BIAS, inputs: 0..FIRST_WIDTH },
    Layer { matrix: THIRD, biases: THIRD_BIAS, inputs: FIRST_WIDTH..FIRST_WIDTH + HIDDEN_WIDTH },
];

/// How far the outputs are from their targets, as Kullback-Leibler divergences summed over samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
    pub samples: usize,
}

impl Loss {
    pub fn add(&mut self, other: Self) {
        self.value += other.value;
        self.policy += other.policy;
        self.samples += other.samples;
    }

    /// What the gradient is the gradient of.
    #[cfg(test)]
    pub fn total(self) -> f64 {
        self.value + f64::from(POLICY_WEIGHT) * self.policy
    }
}

impl std::fmt::Display for Loss {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [value, policy] = [self.value, self.policy].map(|sum| sum / self.samples.max(1) as f64);
        write!(f, "value loss {value:.5}, policy loss {policy:.4}")
    }
}

/// One thread's buffers.
pub struct Workspace {
    rows: Rows,
    sums: Vec<f32>,
    features: Vec<f32>,
    /// The loss's slope in each feature.
    slopes: Vec<f32>,
    pub gradient: Vec<f32>,
    pub loss: Loss,
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            rows: Rows::new(),
            sums: vec![0.0; CHUNK * SUMS],
            features: Vec::new(),
            slopes: Vec::new(),
            gradient: vec![0.0; WEIGHT_COUNT],
            loss: Loss::default(),
        }
    }

    /// Sets `loss` and `gradient` to their sums over the samples.
    pub fn run(&mut self, weights: &[f32], samples: &[Sample]) {
        self.gradient.fill(0.0);
        self.loss = Loss { samples: samples.len(), ..Loss::default() };
        let entries =
            |sample: &Sample| Patterns::get().entries(&sample.symmetry.position(&sample.position));
        let boards: Vec<[Entry; 9]> = samples.iter().map(entries).collect();
        self.rows.forward(weights, boards.as_flattened());
        let turned = LAYERS.map(|layer| {
            Matrix::new(&weights[layer.matrix.range()], HIDDEN_WIDTH).transposed_copy()
        });
        for (samples, boards) in samples.chunks(CHUNK).zip(boards.chunks(CHUNK)) {
            self.forward(weights, boards);
            self.slopes.clear();
            self.slopes.resize(self.features.len(), 0.0);
            for (index, sample) in samples.iter().enumerate() {
                self.judge_value(weights, index, sample);
                self.judge_policy(weights, index, sample);
            }
            self.backward(&turned, boards);
        }
        self.rows.backward(weights, &mut self.gradient);
    }

    fn forward(&mut self, weights: &[f32], boards: &[[Entry; 9]]) {
        self.features.resize(boards.len() * FEATURES, 0.0);
        let buffers = self.sums.chunks_mut(SUMS).zip(self.features.chunks_mut(FEATURES));
        for (boards, (sums, features)) in boards.iter().zip(buffers) {
            self.rows.sum(boards, sums);
            products(sums, features);
        }
        let mut outputs = vec![0.0; CHUNK * HIDDEN_WIDTH];
        for layer in &LAYERS {
            let matrix = Matrix::new(&weights[layer.matrix.range()], HIDDEN_WIDTH);
            layer.inputs_of(&self.features).times_into(matrix, &mut outputs, HIDDEN_WIDTH);
            for (features, sums) in
                self.features.chunks_mut(FEATURES).zip(outputs.chunks(HIDDEN_WIDTH))
            {
                let sums = sums.iter().zip(&weights[layer.biases.range()]);
                for (feature, (sum, bias)) in features[layer.inputs.end..].iter_mut().zip(sums) {
                    *feature = clip(sum + bias);
                }
            }
        }
    }

    /// The output of a head for sample `index` of the chunk that was run last.
    pub fn output(&self, weights: &[f32], index: usize, head: usize) -> f32 {
        let features = &self.features[index * FEATURES..][..FEATURES];
        dot(features, &weights[HEAD.range()][head * FEATURES..]) + weights[HEAD_BIAS.range()][head]
    }

    fn judge_value(&mut self, weights: &[f32], index: usize, sample: &Sample) {
        let logit = 2.0 * VALUE_GAIN * self.output(weights, index, VALUE_HEAD);
        let (score, target) = (1.0 / (1.0 + (-logit).exp()), f32::midpoint(sample.value, 1.0));
        self.loss.value += divergence(target, score) + divergence(1.0 - target, 1.0 - score);
        self.head_backward(weights, index, VALUE_HEAD, 2.0 * VALUE_GAIN * (score - target));
    }

    fn judge_policy(&mut self, weights: &[f32], index: usize, sample: &Sample) {
        let total: f32 = sample.policy.iter().copied().map(f32::from).sum();
        if total == 0.0 {
            return;
        }
        let moves = sample.position.legal_moves();
        let heads = || moves.iter().map(|&square| sample.symmetry.square(square).index());
        let mut odds: Vec<f32> = heads().map(|head| self.output(weights, index, head)).collect();
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        for logit in &mut odds {
            *logit = (*logit - top).exp();
        }
        let all_odds: f32 = odds.iter().sum();
        for ((head, odds), &visits) in heads().zip(odds).zip(sample.policy) {
            let (prior, target) = (odds / all_odds, f32::from(visits) / total);
            self.loss.policy += divergence(target, prior);
            self.head_backward(weights, index, head, POLICY_WEIGHT * (prior - target));
        }
    }

    fn head_backward(&mut self, weights: &[f32], index: usize, head: usize, slope: f32) {
        let (sample, row) = (index * FEATURES..(index + 1) * FEATURES, head * FEATURES);
        add_scaled(&mut self.gradient[HEAD.range()][row..], slope, &self.features[sample.clone()]);
        add_scaled(&mut self.slopes[sample], slope, &weights[HEAD.range()][row..]);
        self.gradient[HEAD_BIAS.range()][head] += slope;
    }

    /// `turned` are the layers' matrices, transposed.
    fn backward(&mut self, turned: &[Vec<f32>; 2], boards: &[[Entry; 9]]) {
        let mut by_sum = Vec::with_capacity(CHUNK * HIDDEN_WIDTH);
        for (layer, turned) in LAYERS.iter().zip(turned).rev() {
            by_sum.clear();
            for (features, slopes) in
                self.features.chunks(FEATURES).zip(self.slopes.chunks(FEATURES))
            {
                let outputs = layer.inputs.end..layer.inputs.end + HIDDEN_WIDTH;
                let pairs = features[outputs.clone()].iter().zip(&slopes[outputs]);
                by_sum.extend(pairs.map(|(&feature, &slope)| through_clip(feature, slope)));
            }
            for slopes in by_sum.chunks(HIDDEN_WIDTH) {
                add_scaled(&mut self.gradient[layer.biases.range()], 1.0, slopes);
            }
            let by_sum = Matrix::new(&by_sum, HIDDEN_WIDTH);
            let by_weight = &mut self.gradient[layer.matrix.range()];
            layer.inputs_of(&self.features).transposed().times_onto(
                by_sum,
                by_weight,
                HIDDEN_WIDTH,
            );
            let matrix = Matrix::new(turned, layer.inputs.len());
            by_sum.times_onto(matrix, &mut self.slopes[layer.inputs.start..], FEATURES);
        }
        let buffers = self.sums.as_chunks::<SUMS>().0.iter().zip(self.slopes.chunks(FEATURES));
        for (boards, (sums, slopes)) in boards.iter().zip(buffers) {
            self.rows.spread(boards, &through_products(sums, &slopes[..FIRST_WIDTH]));
        }
    }
}

impl Layer {
    fn inputs_of<'a>(&self, features: &'a [f32]) -> Matrix<'a> {
        Matrix::within(features, FEATURES, self.inputs.start, self.inputs.len())
    }
}

fn clip(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0)
}

fn through_clip(sum: f32, slope: f32) -> f32 {
    if sum > 0.0 && sum < 1.0 {
        slope
    } else {
        0.0
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn products(sums: &[f32], features: &mut [f32]) {
    let images = sums.as_chunks::<IMAGE_WIDTH>().0.iter();
    for (sums, products) in images.zip(features.as_chunks_mut::<HALF>().0) {
        for unit in 0..HALF {
            products[unit] = clip(sums[unit]) * clip(sums[HALF + unit]);
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn through_products(sums: &[f32; SUMS], slopes: &[f32]) -> [f32; SUMS] {
    let mut by_sum = [0.0; SUMS];
    let images = sums.as_chunks::<IMAGE_WIDTH>().0.iter().zip(slopes.as_chunks::<HALF>().0);
    for (by_sum, (sums, slopes)) in by_sum.as_chunks_mut::<IMAGE_WIDTH>().0.iter_mut().zip(images) {
        for unit in 0..HALF {
            let (left, right) = (sums[unit], sums[HALF + unit]);
            by_sum[unit] = through_clip(left, slopes[unit] * clip(right));
            by_sum[HALF + unit] = through_clip(right, slopes[unit] * clip(left));
        }
    }
    by_sum
}

/// One outcome's term of a Kullback-Leibler divergence.
fn divergence(target: f32, predicted: f32) -> f64 {
    if target > 0.0 {
        (target * (target / predicted.max(1e-9)).ln()).into()
    } else {
        0.0
    }
}
