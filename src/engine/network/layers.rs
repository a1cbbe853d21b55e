//! The integer layers, laid out for the vector code.

use std::array::from_fn;

use super::aligned::{Aligned, Plain};
use super::layout::{Layout, Tensor};
use super::shape::{IMAGES, LAYER_SHIFT, POLICY_HEADS, STACK_HEADS};

/// 1.0 as an activation. Above 127 the pairwise sums of AVX2 would saturate, unlike those of VNNI.
pub const ACTIVATION_ONE: i32 = 127;
/// The inputs that one multiply-add takes for each output.
pub const GROUP: usize = 4;

/// For each output, the weights of a group of inputs.
type GroupWeights<const HIDDEN: usize> = Aligned<[[i8; GROUP]; HIDDEN]>;

/// A byte for each output of the first layer. An image has half as many outputs as sums, so each
/// inner array holds two images.
pub type First<const IMAGE: usize> = [[i8; IMAGE]; IMAGES / 2];

/// A byte for each output of the three layers: their activations, or a head's weights for those.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Features<const IMAGE: usize, const HIDDEN: usize>(First<IMAGE>, [[i8; HIDDEN]; 2]);

// SAFETY: arrays of bytes need no padding between them.
unsafe impl<const IMAGE: usize, const HIDDEN: usize> Plain for Features<IMAGE, HIDDEN> {}

impl<const IMAGE: usize, const HIDDEN: usize> Features<IMAGE, HIDDEN> {
    pub const ZERO: Aligned<Self> = Aligned(Self([[0; IMAGE]; IMAGES / 2], [[0; HIDDEN]; 2]));
}

/// A layer of `HIDDEN` outputs.
#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")),
    allow(dead_code, reason = "only vector code reads the run")
)]
pub struct Dense<const HIDDEN: usize> {
    pub weights: Vec<GroupWeights<HIDDEN>>,
    /// The products of so many groups at a time can be added up in 16 bits. A power of two.
    pub run: usize,
    /// With half a step added, so that the shift rounds.
    pub biases: Aligned<[i32; HIDDEN]>,
}

pub struct Stack<const IMAGE: usize, const HIDDEN: usize> {
    pub second: Dense<HIDDEN>,
    pub third: Dense<HIDDEN>,
    pub heads: [Aligned<Features<IMAGE, HIDDEN>>; STACK_HEADS],
    pub head_biases: [i32; STACK_HEADS],
}

pub struct Layers<const IMAGE: usize, const HIDDEN: usize> {
    pub stacks: Vec<Stack<IMAGE, HIDDEN>>,
    pub policy: Vec<Aligned<First<IMAGE>>>,
}

/// What a head's sum of 1 stands for.
pub const OUTPUT_UNIT: f32 = 1.0 / (ACTIVATION_ONE << LAYER_SHIFT) as f32;

impl<const IMAGE: usize, const HIDDEN: usize> Layers<IMAGE, HIDDEN> {
    pub fn new(layout: &Layout, weights: &[i8]) -> Self {
        let mut policy = vec![Aligned([[0; IMAGE]; IMAGES / 2]); POLICY_HEADS];
        for (head, all) in policy.iter_mut().enumerate() {
            for (image, part) in all.parts_mut().chunks_mut(IMAGE / 2).enumerate() {
                part.copy_from_slice(&weights[layout.policy_weights(head, image)]);
            }
        }
        let stacks = (0..layout.shape.stacks()).map(|stack| Stack::new(layout, weights, stack));
        Self { stacks: stacks.collect(), policy }
    }
}

impl<const IMAGE: usize, const HIDDEN: usize> Stack<IMAGE, HIDDEN> {
    fn new(layout: &Layout, weights: &[i8], stack: usize) -> Self {
        let own = |tensor: Tensor| &weights[tensor.of_stack(stack).range()];
        let mut heads = [Features::ZERO; STACK_HEADS];
        for (head, row) in heads.iter_mut().zip(own(layout.head).chunks(layout.shape.features())) {
            head.parts_mut().copy_from_slice(row);
        }
        Self {
            second: Dense::new(own(layout.second), own(layout.second_bias)),
            third: Dense::new(own(layout.third), own(layout.third_bias)),
            heads,
            head_biases: from_fn(|head| i32::from(own(layout.head_bias)[head]) * ACTIVATION_ONE),
        }
    }
}

impl<const HIDDEN: usize> Dense<HIDDEN> {
    fn new(matrix: &[i8], biases: &[i8]) -> Self {
        let regroup = |rows: &[i8]| {
            let group = |output| from_fn(|input| rows[input * HIDDEN + output]);
            Aligned(from_fn(group))
        };
        let bias = |output: usize| i32::from(biases[output]) * ACTIVATION_ONE;
        let groups: Vec<_> = matrix.chunks(GROUP * HIDDEN).map(regroup).collect();
        Self {
            run: longest_run(&groups),
            weights: groups,
            biases: Aligned(from_fn(|output| bias(output) + (1 << LAYER_SHIFT) / 2)),
        }
    }
}

/// A single group always fits.
fn longest_run<const HIDDEN: usize>(groups: &[GroupWeights<HIDDEN>]) -> usize {
    let lengths = (1..=groups.len().ilog2()).map(|doublings| 1 << doublings);
    lengths.take_while(|&run| groups.chunks(run).all(fits_16_bits)).last().unwrap_or(1)
}

/// A 16-bit lane takes a pair of weights from each group. Its extremes come when the inputs of all
/// its positive weights are 1, or those of all its negative ones.
fn fits_16_bits<const HIDDEN: usize>(groups: &[GroupWeights<HIDDEN>]) -> bool {
    let mut extremes = vec![[0; 2]; HIDDEN * GROUP / 2];
    for Aligned(weights) in groups {
        for (index, &weight) in weights.as_flattened().iter().enumerate() {
            extremes[index / 2][usize::from(weight < 0)] += i32::from(weight) * ACTIVATION_ONE;
        }
    }
    extremes.as_flattened().iter().all(|&extreme| i16::try_from(extreme).is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_the_longest_whose_sums_cannot_overflow() {
        let run_of = |weights: [i8; GROUP]| longest_run(&[Aligned([weights; 32]); 8]);
        // 127 times 4 times 64 is 32,512.
        assert_eq!(run_of([32, 32, -32, -32]), 4);
        assert_eq!(run_of([64, -64, 0, 0]), 4);
        assert_eq!(run_of([0, 0, -32, -33]), 2);
        assert_eq!(run_of([-128; GROUP]), 1);
        assert_eq!(run_of([0; GROUP]), 8);
    }
}
