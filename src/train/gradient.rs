//! The network in floating point: its loss on a batch, and the gradient of that.

use std::ops::Range;

use multiversion::multiversion;

use super::heads::{Heads, Loss};
use super::matrix::{add_scaled, Floats, Matrix};
use super::rows::Rows;
use super::samples::Sample;
use crate::engine::network::shape::IMAGES;
use crate::engine::network::{Entry, Layout, Patterns, Shape, Stance, Tensor};

/// Samples pass through the layers this many at a time, which keeps them in the cache.
const CHUNK: usize = 128;

/// A dense layer, whose outputs follow its inputs among the features.
struct Layer {
    shape: Shape,
    matrix: Tensor,
    biases: Tensor,
    inputs: Range<usize>,
}

/// A sample, turned by its symmetry.
#[derive(Clone)]
struct Shown<'a> {
    sample: &'a Sample<'a>,
    stance: Stance,
    boards: [Entry; 9],
}

impl<'a> Shown<'a> {
    fn new(sample: &'a Sample) -> Self {
        let position = sample.symmetry.position(&sample.position);
        let stance = Stance::of(&position);
        let boards = std::array::from_fn(|board| Patterns::get().entry(&position, stance, board));
        Self { sample, stance, boards }
    }
}

/// One thread's buffers.
pub struct Workspace {
    layout: Layout,
    rows: Rows,
    sums: Floats,
    features: Floats,
    /// The loss's slope in each feature.
    slopes: Floats,
    pub gradient: Vec<f32>,
    pub loss: Loss,
}

impl Workspace {
    pub fn new(shape: Shape) -> Self {
        let layout = Layout::of(shape);
        Self {
            layout,
            rows: Rows::new(&layout),
            sums: Floats::zeros(CHUNK * IMAGES * shape.image),
            features: Floats::zeros(CHUNK * shape.features()),
            slopes: Floats::zeros(CHUNK * shape.features()),
            gradient: vec![0.0; layout.weight_count()],
            loss: Loss::default(),
        }
    }

