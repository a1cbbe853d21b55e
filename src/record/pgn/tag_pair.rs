//! A tag as text, and how its value is quoted.

use std::fmt::{self, Write};

use super::token::Token;

/// Writes a tag on one line, whatever its name and value hold.
pub fn write(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    write!(f, "[{:_<1} \"", name.replace(|letter| !is_in_name(letter), "_"))?;
    for letter in value.chars() {
        match letter {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", letter.escape_default())?,
            _ if letter.is_control() => write!(f, "\\x{:02x}", u32::from(letter))?,
            _ => f.write_char(letter)?,
        }
    }
    writeln!(f, "\"]")
}

/// Reads what starts with `[`, and returns the text after it.
pub fn read(text: &str) -> (Token, &str) {
    // Zeros may join the start of one tag to the end of another.
    if let Some((name, value, after)) = split(&text[1..]).filter(|it| !it.1.contains("\0\0")) {
        return (Token::Tag(name.replace(' ', "_"), value.into()), after);
    }
    let end = text[1..].find(['[', ']']).map_or(text.len(), |at| at + 1);
    let (tag, after) = text.split_at(end + usize::from(text[end..].starts_with(']')));
    (Token::BadTag(tag.trim_end().into()), after)
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_+#=:-./<>".contains(letter)
}

/// The name before a quote, and the text from that quote on.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(|it| !is_in_name(it) && it != ' ' && it != '\t')?);
    Some((name.trim(), rest.strip_prefix('"')?)).filter(|(name, _)| !name.is_empty())
}

/// Only a quote before the closing bracket ends the value, as cutegames escapes nothing.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let (name, quoted) = split_name(text)?;
    let mut bytes = quoted.bytes().enumerate();
    let mut bracket = None;
    loop {
        match bytes.next()? {
            (at, b'\\') if quoted[at + 1..].starts_with(['"', '\\']) => _ = bytes.next(),
            (at, b'[') => bracket = Some(at),
            (at, b'"') => {
                if let Some(after) = quoted[at + 1..].trim_start().strip_prefix(']') {
                    return Some((name, &quoted[..at], after));
                }
                // The quote is the next tag's, so this one was never closed.
                if bracket.take().is_some_and(|it| split_name(&quoted[it + 1..]).is_some()) {
                    return None;
                }
            }
            _ => {}
        }
    }
}

/// The value that a quoted text stands for, if that is not the text itself.
///
/// Programs that escape nothing write Windows paths. Those show by a backslash that escapes
/// nothing, or by their drive.
pub fn unescape(quoted: &str, is_ours: bool) -> Option<String> {
    let has_drive = matches!(quoted.as_bytes(), [_, b':', b'\\', b'a'..=b'z', ..]);
    if !quoted.contains('\\') || has_drive && !is_ours {
        return None;
    }
    let (mut value, mut rest) = (String::new(), quoted);
    while let Some((plain, after)) = rest.split_once('\\') {
        let (letter, length) = escaped(after)?;
        value.push_str(plain);
        value.push(letter);
        rest = &after[length..];
    }
    Some(value + rest)
}

/// The character meant by what follows a backslash, and how many bytes spell it.
fn escaped(text: &str) -> Option<(char, usize)> {
    Some(match text.chars().next()? {
        letter @ ('"' | '\\') => (letter, 1),
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        'x' => {
            let letter = char::from(u8::from_str_radix(text.get(1..3)?, 16).ok()?);
            (letter.is_control().then_some(letter)?, 3)
        }
        _ => return None,
    })
}
