//! Weights as compressed text that survives a paste. Needs only `std`.
//!
//! Each bit of a weight is predicted from the bits before it and from the size of its neighbours,
//! and coded by asymmetric numeral systems (rANS) with ideographs for digits.

/// From here to U+9FFF, each character is one UTF-16 unit that no normalisation changes.
const FIRST_DIGIT: u32 = 0x3400;
const BASE: u64 = 0xa000 - FIRST_DIGIT as u64;
const DIGITS_PER_LINE: usize = 500;
/// A chance of 1.
const CERTAIN: u64 = 1 << 12;
/// The coder's state stays between this and `BASE` times as much.
const LEAST_STATE: u64 = CERTAIN << 16;
/// Most matrices have rows of this length, and the weights of a column are of a like size.
const COLUMNS: usize = 64;
/// Neighbourhoods are told apart by the square root of their mean size, up to this many.
const CONTEXTS: usize = 32;

pub fn pack(weights: &[i8]) -> String {
    let mut ranges = Vec::new();
    predict(weights.len(), |index, bit, chance| {
        let is_set = weights[index] >> bit & 1 == 1;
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

/// The first `count` weights. Spacing, which an editor may have changed, does not count.
#[allow(dead_code, reason = "it runs in the exported file")]
pub fn unpack(text: &str, count: usize) -> Vec<i8> {
    let mut digits = text.chars().filter_map(|digit| u32::from(digit).checked_sub(FIRST_DIGIT));
    let mut state = 0;
    predict(count, |_, _, chance| {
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

/// Builds `count` weights, highest bit first. `learn` is given the weight's index, the bit's place
/// and the chance that it is set, and says whether it is.
fn predict(count: usize, mut learn: impl FnMut(usize, u32, u64) -> bool) -> Vec<i8> {
    // How often a bit was clear and set, by context and by the higher bits behind a leading one.
    let mut tallies = vec![[[1; 2]; 256]; CONTEXTS];
    // Running means of the weights' sizes, times 16.
    let (mut in_row, mut in_columns) = (0, [0; COLUMNS]);
    let next_weight = |index| {
        let in_column = &mut in_columns[index % COLUMNS];
        let tallies = &mut tallies[(usize::isqrt(in_row + *in_column) * 2 / 3).min(CONTEXTS - 1)];
        let mut bits = 1;
        for bit in (0..8).rev() {
            let tally = &mut tallies[bits];
            let chance = 1 + (CERTAIN - 2) * tally[1] / (tally[0] + tally[1]);
            let found = usize::from(learn(index, bit, chance));
            tally[found] += 1;
            bits = 2 * bits + found;
        }
        let size = usize::from((bits as i8).unsigned_abs());
        in_row = in_row - in_row / 16 + size;
        *in_column = *in_column - *in_column / 16 + size;
        bits as i8
    };
    (0..count).map(next_weight).collect()
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;
    use crate::network::tests::released;

    #[test]
    fn weights_come_back_whatever_the_line_endings() {
        let mixed: Vec<i8> = (0..1000).map(|index| (index * index + index / 7) as i8).collect();
        let surprise = [vec![0; 50_000], vec![-1, 127]].concat();
        for weights in [&[][..], &[-128], &[-1; 23], &mixed, &surprise, &released().bytes] {
            let text = pack(weights).replace('\n', " \r\n\t");
            assert_eq!(unpack(&text, weights.len()), weights);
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
