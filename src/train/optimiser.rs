//! The weights in training, and how a gradient changes them.
//!
//! The heads and biases follow Adam. The hidden matrices follow Muon, which gives all directions
//! of a step the same length. Under Adam one direction dominates, and most units die.

use super::matrix::{add_scaled, dot, Matrix};
use crate::engine::network::{Layout, Shape, Tensor, Weights};
use crate::support::random::Random;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
/// Small weights also take less room in the CodinGame file.
const WEIGHT_DECAY: f32 = 0.05;
/// The average spans about this many steps.
const AVERAGE_SPAN: f32 = 100.0;
/// The rate rises over the first steps, while the variances are still guesses.
pub const WARM_UP_STEPS: u64 = 50;

/// The size of Adam's steps, as a part of the rate. Larger ones make the heads so noisy that the
/// third layer dies.
const ADAM_SIZE: f32 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Optimiser {
    pub shape: Shape,
    pub weights: Vec<f32>,
    /// A running average of `weights`, which is free of the last steps' noise.
    pub average: Vec<f32>,
    pub momentum: Vec<f32>,
    pub variance: Vec<f32>,
    pub steps: u64,
}

impl Optimiser {
    pub fn from_weights(Weights { shape, bytes }: &Weights) -> Self {
        Self::new(*shape, Layout::of(*shape).floats_of(bytes))
    }

    pub fn random(shape: Shape, random: &mut Random) -> Self {
        let layout = Layout::of(shape);
        let mut weights = vec![0.0; layout.weight_count()];
        for (tensor, spread) in [
            (layout.encoder_in, 0.3),
            (layout.encoder_out, 0.15),
            (layout.boards, 0.05),
            (layout.second, 0.15),
            (layout.third, 0.15),
            (layout.head, 0.02),
            (layout.policy, 0.02),
        ] {
            weights[tensor.range()].fill_with(|| spread * (2.0 * random.unit() - 1.0));
        }
        Self::new(shape, weights)
    }

    fn new(shape: Shape, weights: Vec<f32>) -> Self {
        let zeros = vec![0.0; weights.len()];
        let (average, momentum) = (weights.clone(), zeros.clone());
        Self { shape, weights, average, momentum, variance: zeros, steps: 0 }
    }

    pub fn is_finite(&self) -> bool {
        let all = [&self.weights, &self.average, &self.momentum, &self.variance];
        all.into_iter().flatten().all(|number| number.is_finite())
    }

    /// `gradient` is a mean over samples.
    pub fn step(&mut self, gradient: &[f32], rate: f32) {
        self.steps += 1;
        let direction = self.direction(gradient);
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS as f32).min(1.0);
        let newness = (8.0 / self.steps as f32).clamp(AVERAGE_SPAN.recip(), 1.0);
        for tensor in Layout::of(self.shape).tensors() {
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
        for (tensor, columns, size) in matrices(self.shape) {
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
fn matrices(shape: Shape) -> impl Iterator<Item = (Tensor, usize, f32)> {
    let layout = Layout::of(shape);
    let shared = [
        (layout.encoder_in, shape.encoder, 0.2),
        (layout.encoder_out, shape.code, 0.2),
        (layout.boards, shape.image, 0.08),
        (layout.targets, shape.image, 0.08),
    ];
    let of_stack = move |stack| {
        [layout.second, layout.third].map(|all| (all.of_stack(stack), shape.hidden, 0.2))
    };
    shared.into_iter().chain((0..shape.stacks()).flat_map(of_stack))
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
pub fn quantise(shape: Shape, weights: &[f32]) -> Weights {
    let bytes = Layout::of(shape).tensors().into_iter().flat_map(|tensor| {
        weights[tensor.range()].iter().map(move |weight| (weight / tensor.step).round() as i8)
    });
    Weights { shape, bytes: bytes.collect() }
}
