//! Quoting a user's text back in a message.

use std::fmt;

const MAX_QUOTED_CHARS: usize = 40;

/// Displays a user's text in quotes, short and escaped, so that it cannot break a line. A
/// precision, as in `{:.100}`, lets more of it through.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = self.0.chars();
        let shown: String =
            letters.by_ref().take(f.precision().unwrap_or(MAX_QUOTED_CHARS)).collect();
        let cut = if letters.next().is_some() { "..." } else { "" };
        write!(f, "{:?}", shown + cut)
    }
}

/// A name or message with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    escaped(text, char::is_control)
}

/// A message in printable ASCII, which every host can read.
pub fn ascii(text: &str) -> String {
    escaped(text, |letter| letter.is_control() || !letter.is_ascii())
}

fn escaped(text: &str, needs_escape: fn(char) -> bool) -> String {
    let shown = |letter: char| {
        if needs_escape(letter) {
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
        assert_eq!(Quoted("a\r\u{1b}é\"").to_string(), r#""a\r\u{1b}é\"""#);
        assert_eq!(Quoted(&"x".repeat(41)).to_string(), format!("\"{}...\"", "x".repeat(40)));
        assert_eq!(format!("{:.2}", Quoted("abc")), r#""ab...""#);
    }
}
