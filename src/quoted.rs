//! Quoting a user's text back in a message.

use std::fmt;

const MAX_QUOTED_CHARS: usize = 40;

/// Displays a user's text in quotes, short and in printable ASCII, so that it cannot break a line.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = self.0.chars();
        let shown: String = letters.by_ref().take(MAX_QUOTED_CHARS).collect();
        let cut = if letters.next().is_some() { "..." } else { "" };
        write!(f, "\"{}{cut}\"", shown.escape_default())
    }
}

/// A name or message with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| {
        if letter.is_control() {
            letter.escape_default().to_string()
        } else {
            letter.to_string()
        }
    };
    text.chars().map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_short_and_printable() {
        assert_eq!(Quoted("a\r\u{1b}é\"").to_string(), r#""a\r\u{1b}\u{e9}\"""#);
        assert_eq!(Quoted(&"x".repeat(41)).to_string(), format!("\"{}...\"", "x".repeat(40)));
    }
}
