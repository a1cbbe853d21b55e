//! The weights in training, and how a gradient changes them.
//!
//! The heads and biases follow Adam. The hidden matrices follow Muon, which gives all directions
//! of a step the same length. Under Adam one direction dominates, and most units die.

use super::matrix::{add_scaled, dot, Matrix};
use super::random::Random;
use crate::network::shape::{
    to_floats, Tensor, BOARDS, CODE_WIDTH, ENCODER_IN, ENCODER_OUT, ENCODER_WIDTH, HEAD,
    HIDDEN_WIDTH, IMAGE_WIDTH, POLICY, SECOND, STACKS, TARGETS, TENSORS, THIRD, WEIGHT_COUNT,
};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
/// Small weights also take less room in the CodinGame file.
const WEIGHT_DECAY: f32 = 0.05;
/// The average spans about this many steps.
const AVERAGE_SPAN: f32 = 100.0;
/// The rate rises over the first steps, while the variances are still guesses.
const WARM_UP_STEPS: f32 = 50.0;

/// The size of Adam's steps, as a part of the rate. Larger ones make the heads so noisy that the
/// third layer dies.
const ADAM_SIZE: f32 = 0.4;
/// The tensors that start random, and how far from zero.
const SPREADS: [(Tensor, f32); 7] = [
    (ENCODER_IN, 0.3),
    (ENCODER_OUT, 0.15),
    (BOARDS, 0.05),
    (SECOND, 0.15),
    (THIRD, 0.15),
    (HEAD, 0.02),
    (POLICY, 0.02),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Optimiser {
    pub weights: Vec<f32>,
    /// A running average of `weights`, which is free of the last steps' noise.
    pub average: Vec<f32>,
    pub momentum: Vec<f32>,
    pub variance: Vec<f32>,
    pub steps: u64,
}

impl Optimiser {
    /// Starts from a network's weights, or else from random ones.
    pub fn new(network: Option<&[i8]>, random: &mut Random) -> Self {
        let zeros = vec![0.0; WEIGHT_COUNT];
        let weights = network.map_or_else(|| random_weights(random), to_floats);
        Self {
            average: weights.clone(),
            weights,
            momentum: zeros.clone(),
            variance: zeros,
            steps: 0,
        }
    }

    /// `gradient` is a mean over samples.
    pub fn step(&mut self, gradient: &[f32], rate: f32) {
        self.steps += 1;
        let direction = self.direction(gradient);
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let newness = (8.0 / self.steps as f32).clamp(AVERAGE_SPAN.recip(), 1.0);
        for tensor in TENSORS {
            // Every weight stays where a byte can hold it.
            let limit = tensor.step * f32::from(i8::MAX);
            for index in tensor.range() {
                let weight = &mut self.weights[index];
                *weight = (*weight - rate * (direction[index] + WEIGHT_DECAY * *weight))
                    .clamp(-limit, limit);
                self.average[index] += newness * (*weight - self.average[index]);
            }
        }
    }

    fn direction(&mut self, gradient: &[f32]) -> Vec<f32> {
        let steps = self.steps as f32;
        let unbias = (1.0 - VARIANCE_MEMORY.powf(steps)).sqrt() / (1.0 - MOMENTUM.powf(steps));
        let adam = |(slope, (momentum, variance)): (&f32, (&mut f32, &mut f32))| {
            *momentum += (1.0 - MOMENTUM) * (slope - *momentum);
            *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope - *variance);
            ADAM_SIZE * unbias * *momentum / (variance.sqrt() + 1e-9)
        };
        let moments = self.momentum.iter_mut().zip(&mut self.variance);
        let mut direction: Vec<f32> = gradient.iter().zip(moments).map(adam).collect();
        for (tensor, columns, size) in matrices() {
            let matrix = &mut direction[tensor.range()];
            matrix.copy_from_slice(&self.momentum[tensor.range()]);
            add_scaled(matrix, (1.0 - MOMENTUM) / MOMENTUM, &gradient[tensor.range()]);
            orthogonalise(matrix, columns);
            scale(matrix, size * (columns.max(matrix.len() / columns) as f32).sqrt());
        }
        direction
    }
}

/// Each hidden matrix, its columns, and the size of its steps.
fn matrices() -> impl Iterator<Item = (Tensor, usize, f32)> {
    let shared = [
        (ENCODER_IN, ENCODER_WIDTH, 0.2),
        (ENCODER_OUT, CODE_WIDTH, 0.2),
        (BOARDS, IMAGE_WIDTH, 0.08),
        (TARGETS, IMAGE_WIDTH, 0.08),
    ];
    let of_stack = |stack| [SECOND, THIRD].map(|all| (all.of_stack(stack), HIDDEN_WIDTH, 0.2));
    shared.into_iter().chain((0..STACKS).flat_map(of_stack))
}

fn random_weights(random: &mut Random) -> Vec<f32> {
    let mut weights = vec![0.0; WEIGHT_COUNT];
    for (tensor, spread) in SPREADS {
        weights[tensor.range()].fill_with(|| spread * (2.0 * random.unit() - 1.0));
    }
    weights
}

/// Brings all singular values near 1, by the Newton-Schulz iteration of Jordan and others.
fn orthogonalise(matrix: &mut [f32], columns: usize) {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    scale(matrix, (dot(matrix, matrix).sqrt() + 1e-20).recip());
    let (mut gram, mut factor) = (vec![0.0; columns * columns], vec![0.0; columns * columns]);
    for _ in 0..5 {
        let before = matrix.to_vec();
        let before = Matrix::new(&before, columns);
        before.transposed().times_into(before, &mut gram, columns);
        Matrix::new(&gram, columns).times_into(Matrix::new(&gram, columns), &mut factor, columns);
        scale(&mut factor, COEFFICIENTS[2]);
        add_scaled(&mut factor, COEFFICIENTS[1], &gram);
        for diagonal in factor.iter_mut().step_by(columns + 1) {
            *diagonal += COEFFICIENTS[0];
        }
        before.times_into(Matrix::new(&factor, columns), matrix, columns);
    }
}

fn scale(numbers: &mut [f32], factor: f32) {
    for number in numbers {
        *number *= factor;
    }
}

/// The nearest bytes.
pub fn quantise(weights: &[f32]) -> Vec<i8> {
    let bytes = TENSORS.into_iter().flat_map(|tensor| {
        weights[tensor.range()].iter().map(move |weight| (weight / tensor.step).round() as i8)
    });
    bytes.collect()
}
