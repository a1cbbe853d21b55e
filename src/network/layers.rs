//! The integer layers, laid out for the vector code.

use std::ops::Range;

use super::aligned::Aligned;
use super::shape::{
    Tensor, FEATURES, FIRST_WIDTH, HEAD, HEADS, HEAD_BIAS, HIDDEN_WIDTH, LAYER_SHIFT, SECOND,
    SECOND_BIAS, THIRD, THIRD_BIAS,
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
    pub runs: Vec<Range<usize>>,
    /// With half a step added, so that the shift rounds.
    pub biases: Aligned<[i32; HIDDEN_WIDTH]>,
}

pub struct Layers {
    pub second: Dense,
    pub third: Dense,
    pub heads: Vec<Aligned<[i8; FEATURES]>>,
    head_biases: [i32; HEADS],
}

/// Where the second and the third layer's activations start among the features.
pub const SECOND_START: usize = FIRST_WIDTH;
pub const THIRD_START: usize = FIRST_WIDTH + HIDDEN_WIDTH;

impl Layers {
    pub fn new(weights: &[i8]) -> Self {
        let biases = &weights[HEAD_BIAS.range()];
        Self {
            second: Dense::new(weights, SECOND, SECOND_BIAS),
            third: Dense::new(weights, THIRD, THIRD_BIAS),
            heads: weights[HEAD.range()].as_chunks().0.iter().copied().map(Aligned).collect(),
            head_biases: std::array::from_fn(|head| i32::from(biases[head]) * ACTIVATION_ONE),
        }
    }

    /// A head's output, from the dot product of its weights with the features.
    #[inline]
    pub fn output(&self, head: usize, dot_product: i32) -> f32 {
        const UNIT: f32 = 1.0 / (ACTIVATION_ONE << LAYER_SHIFT) as f32;
        (dot_product + self.head_biases[head]) as f32 * UNIT
    }
}

impl Dense {
    fn new(weights: &[i8], matrix: Tensor, biases: Tensor) -> Self {
        let regroup = |rows: &[i8]| {
            let group = |output| std::array::from_fn(|input| rows[input * HIDDEN_WIDTH + output]);
            Aligned(std::array::from_fn(group))
        };
        let bias = |output: usize| i32::from(weights[biases.range()][output]) * ACTIVATION_ONE;
        let groups: Vec<_> =
            weights[matrix.range()].chunks(GROUP * HIDDEN_WIDTH).map(regroup).collect();
        Self {
            runs: runs(&groups),
            weights: groups,
            biases: Aligned(std::array::from_fn(|output| bias(output) + (1 << LAYER_SHIFT) / 2)),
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
