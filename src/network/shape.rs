//! The sizes of the network, and where each tensor lies in the one list of weights.
//!
//! Every matrix is stored input by input, with the outputs side by side, except for the heads.

use std::ops::Range;

use super::stance::policy_source;
use crate::game::Square;

/// The facts about one small board that the encoder reads.
pub const FACTS: usize = 44;
pub const ENCODER_WIDTH: usize = 96;
/// The numbers in which the encoder sums up a small board.
pub const CODE_WIDTH: usize = 32;
/// The first layer is applied to each rotation and reflection of the position.
pub const IMAGES: usize = 8;
/// The first layer's sums for one image. Its first half is multiplied by its second.
pub const IMAGE_WIDTH: usize = 64;
/// Added to all those sums, so that their products start out alive.
pub const FIRST_BIAS: f32 = 0.25;
pub const IMAGE_PRODUCTS: usize = IMAGE_WIDTH / 2;
pub const FIRST_WIDTH: usize = IMAGES * IMAGE_PRODUCTS;
/// The width of the second and the third layer.
pub const HIDDEN_WIDTH: usize = 64;
/// The sets of weights for the layers after the first. A position uses one of them.
pub const STACKS: usize = 4;
/// A stack's heads read all three layers.
pub const FEATURES: usize = FIRST_WIDTH + 2 * HIDDEN_WIDTH;
/// One head for the value, and one for the doubt: the fourth root of the value's expected loss.
pub const STACK_HEADS: usize = 2;
/// A logit for each square when the board is given, and another when it is free. These heads read
/// only the first layer.
pub const POLICY_HEADS: usize = 2 * Square::COUNT;
/// A stack's outputs are the `tanh` of this much of its heads, which gives those finer weights.
pub const HEAD_GAIN: f32 = 0.25;
/// The doubt is `MIDDLE_DOUBT + DOUBT_REACH * output`.
pub const MIDDLE_DOUBT: f32 = 0.54;
pub const DOUBT_REACH: f32 = 0.46;

/// Weights of the integer layers are multiples of `1 / 2^LAYER_SHIFT`.
pub const LAYER_SHIFT: u32 = 6;
const LAYER_STEP: f32 = 1.0 / (1 << LAYER_SHIFT) as f32;

/// A run of weights, each stored as a signed byte times `step`.
#[derive(Clone, Copy, Debug)]
pub struct Tensor {
    start: usize,
    len: usize,
    pub step: f32,
}

impl Tensor {
    const fn then(self, len: usize, step: f32) -> Self {
        Self { start: self.start + self.len, len, step }
    }

    pub const fn range(self) -> Range<usize> {
        self.start..self.start + self.len
    }

    /// One stack's part of a tensor that all stacks have.
    pub const fn of_stack(self, stack: usize) -> Self {
        let len = self.len / STACKS;
        Self { start: self.start + stack * len, len, step: self.step }
    }
}

pub const ENCODER_IN: Tensor = Tensor { start: 0, len: FACTS * ENCODER_WIDTH, step: 1.0 / 96.0 };
pub const ENCODER_OUT: Tensor = ENCODER_IN.then(ENCODER_WIDTH * CODE_WIDTH, 1.0 / 128.0);
/// A matrix for each board.
pub const BOARDS: Tensor = ENCODER_OUT.then(9 * CODE_WIDTH * IMAGE_WIDTH, 1.0 / 128.0);
/// Added to a board's matrix when the side to move must play there.
pub const TARGETS: Tensor = BOARDS.then(9 * CODE_WIDTH * IMAGE_WIDTH, 1.0 / 128.0);
pub const SECOND: Tensor = TARGETS.then(STACKS * FIRST_WIDTH * HIDDEN_WIDTH, LAYER_STEP);
pub const SECOND_BIAS: Tensor = SECOND.then(STACKS * HIDDEN_WIDTH, LAYER_STEP);
pub const THIRD: Tensor = SECOND_BIAS.then(STACKS * HIDDEN_WIDTH * HIDDEN_WIDTH, LAYER_STEP);
pub const THIRD_BIAS: Tensor = THIRD.then(STACKS * HIDDEN_WIDTH, LAYER_STEP);
pub const HEAD: Tensor = THIRD_BIAS.then(STACKS * STACK_HEADS * FEATURES, LAYER_STEP);
pub const HEAD_BIAS: Tensor = HEAD.then(STACKS * STACK_HEADS, LAYER_STEP);
/// For one image. In the others a move is another square, whose weights it takes there.
pub const POLICY: Tensor = HEAD_BIAS.then(POLICY_HEADS * IMAGE_PRODUCTS, LAYER_STEP);

pub const TENSORS: [Tensor; 11] = [
    ENCODER_IN,
    ENCODER_OUT,
    BOARDS,
    TARGETS,
    SECOND,
    SECOND_BIAS,
    THIRD,
    THIRD_BIAS,
    HEAD,
    HEAD_BIAS,
    POLICY,
];
pub const WEIGHT_COUNT: usize = POLICY.range().end;

/// The weights that these bytes stand for.
pub fn to_floats(weights: &[i8]) -> Vec<f32> {
    let floats = |tensor: Tensor| {
        weights[tensor.range()].iter().map(move |&weight| f32::from(weight) * tensor.step)
    };
    TENSORS.into_iter().flat_map(floats).collect()
}

/// The first layer's matrix for each slot: nine boards, then the same as the board to play in.
pub fn slot_matrices(weights: &[f32]) -> Vec<f32> {
    let (boards, targets) = (&weights[BOARDS.range()], &weights[TARGETS.range()]);
    let as_target = boards.iter().zip(targets).map(|(board, target)| board + target);
    boards.iter().copied().chain(as_target).collect()
}

/// Where the weight lies that a policy head gives to an output of the first layer.
pub fn policy_weight(head: usize, input: usize) -> usize {
    let source = policy_source(head, input / IMAGE_PRODUCTS);
    POLICY.start + source * IMAGE_PRODUCTS + input % IMAGE_PRODUCTS
}
