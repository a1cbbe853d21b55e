//! Weights as text that survives a paste: eleven bytes in six ideographs. Needs only `std`.
//!
//! Nothing is compressed, so every network of one shape takes the same room.

/// From here to U+9FFF, each character is one UTF-16 unit that no normalisation changes.
const FIRST_DIGIT: u32 = 0x3400;
/// The smallest base in which a group's digits can hold its bytes.
const BASE: u128 = 26_008;
const GROUP_BYTES: usize = 11;
const GROUP_DIGITS: usize = 6;
const GROUPS_PER_LINE: usize = 40;

const _: () = assert!(BASE.pow(GROUP_DIGITS as u32) >> (8 * GROUP_BYTES) > 0);

pub fn pack(weights: &[i8]) -> String {
    let mut text = String::new();
    for line in weights.chunks(GROUP_BYTES * GROUPS_PER_LINE) {
        for group in line.chunks(GROUP_BYTES) {
            let mut number =
                group.iter().rfold(0, |high, &byte| high << 8 | u128::from(byte as u8));
            for _ in 0..GROUP_DIGITS {
                text.extend(char::from_u32(FIRST_DIGIT + (number % BASE) as u32));
                number /= BASE;
            }
        }
        text.push('\n');
    }
    text
}

/// The first `count` weights. Spacing, which an editor may have changed, does not count.
pub fn unpack(text: &str, count: usize) -> Vec<i8> {
    let digits: Vec<u32> =
        text.chars().filter_map(|digit| u32::from(digit).checked_sub(FIRST_DIGIT)).collect();
    let mut weights = Vec::with_capacity(count + GROUP_BYTES);
    for group in digits.chunks(GROUP_DIGITS) {
        let number = group.iter().rfold(0, |high, &digit| high * BASE + u128::from(digit));
        weights.extend_from_slice(&number.to_le_bytes().map(u8::cast_signed)[..GROUP_BYTES]);
    }
    weights.truncate(count);
    weights
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn weights_come_back_whatever_the_line_endings() {
        let mixed: Vec<i8> = (0..1000).map(|index| (index * index + index / 7) as i8).collect();
        for weights in [&[][..], &[-128], &[-1; 23], &mixed] {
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