    /// Sets `loss` and `gradient` to their sums over the samples.
    pub fn run(&mut self, weights: &[f32], samples: &[Sample]) {
        let (shape, width) = (self.layout.shape, self.layout.shape.features());
        self.gradient.fill(0.0);
        let mut by_stack = vec![Vec::new(); shape.stacks()];
        for shown in samples.iter().map(Shown::new) {
            by_stack[shown.stance.stack(shown.sample.phase(shape))].push(shown);
        }
        self.rows.forward(weights, by_stack.iter().flatten().flat_map(|shown| shown.boards));
        let mut heads = Heads::new(&self.layout, weights);
        for (stack, samples) in by_stack.iter().enumerate() {
            let layers = Layer::of_stack(&self.layout, stack);
            let turned = layers.each_ref().map(|layer| layer.matrix(weights).transposed_copy());
            for chunk in samples.chunks(CHUNK) {
                self.forward(weights, &layers, chunk);
                self.slopes.fill(0.0);
                let buffers = self.features.chunks(width).zip(self.slopes.chunks_mut(width));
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
        &self.features[..self.layout.shape.features()]
    }

    fn forward(&mut self, weights: &[f32], layers: &[Layer; 2], chunk: &[Shown]) {
        let (shape, width) = (self.layout.shape, self.layout.shape.features());
        let buffers =
            self.sums.chunks_mut(IMAGES * shape.image).zip(self.features.chunks_mut(width));
        for (shown, (sums, features)) in chunk.iter().zip(buffers) {
            self.rows.sum(&shown.boards, sums);
            products(sums, features);
        }
        let mut outputs = vec![0.0; CHUNK * shape.hidden];
        for layer in layers {
            let matrix = layer.matrix(weights);
            layer.inputs_of(&self.features, chunk.len()).times_into(
                matrix,
                &mut outputs,
                shape.hidden,
            );
            for (features, sums) in
                self.features.chunks_mut(width).zip(outputs.chunks(shape.hidden))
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
        let (shape, width) = (self.layout.shape, self.layout.shape.features());
        let mut by_sum = Vec::with_capacity(CHUNK * shape.hidden);
        for (layer, turned) in layers.iter().zip(turned).rev() {
            by_sum.clear();
            for (features, slopes) in
                self.features.chunks(width).zip(self.slopes.chunks(width)).take(chunk.len())
            {
                let outputs = layer.inputs.end..layer.inputs.end + shape.hidden;
                let pairs = features[outputs.clone()].iter().zip(&slopes[outputs]);
                by_sum.extend(pairs.map(|(&feature, &slope)| through_clip(feature, slope)));
            }
            for slopes in by_sum.chunks(shape.hidden) {
                add_scaled(&mut self.gradient[layer.biases.range()], 1.0, slopes);
            }
            let by_sum = Matrix::new(&by_sum, shape.hidden);
            let by_weight = &mut self.gradient[layer.matrix.range()];
            let inputs = layer.inputs_of(&self.features, chunk.len());
            inputs.transposed().times_onto(by_sum, by_weight, shape.hidden);
            let matrix = Matrix::new(turned, layer.inputs.len());
            by_sum.times_onto(matrix, &mut self.slopes[layer.inputs.start..], width);
        }
        let mut by_first_sum = vec![0.0; IMAGES * shape.image];
        let buffers = self.sums.chunks(by_first_sum.len()).zip(self.slopes.chunks(width));
        for (shown, (sums, slopes)) in chunk.iter().zip(buffers) {
            through_products(sums, slopes, &mut by_first_sum);
            self.rows.spread(&shown.boards, &by_first_sum);
        }
    }
}

impl Layer {
    fn of_stack(layout: &Layout, stack: usize) -> [Self; 2] {
        let (shape, first) = (layout.shape, layout.shape.first_width());
        let layer = |matrix: Tensor, biases: Tensor, inputs| Self {
            shape,
            matrix: matrix.of_stack(stack),
            biases: biases.of_stack(stack),
            inputs,
        };
        [
            layer(layout.second, layout.second_bias, 0..first),
            layer(layout.third, layout.third_bias, first..first + shape.hidden),
        ]
    }

    fn matrix<'a>(&self, weights: &'a [f32]) -> Matrix<'a> {
        Matrix::new(&weights[self.matrix.range()], self.shape.hidden)
    }

    fn inputs_of<'a>(&self, features: &'a [f32], samples: usize) -> Matrix<'a> {
        let width = self.shape.features();
        Matrix::within(&features[..samples * width], width, self.inputs.start, self.inputs.len())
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

/// So many products are taken at a time. Every image has a multiple of it.
const LANES: usize = 32;

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn products(sums: &[f32], features: &mut [f32]) {
    let (sums, features) = (sums.as_chunks::<LANES>().0, features.as_chunks_mut::<LANES>().0);
    let half = sums.len() / IMAGES / 2;
    for (sums, products) in sums.chunks_exact(2 * half).zip(features.chunks_exact_mut(half)) {
        for (part, products) in products.iter_mut().enumerate() {
            for lane in 0..LANES {
                products[lane] = clip(sums[part][lane]) * clip(sums[half + part][lane]);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn through_products(sums: &[f32], slopes: &[f32], by_sum: &mut [f32]) {
    let (sums, slopes) = (sums.as_chunks::<LANES>().0, slopes.as_chunks::<LANES>().0);
    let half = sums.len() / IMAGES / 2;
    let images = sums.chunks_exact(2 * half).zip(slopes.chunks_exact(half));
    let by_image = by_sum.as_chunks_mut::<LANES>().0.chunks_exact_mut(2 * half);
    for (by_sum, (sums, slopes)) in by_image.zip(images) {
        for (part, slopes) in slopes.iter().enumerate() {
            for (own, other) in [(part, half + part), (half + part, part)] {
                let (by_own, own, other) = (&mut by_sum[own], &sums[own], &sums[other]);
                for lane in 0..LANES {
                    by_own[lane] = through_clip(own[lane], slopes[lane] * clip(other[lane]));
                }
            }
        }
    }
}
