//! Inference in vectors of any width.
//!
//! All of this is inlined into one function of each instruction set. It has no closures, as they
//! would be compiled without those instructions.
#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined")]

use super::aligned::{Aligned, Plain};
use super::layers::{Dense, Features, GROUP, OUTPUT_UNIT};
use super::model::Inputs;
use super::shape::{IMAGES, STACK_HEADS};
use super::table::BoardRows;
use crate::game::Square;

const MOST_SUMS: usize = 16;
/// The products of so many groups fit in 24 bits, whatever the weights.
const LONG_RUN: usize = 128;
/// Nearly every trained layer allows a run of this length, which is done without a loop.
const UNROLLED_RUN: usize = 8;
/// Wider layers do not stay in the first cache, and the CPU fetches ahead only for a loop.
const WIDEST_UNROLLED: usize = 32;

/// What inference needs of an instruction set.
pub trait Vector: Plain {
    const BYTES: usize = size_of::<Self>();
    /// So many vectors of a layer's sums stay in registers, up to `MOST_SUMS`.
    const SUMS_AT_ONCE: usize = 12;
    /// Whether a `Partial` has 24 bits or more, and not only 16.
    const LONG_RUNS: bool = false;
    /// For each 32-bit lane, a sum of products in whatever form is quickest to add to.
    type Partial: Copy;

    fn splat_i32(value: i32) -> Self;
    fn add_i16(self, other: Self) -> Self;
    fn add_i32(self, other: Self) -> Self;
    /// The activations of pairs of sums, but negative where they should be zero.
    fn clipped_product(self, other: Self) -> Self;
    /// Two vectors of products as one of bytes.
    fn pack_products(self, next: Self) -> Self;
    fn empty_partial() -> Self::Partial;
    /// Adds to each 32-bit lane the products of four activations and four weights.
    fn multiply_add(partial: Self::Partial, activations: Self, weights: Self) -> Self::Partial;
    /// The results of `multiply_add` as 32-bit sums.
    fn widen(partial: Self::Partial) -> Self;
    /// Four vectors of 32-bit sums as one of activations.
    fn activate(sums: &[Self]) -> Self;
    fn sum_i32(self) -> i32;

    /// Adds to 32-bit lanes the products of all activations and weights, each to any lane.
    #[inline(always)]
    fn add_products(self, activations: Self, weights: Self) -> Self {
        self.add_i32(Self::widen(Self::multiply_add(Self::empty_partial(), activations, weights)))
    }
}

/// As `portable::forward`.
#[inline(always)]
pub fn forward<V: Vector, const IMAGE: usize, const HIDDEN: usize>(
    Inputs { layers, stack, stance, boards }: &Inputs<IMAGE, HIDDEN>,
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    let first_width = IMAGES * IMAGE / 2;
    let mut features = Features::<IMAGE, HIDDEN>::ZERO;
    // A step takes one image, or two if one would fill only half of its last vector.
    let images = 1 + IMAGE / V::BYTES % 2;
    let vectors = images * IMAGE / 2 / V::BYTES;
    for step in 0..IMAGES / images {
        for index in 0..vectors {
            let low = products::<V, IMAGE>(boards, step * images, 2 * index);
            let high = products(boards, step * images, 2 * index + 1);
            features.parts_mut()[step * vectors + index] = low.pack_products(high);
        }
    }
    dense::<V, HIDDEN>(&stack.second, &mut features, 0, first_width);
    // The third layer must wait for the second's results, and the policy fills that wait.
    for index in 0..moves.len() {
        let weights = &layers.policy[stance.policy_head(moves[index])];
        logits[index] = dot::<V>(weights.parts(), features.parts()) as f32 * OUTPUT_UNIT;
    }
    dense::<V, HIDDEN>(&stack.third, &mut features, first_width, first_width + HIDDEN);
    let mut sums = stack.head_biases;
    for head in 0..STACK_HEADS {
        sums[head] += dot::<V>(stack.heads[head].parts(), features.parts());
    }
    sums
}

/// Vector number `index` of the first layer's products, counting from the start of `image`.
#[inline(always)]
fn products<V: Vector, const IMAGE: usize>(
    boards: &[BoardRows<IMAGE>; 9],
    image: usize,
    index: usize,
) -> V {
    let per_image = IMAGE / V::BYTES;
    let (image, part) = (image + index / per_image, index % per_image);
    let (mut left, mut right) = (V::splat_i32(0), V::splat_i32(0));
    for board in boards {
        let row = board.row(image).parts();
        left = left.add_i16(row[part]);
        right = right.add_i16(row[per_image + part]);
    }
    left.clipped_product(right)
}

/// Reads the features from `start` to `end`, and writes those that follow. Half of the inputs are
/// zero, but too few whole groups are for skipping them to pay.
#[inline(always)]
fn dense<V: Vector, const HIDDEN: usize>(
    layer: &Dense<HIDDEN>,
    features: &mut Aligned<impl Plain>,
    start: usize,
    end: usize,
) {
    if V::LONG_RUNS {
        dense_in_runs::<V, HIDDEN>(layer, features, start, end, LONG_RUN);
    } else if HIDDEN <= WIDEST_UNROLLED && layer.run >= UNROLLED_RUN {
        dense_in_runs::<V, HIDDEN>(layer, features, start, end, UNROLLED_RUN);
    } else {
        dense_in_runs::<V, HIDDEN>(layer, features, start, end, layer.run);
    }
}

/// The products of so many groups as `run` are added up before they are widened.
#[inline(always)]
fn dense_in_runs<V: Vector, const HIDDEN: usize>(
    layer: &Dense<HIDDEN>,
    features: &mut Aligned<impl Plain>,
    start: usize,
    end: usize,
    run: usize,
) {
    // A layer whose sums do not fit in registers is done in equal pieces.
    let vectors = HIDDEN * GROUP / V::BYTES;
    let pieces = vectors.div_ceil(V::SUMS_AT_ONCE).next_power_of_two();
    let (count, width) = (vectors / pieces, HIDDEN / pieces);
    for piece in 0..pieces {
        let mut sums = [V::splat_i32(0); MOST_SUMS];
        sums[..count].copy_from_slice(&layer.biases.parts()[piece * count..][..count]);

        let groups: &[i32] = &features.parts()[start / GROUP..end / GROUP];
        for (groups, weights) in groups.chunks(run).zip(layer.weights[..groups.len()].chunks(run)) {
            let mut partial = [V::empty_partial(); MOST_SUMS];
            for (&group, weights) in groups.iter().zip(weights) {
                let (inputs, weights) = (V::splat_i32(group), &weights.parts()[piece * count..]);
                for index in 0..count {
                    partial[index] = V::multiply_add(partial[index], inputs, weights[index]);
                }
            }
            for index in 0..count {
                sums[index] = sums[index].add_i32(V::widen(partial[index]));
            }
        }
        // The last vector of activations may be only half used.
        let mut outputs = Aligned([V::splat_i32(0); MOST_SUMS / 4]);
        for index in 0..count.div_ceil(4) {
            outputs.0[index] = V::activate(&sums[4 * index..]);
        }
        features.parts_mut::<i8>()[end + piece * width..][..width]
            .copy_from_slice(&outputs.parts()[..width]);
    }
}

#[inline(always)]
fn dot<V: Vector>(weights: &[V], features: &[V]) -> i32 {
    let mut sum = V::splat_i32(0);
    for index in 0..weights.len() {
        sum = sum.add_products(features[index], weights[index]);
    }
    sum.sum_i32()
}
