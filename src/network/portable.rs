//! Inference in plain Rust: the path for every CPU, and the model that the others must match.

use super::aligned::Aligned;
use super::layers::{Dense, Layers, ACTIVATION_ONE, GROUP, OUTPUT_UNIT, SECOND_START, THIRD_START};
use super::shape::{FEATURES, HIDDEN_WIDTH, IMAGE_WIDTH, LAYER_SHIFT, STACK_HEADS};
use super::stance::Stance;
use super::table::{BoardRows, ROW_ONE};
use crate::game::Square;

/// Writes the logits of `moves`, and returns the sums of the stack's heads.
pub fn forward(
    layers: &Layers,
    stance: Stance,
    boards: &[BoardRows; 9],
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    let mut features = [0; FEATURES];
    let (first, rest) = features.split_at_mut(SECOND_START);
    let (second, third) = rest.split_at_mut(THIRD_START - SECOND_START);
    for (image, products) in first.chunks_exact_mut(IMAGE_WIDTH / 2).enumerate() {
        first_layer(boards, image, products);
    }
    let stack = &layers.stacks[stance.stack];
    dense(&stack.second, first, second);
    dense(&stack.third, second, third);

    let dot = |weights: &[i8]| -> i32 {
        features.iter().zip(weights).map(|(&a, &w)| i32::from(a) * i32::from(w)).sum()
    };
    for (logit, &square) in logits.iter_mut().zip(moves) {
        *logit = dot(&layers.policy[stance.policy_head(square)].0) as f32 * OUTPUT_UNIT;
    }
    std::array::from_fn(|head| dot(&stack.heads[head].0) + stack.head_biases[head])
}

fn first_layer(boards: &[BoardRows; 9], image: usize, products: &mut [u8]) {
    let mut sums = [0i16; IMAGE_WIDTH];
    for board in boards {
        for (sum, &term) in sums.iter_mut().zip(&board.row(image).0) {
            *sum = sum.wrapping_add(term);
        }
    }
    let (left, right) = sums.split_at(IMAGE_WIDTH / 2);
    for ((product, left), right) in products.iter_mut().zip(left).zip(right) {
        let [left, right] = [left, right].map(|&sum| i32::from(sum.clamp(0, ROW_ONE)));
        *product = ((left * right + (1 << 14)) >> 15) as u8;
    }
}

fn dense(layer: &Dense, inputs: &[u8], outputs: &mut [u8]) {
    let mut sums = [[0; GROUP]; HIDDEN_WIDTH];
    for (group, Aligned(weights)) in inputs.as_chunks::<GROUP>().0.iter().zip(&layer.weights) {
        if *group != [0; GROUP] {
            for (sums, weights) in sums.iter_mut().zip(weights) {
                for input in 0..GROUP {
                    sums[input] += i32::from(i16::from(group[input]) * i16::from(weights[input]));
                }
            }
        }
    }
    for ((output, sums), bias) in outputs.iter_mut().zip(sums).zip(layer.biases.0) {
        *output = ((bias + sums.iter().sum::<i32>()) >> LAYER_SHIFT).clamp(0, ACTIVATION_ONE) as u8;
    }
}
