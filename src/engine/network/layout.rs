//! A network's weights as one list, and where each tensor lies in it.
//!
//! Every matrix is stored input by input, with the outputs side by side, except for the heads.

use std::ops::Range;

use super::shape::{Shape, FACTS, LAYER_SHIFT, POLICY_HEADS, STACK_HEADS};
use super::stance::{policy_source, SITUATIONS};

const LAYER_STEP: f32 = 1.0 / (1 << LAYER_SHIFT) as f32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    /// In the order of `Layout`.
    pub bytes: Vec<i8>,
}

/// A run of weights, each stored as a signed byte times `step`.
#[derive(Clone, Copy, Debug)]
pub struct Tensor {
    start: usize,
    /// The weights of one copy. A tensor that every stack has holds a copy for each.
    size: usize,
    copies: usize,
    pub step: f32,
}

impl Tensor {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.copies * self.size
    }

    /// One stack's copy.
    pub fn of_stack(self, stack: usize) -> Self {
        Self { start: self.start + stack * self.size, copies: 1, ..self }
    }

    /// The copies that the last phase uses. Of a tensor that all stacks share, that is the only one.
    pub fn of_last_phase(self) -> Self {
        let copies = self.copies.min(SITUATIONS);
        Self { copies, ..self.of_stack(self.copies - copies) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub shape: Shape,
    pub encoder_in: Tensor,
    pub encoder_out: Tensor,
    /// A matrix for each board.
    pub boards: Tensor,
    /// Added to a board's matrix when the side to move must play there.
    pub targets: Tensor,
    pub second: Tensor,
    pub second_bias: Tensor,
    pub third: Tensor,
    pub third_bias: Tensor,
    pub head: Tensor,
    pub head_bias: Tensor,
    /// For one image. In the others a move is another square, whose weights it takes there.
    pub policy: Tensor,
}

impl Layout {
    pub fn of(shape: Shape) -> Self {
        let (Shape { encoder, code, image, hidden, .. }, stacks) = (shape, shape.stacks());
        let mut start = 0;
        let mut tensor = |copies: usize, size: usize, step: f32| {
            let tensor = Tensor { start, size, copies, step };
            start = tensor.range().end;
            tensor
        };
        Self {
            shape,
            encoder_in: tensor(1, FACTS * encoder, 1.0 / 96.0),
            encoder_out: tensor(1, encoder * code, 1.0 / 128.0),
            boards: tensor(1, 9 * code * image, 1.0 / 128.0),
            targets: tensor(1, 9 * code * image, 1.0 / 128.0),
            second: tensor(stacks, shape.first_width() * hidden, LAYER_STEP),
            second_bias: tensor(stacks, hidden, LAYER_STEP),
            third: tensor(stacks, hidden * hidden, LAYER_STEP),
            third_bias: tensor(stacks, hidden, LAYER_STEP),
            head: tensor(stacks, STACK_HEADS * shape.features(), LAYER_STEP),
            head_bias: tensor(stacks, STACK_HEADS, LAYER_STEP),
            policy: tensor(1, POLICY_HEADS * image / 2, LAYER_STEP),
        }
    }

    pub fn tensors(&self) -> [Tensor; 11] {
        [
            self.encoder_in,
            self.encoder_out,
            self.boards,
            self.targets,
            self.second,
            self.second_bias,
            self.third,
            self.third_bias,
            self.head,
            self.head_bias,
            self.policy,
        ]
    }

    pub fn weight_count(&self) -> usize {
        self.policy.range().end
    }

    /// The weights that these bytes stand for.
    pub fn floats_of(&self, bytes: &[i8]) -> Vec<f32> {
        let floats = |tensor: Tensor| {
            bytes[tensor.range()].iter().map(move |&weight| f32::from(weight) * tensor.step)
        };
        self.tensors().into_iter().flat_map(floats).collect()
    }

    /// The first layer's matrix for each slot: nine boards, then the same as the board to play in.
    pub fn slot_matrices(&self, weights: &[f32]) -> Vec<f32> {
        let (boards, targets) = (&weights[self.boards.range()], &weights[self.targets.range()]);
        let as_target = boards.iter().zip(targets).map(|(board, target)| board + target);
        boards.iter().copied().chain(as_target).collect()
    }

    /// Where the weights lie that a policy head gives to the first layer's outputs for one image.
    pub fn policy_weights(&self, head: usize, image: usize) -> Range<usize> {
        let products = self.shape.image / 2;
        let start = self.policy.start + policy_source(head, image) * products;
        start..start + products
    }
}
