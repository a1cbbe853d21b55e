//! The integer layers, laid out for the vector code.

use std::array::from_fn;
use std::ops::Range;

use super::aligned::Aligned;
use super::shape::{
    policy_weight, Tensor, FEATURES, FIRST_WIDTH, HEAD, HEAD_BIAS, HIDDEN_WIDTH, LAYER_SHIFT,
    POLICY_HEADS, SECOND, SECOND_BIAS, STACKS, STACK_HEADS, THIRD, THIRD_BIAS,
};

/// 1.0 as an activation. Above 127 the pairwise sums of AVX2 would saturate, unlike those of VNNI.
pub const ACTIVATION_ONE: i32 = 127;
/// The inputs that one multiply-add takes for each output.
pub const GROUP: usize = 4;

/// For each output, the weights of a group of inputs.
type GroupWeights = Aligned<[[i8; GROUP]; HIDDEN_WIDTH]>;

/// A layer of `HIDDEN_WIDTH` outputs.
pub struct Dense {
    pub weights: Vec<GroupWeights>,
    /// All the groups, in runs whose products can be added up in 16 bits whatever the inputs.
    #[cfg_attr(
        not(target_arch = "x86_64"),
        allow(dead_code, reason = "only vector code reads it")
    )]
    pub runs: Vec<Range<usize>>,
    /// With half a step added, so that the shift rounds.
    pub biases: Aligned<[i32; HIDDEN_WIDTH]>,
}

pub struct Stack {
    pub second: Dense,
    pub third: Dense,
    pub heads: [Aligned<[i8; FEATURES]>; STACK_HEADS],
    pub head_biases: [i32; STACK_HEADS],
}

pub struct Layers {
    pub stacks: [Stack; STACKS],
    pub policy: Vec<Aligned<[i8; FIRST_WIDTH]>>,
}

/// What a head's sum of 1 stands for.
pub const OUTPUT_UNIT: f32 = 1.0 / (ACTIVATION_ONE << LAYER_SHIFT) as f32;

/// Where the second and the third layer's activations start among the features.
pub const SECOND_START: usize = FIRST_WIDTH;
pub const THIRD_START: usize = FIRST_WIDTH + HIDDEN_WIDTH;

impl Layers {
    pub fn new(weights: &[i8]) -> Self {
        let policy = |head| Aligned(from_fn(|input| weights[policy_weight(head, input)]));
        Self {
            stacks: from_fn(|stack| Stack::new(weights, stack)),
            policy: (0..POLICY_HEADS).map(policy).collect(),
        }
    }
}

impl Stack {
    fn new(weights: &[i8], stack: usize) -> Self {
        let [heads, biases] = [HEAD, HEAD_BIAS].map(|all| &weights[all.of_stack(stack).range()]);
        Self {
            second: Dense::new(weights, SECOND.of_stack(stack), SECOND_BIAS.of_stack(stack)),
            third: Dense::new(weights, THIRD.of_stack(stack), THIRD_BIAS.of_stack(stack)),
            heads: from_fn(|head| Aligned(heads.as_chunks().0[head])),
            head_biases: from_fn(|head| i32::from(biases[head]) * ACTIVATION_ONE),
        }
    }
}

impl Dense {
    fn new(weights: &[i8], matrix: Tensor, biases: Tensor) -> Self {
        let regroup = |rows: &[i8]| {
            let group = |output| from_fn(|input| rows[input * HIDDEN_WIDTH + output]);
            Aligned(from_fn(group))
        };
        let bias = |output: usize| i32::from(weights[biases.range()][output]) * ACTIVATION_ONE;
        let groups: Vec<_> =
            weights[matrix.range()].chunks(GROUP * HIDDEN_WIDTH).map(regroup).collect();
        Self {
            runs: runs(&groups),
            weights: groups,
            biases: Aligned(from_fn(|output| bias(output) + (1 << LAYER_SHIFT) / 2)),
        }
    }
}

fn runs(groups: &[GroupWeights]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for group in 0..groups.len() {
        match runs.last_mut() {
            Some(run) if fits_16_bits(&groups[run.start..=group]) => run.end += 1,
            _ => runs.push(group..group + 1),
        }
    }
    runs
}

/// A 16-bit lane takes a pair of weights from each group. Its extremes come when the inputs of all
/// its positive weights are 1, or those of all its negative ones. A single group always fits.
fn fits_16_bits(groups: &[GroupWeights]) -> bool {
    let mut extremes = [[0; 2]; HIDDEN_WIDTH * GROUP / 2];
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
    fn a_run_ends_just_before_its_sums_could_overflow() {
        let runs_of = |weights: [i8; GROUP]| runs(&[Aligned([weights; HIDDEN_WIDTH]); 4]);
        // 127 times 3 times 86 is 32,766.
        assert_eq!(runs_of([43, 43, -43, -43]), [0..3, 3..4]);
        assert_eq!(runs_of([86, -86, 0, 0]), [0..3, 3..4]);
        assert_eq!(runs_of([0, 0, -43, -44]), [0..2, 2..4]);
        assert_eq!(runs_of([-128; GROUP]), [0..1, 1..2, 2..3, 3..4]);
    }
}
