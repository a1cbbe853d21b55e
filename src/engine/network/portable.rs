//! Inference in plain Rust: the path for every CPU, and the model that the others must match.

use super::aligned::Aligned;
use super::layers::{Dense, Features, ACTIVATION_ONE, GROUP, OUTPUT_UNIT};
use super::model::Inputs;
use super::shape::{IMAGES, LAYER_SHIFT, STACK_HEADS};
use super::table::{BoardRows, ROW_ONE};
use crate::game::Square;

/// Writes the logits of `moves`, and returns the sums of the stack's heads.
pub fn forward<const IMAGE: usize, const HIDDEN: usize>(
    Inputs { layers, stack, stance, boards }: &Inputs<IMAGE, HIDDEN>,
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    let mut features = Features::<IMAGE, HIDDEN>::ZERO;
    let features: &mut [u8] = features.parts_mut();
    let (first, rest) = features.split_at_mut(IMAGES * IMAGE / 2);
    let (second, third) = rest.split_at_mut(HIDDEN);
    for (image, products) in first.chunks_exact_mut(IMAGE / 2).enumerate() {
        first_layer(boards, image, products);
    }
    dense(&stack.second, first, second);
    dense(&stack.third, second, third);

    let dot = |weights: &[i8]| -> i32 {
        features.iter().zip(weights).map(|(&a, &w)| i32::from(a) * i32::from(w)).sum()
    };
    for (logit, &square) in logits.iter_mut().zip(moves) {
        *logit = dot(layers.policy[stance.policy_head(square)].parts()) as f32 * OUTPUT_UNIT;
    }
    std::array::from_fn(|head| dot(stack.heads[head].parts()) + stack.head_biases[head])
}

fn first_layer<const IMAGE: usize>(
    boards: &[BoardRows<IMAGE>; 9],
    image: usize,
    products: &mut [u8],
) {
    let mut sums = [0i16; IMAGE];
    for board in boards {
        for (sum, &term) in sums.iter_mut().zip(&board.row(image).0) {
            *sum = sum.wrapping_add(term);
        }
    }
    let (left, right) = sums.split_at(IMAGE / 2);
    for ((product, left), right) in products.iter_mut().zip(left).zip(right) {
        let [left, right] = [left, right].map(|&sum| i32::from(sum.clamp(0, ROW_ONE)));
        *product = ((left * right + (1 << 14)) >> 15) as u8;
    }
}

fn dense<const HIDDEN: usize>(layer: &Dense<HIDDEN>, inputs: &[u8], outputs: &mut [u8]) {
    let mut sums = [[0; GROUP]; HIDDEN];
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
