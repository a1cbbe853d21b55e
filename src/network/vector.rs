//! Inference in vectors of any width.
//!
//! All of this is inlined into one function of each instruction set. It has no closures, as they
//! would be compiled without those instructions.
#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined")]

use super::aligned::{Aligned, Plain};
use super::layers::{Dense, Layers, GROUP, OUTPUT_UNIT, SECOND_START, THIRD_START};
use super::shape::{FEATURES, FIRST_WIDTH, HIDDEN_WIDTH, IMAGE_WIDTH, STACK_HEADS};
use super::stance::Stance;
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

type Features = Aligned<[i8; FEATURES]>;

/// As `portable::forward`.
#[inline(always)]
pub fn forward<V: Vector>(
    layers: &Layers,
    stance: Stance,
    boards: &[BoardRows; 9],
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    let mut features = Aligned([0; FEATURES]);
    for index in 0..FIRST_WIDTH / V::BYTES {
        let (low, high) = (products::<V>(boards, 2 * index), products(boards, 2 * index + 1));
        features.parts_mut()[index] = low.pack_products(high);
    }
    let stack = &layers.stacks[stance.stack];
    dense::<V>(&stack.second, &mut features, 0, SECOND_START);
    dense::<V>(&stack.third, &mut features, SECOND_START, THIRD_START);

    for index in 0..moves.len() {
        let weights = &layers.policy[stance.policy_head(moves[index])];
        logits[index] = dot::<V>(weights.parts(), &features) as f32 * OUTPUT_UNIT;
    }
    let mut sums = stack.head_biases;
    for head in 0..STACK_HEADS {
        sums[head] += dot::<V>(stack.heads[head].parts(), &features);
    }
    sums
}

/// Vector number `index` of the first layer's products.
#[inline(always)]
fn products<V: Vector>(boards: &[BoardRows; 9], index: usize) -> V {
    let per_image = IMAGE_WIDTH / V::BYTES;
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
fn dense<V: Vector>(layer: &Dense, features: &mut Features, start: usize, end: usize) {
    const MOST_SUMS: usize = 8;
    let count = HIDDEN_WIDTH * GROUP / V::BYTES;
    let mut sums = [V::splat_i32(0); MOST_SUMS];
    sums[..count].copy_from_slice(layer.biases.parts());

    let groups: &[i32] = &features.parts()[start / GROUP..end / GROUP];
    for run in &layer.runs {
        let mut partial = [V::splat_i32(0); MOST_SUMS];
        for (&group, weights) in groups[run.clone()].iter().zip(&layer.weights[run.clone()]) {
            let (inputs, weights) = (V::splat_i32(group), weights.parts());
            for index in 0..count {
                partial[index] = partial[index].multiply_add(inputs, weights[index]);
            }
        }
        for index in 0..count {
            sums[index] = sums[index].add_i32(partial[index].widen());
        }
    }
    for index in 0..HIDDEN_WIDTH / V::BYTES {
        features.parts_mut()[end / V::BYTES + index] = V::activate(&sums[4 * index..]);
    }
}

#[inline(always)]
fn dot<V: Vector>(weights: &[V], features: &Features) -> i32 {
    let mut sum = V::splat_i32(0);
    for index in 0..weights.len() {
        let products = V::splat_i32(0).multiply_add(features.parts()[index], weights[index]);
        sum = sum.add_i32(products.widen());
    }
    sum.sum_i32()
}
