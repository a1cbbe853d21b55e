//! The integer layers, laid out for the vector code.

use super::aligned::Aligned;
use super::shape::{
    Tensor, FEATURES, FIRST_WIDTH, HEAD, HEADS, HEAD_BIAS, HIDDEN_WIDTH, LAYER_SHIFT, SECOND,
    SECOND_BIAS, THIRD, THIRD_BIAS,
};

/// 1.0 as an activation. Above 127 the pairwise sums of AVX2 would saturate, unlike those of VNNI.
pub const ACTIVATION_ONE: i32 = 127;
/// The inputs that one multiply-add takes for each output.
pub const GROUP: usize = 4;

/// A layer of `HIDDEN_WIDTH` outputs.
pub struct Dense {
    /// For each group of inputs, for each output, the weights of the group.
    pub weights: Vec<Aligned<[[i8; GROUP]; HIDDEN_WIDTH]>>,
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
        Self {
            weights: weights[matrix.range()].chunks(GROUP * HIDDEN_WIDTH).map(regroup).collect(),
            biases: Aligned(std::array::from_fn(|output| bias(output) + (1 << LAYER_SHIFT) / 2)),
        }
    }
}
