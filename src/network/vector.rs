//! Inference in vectors of any width.
//!
//! All of this is inlined into one function of each instruction set. It has no closures, as they
//! would be compiled without those instructions.
#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined")]

use super::aligned::{Aligned, Plain};
use super::layers::{Dense, Layers, GROUP, SECOND_START, THIRD_START};
use super::shape::{FEATURES, FIRST_WIDTH, HIDDEN_WIDTH, IMAGE_WIDTH, VALUE_HEAD};
use super::table::BoardRows;
use crate::game::Square;

/// What inference needs of an instruction set.
pub trait Vector: Plain {
    const BYTES: usize = size_of::<Self>();

    fn splat_i32(value: i32) -> Self;
    fn add_i16(self, other: Self) -> Self;
    /// The activations of pairs of sums, but negative where they should be zero.
    fn clipped_product(self, other: Self) -> Self;
    /// Two vectors of products as one of bytes.
    fn pack_products(self, next: Self) -> Self;
    /// Adds to each 32-bit lane the products of four activations and four weights.
    fn multiply_add(self, activations: Self, weights: Self) -> Self;
    /// Four vectors of 32-bit sums as one of activations.
    fn activate(sums: &[Self]) -> Self;
    /// A bit for each 32-bit lane that is above zero.
    fn positive_i32(self) -> u64;
    fn sum_i32(self) -> i32;
}

type Features = Aligned<[i8; FEATURES]>;

/// As `portable::forward`.
#[inline(always)]
pub fn forward<V: Vector>(
    layers: &Layers,
    boards: &[BoardRows; 9],
    moves: &[Square],
    logits: &mut [f32],
) -> f32 {
    let mut features = Aligned([0; FEATURES]);
    for index in 0..FIRST_WIDTH / V::BYTES {
        let (low, high) = (products::<V>(boards, 2 * index), products(boards, 2 * index + 1));
        features.parts_mut()[index] = low.pack_products(high);
    }
    dense::<V>(&layers.second, &mut features, 0, SECOND_START);
    dense::<V>(&layers.third, &mut features, SECOND_START, THIRD_START);

    for index in 0..moves.len() {
        logits[index] = head::<V>(layers, moves[index].index(), &features);
    }
    head::<V>(layers, VALUE_HEAD, &features)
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

/// Reads the features from `start` to `end`, and writes those that follow.
#[inline(always)]
fn dense<V: Vector>(layer: &Dense, features: &mut Features, start: usize, end: usize) {
    const MOST_SUMS: usize = 8;
    let count = HIDDEN_WIDTH * GROUP / V::BYTES;
    let mut sums = [V::splat_i32(0); MOST_SUMS];
    sums[..count].copy_from_slice(layer.biases.parts());

    // Most activations are zero, and so are many whole groups.
    let mut active = 0;
    for index in 0..(end - start) / V::BYTES {
        let inputs: V = features.parts()[start / V::BYTES + index];
        active |= inputs.positive_i32() << (index * V::BYTES / GROUP);
    }
    while active != 0 {
        let group = active.trailing_zeros() as usize;
        active &= active - 1;
        let inputs = V::splat_i32(features.parts()[start / GROUP + group]);
        let weights = layer.weights[group].parts();
        for index in 0..count {
            sums[index] = sums[index].multiply_add(inputs, weights[index]);
        }
    }
    for index in 0..HIDDEN_WIDTH / V::BYTES {
        features.parts_mut()[end / V::BYTES + index] = V::activate(&sums[4 * index..]);
    }
}

#[inline(always)]
fn head<V: Vector>(layers: &Layers, head: usize, features: &Features) -> f32 {
    let weights = layers.heads[head].parts();
    let mut sum = V::splat_i32(0);
    for index in 0..FEATURES / V::BYTES {
        sum = sum.multiply_add(features.parts()[index], weights[index]);
    }
    layers.output(head, sum.sum_i32())
}
