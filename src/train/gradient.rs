//! The network in floating point: its loss on a batch, and the gradient of that.

use std::ops::Range;

use multiversion::multiversion;

use super::floats::Floats;
use super::heads::{Heads, Loss};
use super::matrix::{add_scaled, Matrix};
use super::rows::{Rows, SUMS};
use super::samples::Sample;
use crate::network::shape::{
    Tensor, FEATURES, FIRST_WIDTH, HIDDEN_WIDTH, IMAGE_PRODUCTS, IMAGE_WIDTH, SECOND, SECOND_BIAS,
    STACKS, THIRD, THIRD_BIAS, WEIGHT_COUNT,
};
use crate::network::{Entry, Patterns, Stance};

/// Samples pass through the layers this many at a time, which keeps them in the cache.
const CHUNK: usize = 128;

/// A dense layer, whose outputs follow its inputs among the features.
struct Layer {
    matrix: Tensor,
    biases: Tensor,
    inputs: Range<usize>,
}

/// A sample, turned by its symmetry.
struct Shown<'a> {
    sample: &'a Sample<'a>,
    stance: Stance,
    boards: [Entry; 9],
}

impl<'a> Shown<'a> {
    fn new(sample: &'a Sample) -> Self {
        let position = sample.symmetry.position(&sample.position);
        let stance = Stance::of(&position);
        Self { sample, stance, boards: Patterns::get().entries(&position, stance) }
    }
}

/// One thread's buffers.
pub struct Workspace {
    rows: Rows,
    sums: Floats,
    features: Floats,
    /// The loss's slope in each feature.
    slopes: Floats,
    pub gradient: Vec<f32>,
    pub loss: Loss,
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            rows: Rows::new(),
            sums: Floats::zeros(CHUNK * SUMS),
            features: Floats::zeros(CHUNK * FEATURES),
            slopes: Floats::zeros(CHUNK * FEATURES),
            gradient: vec![0.0; WEIGHT_COUNT],
            loss: Loss::default(),
        }
    }

    /// Sets `loss` and `gradient` to their sums over the samples.
    pub fn run(&mut self, weights: &[f32], samples: &[Sample]) {
        self.gradient.fill(0.0);
        let mut by_stack: [Vec<Shown>; STACKS] = Default::default();
        for shown in samples.iter().map(Shown::new) {
            by_stack[shown.stance.stack].push(shown);
        }
        self.rows.forward(weights, by_stack.iter().flatten().flat_map(|shown| shown.boards));
        let mut heads = Heads::new(weights);
        for (stack, samples) in by_stack.iter().enumerate() {
            let layers = Layer::of_stack(stack);
            let turned = layers.each_ref().map(|layer| layer.matrix(weights).transposed_copy());
            for chunk in samples.chunks(CHUNK) {
                self.forward(weights, &layers, chunk);
                self.slopes.fill(0.0);
                let buffers = self.features.chunks(FEATURES).zip(self.slopes.chunks_mut(FEATURES));
                for (shown, (features, slopes)) in chunk.iter().zip(buffers) {
                    heads.judge(shown.sample, shown.stance, features, slopes, &mut self.gradient);
                }
                self.backward(&layers, &turned, chunk);
            }
        }
        self.loss = heads.finish(&mut self.gradient);
        self.rows.backward(weights, &mut self.gradient);
    }

    /// Those of the sample that was run last, and alone.
    #[cfg(test)]
    pub fn features(&self) -> &[f32] {
        &self.features[..FEATURES]
    }

    fn forward(&mut self, weights: &[f32], layers: &[Layer; 2], chunk: &[Shown]) {
        let buffers = self.sums.chunks_mut(SUMS).zip(self.features.chunks_mut(FEATURES));
        for (shown, (sums, features)) in chunk.iter().zip(buffers) {
            self.rows.sum(&shown.boards, sums);
            products(sums, features);
        }
        let mut outputs = vec![0.0; CHUNK * HIDDEN_WIDTH];
        for layer in layers {
            let matrix = layer.matrix(weights);
            layer.inputs_of(&self.features, chunk.len()).times_into(
                matrix,
                &mut outputs,
                HIDDEN_WIDTH,
            );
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

    /// `turned` are the layers' matrices, transposed.
    fn backward(&mut self, layers: &[Layer; 2], turned: &[Vec<f32>; 2], chunk: &[Shown]) {
        let mut by_sum = Vec::with_capacity(CHUNK * HIDDEN_WIDTH);
        for (layer, turned) in layers.iter().zip(turned).rev() {
            by_sum.clear();
            for (features, slopes) in
                self.features.chunks(FEATURES).zip(self.slopes.chunks(FEATURES)).take(chunk.len())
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
            let inputs = layer.inputs_of(&self.features, chunk.len());
            inputs.transposed().times_onto(by_sum, by_weight, HIDDEN_WIDTH);
            let matrix = Matrix::new(turned, layer.inputs.len());
            by_sum.times_onto(matrix, &mut self.slopes[layer.inputs.start..], FEATURES);
        }
        let buffers = self.sums.as_chunks::<SUMS>().0.iter().zip(self.slopes.chunks(FEATURES));
        for (shown, (sums, slopes)) in chunk.iter().zip(buffers) {
            self.rows.spread(&shown.boards, &through_products(sums, &slopes[..FIRST_WIDTH]));
        }
    }
}

impl Layer {
    fn of_stack(stack: usize) -> [Self; 2] {
        let layer = |matrix: Tensor, biases: Tensor, inputs| Self {
            matrix: matrix.of_stack(stack),
            biases: biases.of_stack(stack),
            inputs,
        };
        let second = FIRST_WIDTH..FIRST_WIDTH + HIDDEN_WIDTH;
        [layer(SECOND, SECOND_BIAS, 0..FIRST_WIDTH), layer(THIRD, THIRD_BIAS, second)]
    }

    fn matrix<'a>(&self, weights: &'a [f32]) -> Matrix<'a> {
        Matrix::new(&weights[self.matrix.range()], HIDDEN_WIDTH)
    }

    fn inputs_of<'a>(&self, features: &'a [f32], samples: usize) -> Matrix<'a> {
        Matrix::within(
            &features[..samples * FEATURES],
            FEATURES,
            self.inputs.start,
            self.inputs.len(),
        )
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
    for (sums, products) in images.zip(features.as_chunks_mut::<IMAGE_PRODUCTS>().0) {
        for unit in 0..IMAGE_PRODUCTS {
            products[unit] = clip(sums[unit]) * clip(sums[IMAGE_PRODUCTS + unit]);
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn through_products(sums: &[f32; SUMS], slopes: &[f32]) -> [f32; SUMS] {
    let mut by_sum = [0.0; SUMS];
    let images =
        sums.as_chunks::<IMAGE_WIDTH>().0.iter().zip(slopes.as_chunks::<IMAGE_PRODUCTS>().0);
    for (by_sum, (sums, slopes)) in by_sum.as_chunks_mut::<IMAGE_WIDTH>().0.iter_mut().zip(images) {
        for unit in 0..IMAGE_PRODUCTS {
            let (left, right) = (sums[unit], sums[IMAGE_PRODUCTS + unit]);
            by_sum[unit] = through_clip(left, slopes[unit] * clip(right));
            by_sum[IMAGE_PRODUCTS + unit] = through_clip(right, slopes[unit] * clip(left));
        }
    }
    by_sum
}
