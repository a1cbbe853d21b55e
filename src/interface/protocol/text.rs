//! Reading lines from outside. Needs only `std`.

use std::io::{self, BufRead, Read};

/// The longest line, without its line ending.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The text of a line, or why it has none.
pub type InputLine = Result<String, String>;

/// Reads one line, or `None` at the end of input. A line that is too long is skipped, not stored.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<InputLine>> {
    let mut bytes = Vec::new();
    let with_ending = MAX_LINE_BYTES + "\r\n".len();
    if input.take(with_ending as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|byte| *byte == b'\n').is_none() && bytes.len() == with_ending {
        input.skip_until(b'\n')?;
    }
    bytes.pop_if(|byte| *byte == b'\r');
    if bytes.len() > MAX_LINE_BYTES {
        return Ok(Some(Err("the line is longer than 1 MiB".into())));
    }
    let text = String::from_utf8(bytes).map_err(|_| "the line is not valid UTF-8".into());
    Ok(Some(text.map(|text| text.trim_start_matches('\u{feff}').into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_leaves_out_the_line_ending_and_spares_the_next_line() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let text = format!("{}{ending}next", "a".repeat(MAX_LINE_BYTES + excess));
                let mut input = text.as_bytes();
                let first = read_line(&mut input).unwrap().unwrap();
                assert_eq!(first.map(|line| line.len()).ok(), (excess == 0).then_some(1 << 20));
                assert_eq!(read_line(&mut input).unwrap(), Some(Ok("next".into())));
                assert_eq!(read_line(&mut input).unwrap(), None);
            }
        }
    }
}
