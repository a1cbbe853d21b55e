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

/// What inference needs of an instruction set.
pub trait Vector: Plain {
    const BYTES: usize = size_of::<Self>();

    fn splat_i32(value: i32) -> Self;
    fn add_i16(self, other: Self) -> Self;
    fn add_i32(self, other: Self) -> Self;
    /// The activations of pairs of sums, but negative where they should be zero.
    fn clipped_product(self, other: Self) -> Self;
    /// Two vectors of products as one of bytes.
    fn pack_products(self, next: Self) -> Self;
    /// Adds to each 32-bit lane the products of four activations and four weights. Until `widen`,
    /// the lane may hold them as two sums of 16 bits.
    fn multiply_add(self, activations: Self, weights: Self) -> Self;
    /// The results of `multiply_add` as 32-bit sums.
    fn widen(self) -> Self;
    /// Four vectors of 32-bit sums as one of activations.
    fn activate(sums: &[Self]) -> Self;
    fn sum_i32(self) -> i32;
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
    for index in 0..first_width / V::BYTES {
        let low = products::<V, IMAGE>(boards, 2 * index);
        features.parts_mut()[index] = low.pack_products(products(boards, 2 * index + 1));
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

/// Vector number `index` of the first layer's products.
#[inline(always)]
fn products<V: Vector, const IMAGE: usize>(boards: &[BoardRows<IMAGE>; 9], index: usize) -> V {
    let per_image = IMAGE / V::BYTES;
    let (image, part) = (index / per_image, index % per_image);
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
    /// So many vectors of sums stay in registers. A layer that has more is done in two halves.
    const MOST_SUMS: usize = 12;
    let vectors = HIDDEN * GROUP / V::BYTES;
    let halves = vectors.div_ceil(MOST_SUMS);
    let (count, width) = (vectors / halves, HIDDEN / halves);
    for half in 0..halves {
        let mut sums = [V::splat_i32(0); MOST_SUMS];
        sums[..count].copy_from_slice(&layer.biases.parts()[half * count..][..count]);

        let groups: &[i32] = &features.parts()[start / GROUP..end / GROUP];
        for run in &layer.runs {
            let mut partial = [V::splat_i32(0); MOST_SUMS];
            for (&group, weights) in groups[run.clone()].iter().zip(&layer.weights[run.clone()]) {
                let (inputs, weights) = (V::splat_i32(group), &weights.parts()[half * count..]);
                for index in 0..count {
                    partial[index] = partial[index].multiply_add(inputs, weights[index]);
                }
            }
            for index in 0..count {
                sums[index] = sums[index].add_i32(partial[index].widen());
            }
        }
        // The last vector of activations may be only half used.
        let mut outputs = Aligned([V::splat_i32(0); MOST_SUMS / 4]);
        for index in 0..count.div_ceil(4) {
            outputs.0[index] = V::activate(&sums[4 * index..]);
        }
        features.parts_mut::<i8>()[end + half * width..][..width]
            .copy_from_slice(&outputs.parts()[..width]);
    }
}

#[inline(always)]
fn dot<V: Vector>(weights: &[V], features: &[V]) -> i32 {
    let mut sum = V::splat_i32(0);
    for index in 0..weights.len() {
        let products = V::splat_i32(0).multiply_add(features[index], weights[index]);
        sum = sum.add_i32(products.widen());
    }
    sum.sum_i32()
}
