//! The chance of each bit of a weight, given the weights before it.
//!
//! A weight is guessed from those above it in its column, by coefficients that each row learns as
//! it goes (normalised least mean squares). The error is expected to be as large as others in its
//! row and its column. Only exactly rounded arithmetic is used, so every machine gets the same bits.

use super::{Matrices, CERTAIN};

/// The weights above that a guess is made from.
const TAPS: usize = 64;
const LEARNING_RATE: f32 = 0.4;
/// About so many errors make up a column's mean, and must be seen before a row's counts fully.
const MEMORY: usize = 24;
/// Errors are told apart by the square root of their expected size, in this many steps.
const CONTEXTS: usize = 48;

/// Builds the weights in order. For each bit of an error, highest first, `learn` is given the
/// weight's index, its guess, the bit's place and the chance that it is set, and says whether it is.
/// Guesses and errors are in units of the matrices' `step`.
pub fn predict(all: &[Matrices], mut learn: impl FnMut(usize, i8, u32, u64) -> bool) -> Vec<i8> {
    // How often a bit was clear and set, by context and by the higher bits behind a leading one.
    let mut tallies = vec![[[1; 2]; 256]; CONTEXTS];
    let mut weights = Vec::new();
    for &[copies, rows, columns, step] in all {
        let mut coefficients = vec![[0.0; TAPS]; rows];
        let mut histories = vec![vec![0.0; TAPS]; columns];
        let mut sizes = vec![4f32; columns];
        for row in 0..copies * rows {
            let coefficients = &mut coefficients[row % rows];
            let mut relative_sizes = MEMORY as f32;
            for (column, (history, size)) in histories.iter_mut().zip(&mut sizes).enumerate() {
                let above = &history[row..];
                let (guess, energy) = dot_products(coefficients, above);
                let expected = *size * relative_sizes / (MEMORY + column) as f32;
                let tallies = &mut tallies[((4.0 * expected.sqrt()) as usize).min(CONTEXTS - 1)];
                let (whole_guess, mut bits) = (guess.round() as i8, 1);
                for bit in (0..8).rev() {
                    let tally = &mut tallies[bits];
                    let chance = 1 + (CERTAIN - 2) * tally[1] / (tally[0] + tally[1]);
                    let found = usize::from(learn(weights.len(), whole_guess, bit, chance));
                    tally[found] += 1;
                    bits = 2 * bits + found;
                }
                let weight = whole_guess.wrapping_add(bits as i8);
                weights.push(weight.wrapping_mul(step as i8));

                let rate = LEARNING_RATE / (energy + TAPS as f32 * *size * *size);
                add_multiple(coefficients, above, rate * (f32::from(weight) - guess));
                history.push(f32::from(weight));
                let error = f32::from(bits as i8).abs() + 0.1;
                relative_sizes += error / *size;
                *size += (error - *size) / MEMORY.min(row + 2) as f32;
            }
        }
    }
    weights
}

/// Of `b` with `a` and with itself. Unlike iterators, `while` is quick without optimisation too.
fn dot_products(a: &[f32; TAPS], b: &[f32]) -> (f32, f32) {
    let (mut with_a, mut with_itself, mut index) = (0.0, 0.0, 0);
    while index < TAPS {
        with_a += a[index] * b[index];
        with_itself += b[index] * b[index];
        index += 1;
    }
    (with_a, with_itself)
}

fn add_multiple(sums: &mut [f32; TAPS], terms: &[f32], factor: f32) {
    let mut index = 0;
    while index < TAPS {
        sums[index] += factor * terms[index];
        index += 1;
    }
}
