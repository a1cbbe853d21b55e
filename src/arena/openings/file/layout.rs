//! What kind of text an openings file has, going by its looks.

/// Whether games may span lines. If not, each line is an opening, and a tag is only a heading.
pub fn is_pgn(head: &str) -> bool {
    let lines = head.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty() && !is_comment(line)).collect();
    let runs_of_tags = lines.chunk_by(|a, b| is_tag(a) == is_tag(b)).filter(|run| is_tag(run[0]));
    let has_results = lines.iter().any(|line| ends_game(line));
    match runs_of_tags.count() {
        0 => has_results && lines.windows(2).any(|it| !ends_game(it[0]) && goes_on(it[1])),
        1 => has_results || lines.iter().any(|line| line.to_lowercase().contains("[fen ")),
        _ => true,
    }
}

fn ends_game(line: &str) -> bool {
    ["*", "1-0", "0-1", "1/2-1/2"].iter().any(|result| line.ends_with(result))
}

/// Whether a line starts with the number of a later move than the first.
fn goes_on(line: &str) -> bool {
    line.split_once('.').is_some_and(|(number, _)| number.parse::<u8>().is_ok_and(|it| it > 1))
}

pub fn is_tag(line: &str) -> bool {
    line.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(char::is_alphabetic))
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%', ';']) || line.starts_with('{') && line.ends_with('}')
}

/// Whether a line has more than a comment or separators.
pub fn has_words(line: &str) -> bool {
    !is_comment(line) && line.contains(char::is_alphanumeric)
}

/// Whether a line reads as prose, with nothing like a mistyped move or FEN in it.
pub fn is_title(line: &str) -> bool {
    let is_like_a_move = |word: &str| {
        matches!(word.as_bytes(), [a, b] if a.is_ascii_digit() != b.is_ascii_digit())
            || word.eq_ignore_ascii_case("startpos")
    };
    line.trim_start_matches('"').starts_with(char::is_alphabetic)
        && !line.contains('\0')
        && line.matches('/').count() < 3
        && !line.split(|letter: char| !letter.is_alphanumeric()).any(is_like_a_move)
}

#[cfg(test)]
mod tests {
    use super::is_pgn;

    #[test]
    fn only_games_that_may_span_lines_are_pgn() {
        for text in [
            "1. e5 d6\n2. a9 c7 *\n",
            "{my\nbook}\n[Event \"a\"]\re5\rd6 1-0\r",
            "[FEN \"startpos\"]\ne5\n",
            "[Event \"a\"]\ne5\nd6\n[Event \"b\"]\ne5\n",
        ] {
            assert!(is_pgn(text), "{text}");
        }
        for text in [
            "1. e5 d6 *\n2. e5 e6 *\n",
            "1. e5 d6\n2. e5 e6\n",
            "[Event \"a\"]\n# ***\n[Site \"b\"]\ne5 d6\ne5 e6\n",
            "[40, 36]\n",
        ] {
            assert!(!is_pgn(text), "{text}");
        }
    }
}
