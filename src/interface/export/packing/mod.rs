//! Weights as compressed text that survives a paste. Needs only `std`.
//!
//! `model` gives each bit a chance, and this file codes the bits by asymmetric numeral systems
//! (rANS), with ideographs for digits.

mod model;

use model::predict;

/// From here to U+9FFF, each character is one UTF-16 unit that no normalisation changes.
const FIRST_DIGIT: u32 = 0x3400;
const BASE: u64 = 0xa000 - FIRST_DIGIT as u64;
const DIGITS_PER_LINE: usize = 500;
/// A chance of 1.
const CERTAIN: u64 = 1 << 12;
/// The coder's state stays between this and `BASE` times as much.
const LEAST_STATE: u64 = CERTAIN << 16;

/// A run of matrices of one size: their number, their rows, their columns, and a `step` that
/// divides all their weights.
pub type Matrices = [usize; 4];

pub fn pack(weights: &[i8], all: &[Matrices]) -> String {
    let steps = all.iter().flat_map(|&[copies, rows, columns, step]| {
        std::iter::repeat_n(step as i8, copies * rows * columns)
    });
    let in_steps: Vec<i8> = weights.iter().zip(steps).map(|(weight, step)| weight / step).collect();
    let mut ranges = Vec::new();
    predict(all, |index, guess, bit, chance| {
        let is_set = in_steps[index].wrapping_sub(guess) >> bit & 1 == 1;
        ranges.push(range(is_set, chance));
        is_set
    });
    // The decoder undoes these steps, so it meets the last one first.
    let (mut state, mut digits) = (LEAST_STATE, Vec::new());
    let mut shrink = |state: &mut u64, limit: u64| {
        while *state >= limit {
            digits.extend(char::from_u32(FIRST_DIGIT + (*state % BASE) as u32));
            *state /= BASE;
        }
    };
    for (start, width) in ranges.into_iter().rev() {
        shrink(&mut state, LEAST_STATE / CERTAIN * BASE * width);
        state = state / width * CERTAIN + start + state % width;
    }
    shrink(&mut state, 1);
    digits.reverse();
    digits.chunks(DIGITS_PER_LINE).flat_map(|line| line.iter().chain(&['\n'])).collect()
}

/// Spacing, which an editor may have changed, does not count.
#[allow(dead_code, reason = "it runs in the exported file")]
pub fn unpack(text: &str, all: &[Matrices]) -> Vec<i8> {
    let mut digits = text.chars().filter_map(|digit| u32::from(digit).checked_sub(FIRST_DIGIT));
    let mut state = 0;
    predict(all, |_, _, _, chance| {
        while state < LEAST_STATE {
            // Past the end of a damaged text, zeroes could keep the state from ever growing.
            state = state * BASE + u64::from(digits.next().unwrap_or(1));
        }
        let is_set = state % CERTAIN < chance;
        let (start, width) = range(is_set, chance);
        state = state / CERTAIN * width + state % CERTAIN - start;
        is_set
    })
}

/// The start and the width of a bit's part of `0..CERTAIN`.
fn range(is_set: bool, chance: u64) -> (u64, u64) {
    if is_set {
        (0, chance)
    } else {
        (chance, CERTAIN - chance)
    }
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn weights_come_back_whatever_the_line_endings() {
        let mixed: Vec<i8> = (0..1000).map(|index| (index * index + index / 7) as i8).collect();
        let surprise = [vec![0; 50_000], vec![-1, 127]].concat();
        let extremes = [[127; 300], [-128; 300]].concat();
        for (weights, columns) in
            [(&[][..], 1), (&[-128], 1), (&mixed, 20), (&surprise, 2), (&extremes, 3)]
        {
            let all = [[weights.len() / columns, 1, columns, 1]];
            let text = pack(weights, &all).replace('\n', " \r\n\t");
            assert_eq!(unpack(&text, &all), weights);
        }
    }

    #[test]
    fn no_digit_is_changed_by_normalisation() {
        let digit = |value| char::from_u32(FIRST_DIGIT + value).unwrap();
        let digits: String = (0..BASE as u32).map(digit).collect();
        assert!(digits.nfkd().eq(digits.chars()) && digits.nfkc().eq(digits.chars()));
        assert!(digits.chars().all(|digit| digit < '\u{a000}'));
    }
}
