//! A network's weights, as `packing` wants them.

use super::packing::Matrices;
use crate::engine::network::shape::{FACTS, STACK_HEADS};
use crate::engine::network::{Layout, Shape, Weights};

/// The weights, and their tensors as matrices. A tensor whose weights have no common divisor of
/// `coarseness` or more is rounded to multiples of it.
pub fn matrices(weights: &Weights, coarseness: u8) -> (Vec<i8>, Vec<Matrices>) {
    let (mut bytes, mut all) = (Vec::new(), Vec::new());
    let tensors = Layout::of(weights.shape).tensors();
    for (tensor, [rows, columns]) in tensors.into_iter().zip(sizes(weights.shape)) {
        let own = &weights.bytes[tensor.range()];
        let divides = |&step: &i8| own.iter().all(|weight| weight % step == 0);
        let step = (1..=i8::MAX).rfind(divides).unwrap_or(1).max(coarseness as i8);
        bytes.extend(own.iter().map(|&weight| rounded(weight, step)));
        all.push([own.len() / (rows * columns), rows, columns, step as usize]);
    }
    (bytes, all)
}

/// The rows and columns of one matrix of each tensor.
fn sizes(shape: Shape) -> [[usize; 2]; 11] {
    let Shape { encoder, code, image, hidden, .. } = shape;
    [
        [FACTS, encoder],
        [encoder, code],
        [code, image],
        [code, image],
        [shape.first_width(), hidden],
        [1, hidden],
        [hidden, hidden],
        [1, hidden],
        [STACK_HEADS, shape.features()],
        [1, STACK_HEADS],
        [1, image / 2],
    ]
}

/// Ties go to the even multiple, so that the weights neither grow nor shrink on the whole.
fn rounded(weight: i8, step: i8) -> i8 {
    let steps = (f32::from(weight) / f32::from(step)).round_ties_even() as i8;
    steps.clamp(i8::MIN / step, i8::MAX / step) * step
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::network::tests::released;
    use crate::interface::export::packing::{pack, unpack};

    #[test]
    fn a_network_comes_back_whole_and_smaller_for_a_common_divisor() {
        let mut weights = released();
        let mut sizes = Vec::new();
        for _ in 0..2 {
            let (bytes, all) = matrices(&weights, 1);
            let text = pack(&bytes, &all);
            assert_eq!(unpack(&text, &all), weights.bytes);
            sizes.push(text.chars().count());
            weights.bytes = matrices(&weights, 3).0;
        }
        assert!(sizes[0] < 48_500 && sizes[1] < 35_000, "{sizes:?}");
    }

    #[test]
    fn rounding_stays_within_a_byte() {
        assert_eq!([-128, -3, 1, 3, 127].map(|weight| rounded(weight, 2)), [-128, -4, 0, 4, 126]);
        assert_eq!([-128, 127].map(|weight| rounded(weight, 3)), [-126, 126]);
    }
}
