//! A command as people type it, split into words.

use std::path::{is_separator, Path};

use anyhow::{bail, Result};

/// Stands in for a backslash that is no escape. No command can hold it.
const PLAIN_BACKSLASH: char = '\0';

/// Splits as a POSIX shell does, but leaves the backslashes of Windows paths alone.
pub fn split_words(text: &str) -> Result<Vec<String>, shell_words::ParseError> {
    split(text, !cfg!(windows))
}

fn split(text: &str, has_escapes: bool) -> Result<Vec<String>, shell_words::ParseError> {
    let needs_escape =
        |letter: char| letter.is_whitespace() || "\\'\"`$&|;<>()[]{}*?!#".contains(letter);
    let (mut masked, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        let starts_word = masked.chars().next_back().is_none_or(|last| " \t='\"".contains(last));
        let starts_share = starts_word
            && rest.strip_prefix('\\').is_some_and(|it| it.starts_with(char::is_alphanumeric));
        match letter {
            '\\' if has_escapes && rest.starts_with(needs_escape) && !starts_share => {
                masked.push(letter);
                masked.extend(letters.next());
            }
            '\\' => masked.push(PLAIN_BACKSLASH),
            _ => masked.push(letter),
        }
    }
    Ok(shell_words::split(&masked)?
        .iter()
        .map(|word| word.replace(PLAIN_BACKSLASH, "\\"))
        .collect())
}

/// Refuses a command that looks like one path with a space in it, though it names no file.
/// Split into words, `./engine v3/run` would run `./engine`, which is another program.
pub(super) fn check_not_a_path(command: &str, folder: &Path) -> Result<()> {
    let Some((first, rest)) = command.trim().split_once(' ') else { return Ok(()) };
    if first.contains(['\'', '"']) || first.ends_with('\\') {
        return Ok(());
    }
    let advice =
        || format!("To run {first} with arguments, put it in quotes: \"'{first}' {rest}\"");
    let ends = rest.match_indices(|it| it == ' ' || is_separator(it)).map(|(end, _)| end);
    for start in
        ends.chain([rest.len()]).rev().map(|end| &rest[..end]).filter(|it| !it.trim().is_empty())
    {
        let start = format!("{first} {start}");
        if folder.join(&start).is_file() {
            bail!("{start:?} has a space in its name: put it in quotes inside the command");
        } else if folder.join(&start).exists() {
            bail!("there is no file {command:?}, though there is a folder {start:?}. {}", advice());
        }
    }
    // The typing error may be in the folder's name too.
    let next = rest.split_once(is_separator).map_or("", |(name, _)| name);
    let is_name = next.starts_with(|letter: char| letter.is_alphanumeric() || letter == '(')
        && next.chars().all(|letter| letter.is_alphanumeric() || "._-+()".contains(letter));
    let is_fraction = rest.split(' ').next().is_some_and(|it| !it.contains(char::is_alphabetic));
    let is_path = first.contains(is_separator) || folder.join(first).is_file();
    if is_path && is_name && !is_fraction && !folder.join(next).exists() {
        bail!("there is no file {command:?}, and no folder {next:?} either. {}", advice());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        for has_escapes in [true, false] {
            for (text, words) in [
                (r"python C:\bots\new.py", ["python", r"C:\bots\new.py"]),
                (r#""C:\Program Files\a.exe" .\_nets\"#, [r"C:\Program Files\a.exe", r".\_nets\"]),
                (r"\\server\a.exe '..\b c'", [r"\\server\a.exe", r"..\b c"]),
            ] {
                assert_eq!(split(text, has_escapes).unwrap(), words);
            }
        }
        assert_eq!(split(r#""C:\a b\" C:\(c)\ d"#, false).unwrap(), [r"C:\a b\", r"C:\(c)\", "d"]);
    }

    #[test]
    fn a_shells_escapes_work_where_there_is_such_a_shell() {
        let words = split(r#"my\ bot it\'s a\\b "\"c\"" '\ d'"#, true).unwrap();
        assert_eq!(words, ["my bot", "it's", r"a\b", "\"c\"", r"\ d"]);
    }
}
