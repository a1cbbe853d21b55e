//! Tag pairs, and how their values are quoted.

use std::fmt;

/// Tags in the order written. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.position(name).map(|index| self.0[index].1.as_str())
    }

    pub fn push(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.0.push((name.into(), value.into()));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn remove(&mut self, name: &str) -> Option<String> {
        self.position(name).map(|index| self.0.remove(index).1)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }
}

/// Writes a tag on one line, whatever its value holds.
pub(super) fn write(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    write!(f, "[{name} \"")?;
    for letter in value.chars() {
        match letter {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", letter.escape_default())?,
            _ if letter.is_control() => write!(f, "\\x{:02x}", u32::from(letter))?,
            _ => write!(f, "{letter}")?,
        }
    }
    writeln!(f, "\"]")
}

/// Reads the tag that `text` starts with: its name, its value and the text after it.
///
/// Only a quote before the closing bracket ends the value, as cutegames escapes nothing.
pub(super) fn parse(text: &str) -> Option<(&str, String, &str)> {
    let (name, mut rest) = text.strip_prefix('[')?.split_once('"')?;
    let mut value = String::new();
    loop {
        let (plain, special) = rest.split_at(rest.find(['"', '\\'])?);
        value.push_str(plain);
        rest = &special[1..];
        if special.starts_with('\\') {
            let (letter, length) = unescape(rest).unwrap_or(('\\', 0));
            value.push(letter);
            rest = &rest[length..];
        } else if let Some(after) = rest.trim_start().strip_prefix(']') {
            return Some((name.trim(), value, after));
        } else {
            value.push('"');
        }
    }
}

/// The character meant by what follows a backslash, and how many bytes spell it.
fn unescape(text: &str) -> Option<(char, usize)> {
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
