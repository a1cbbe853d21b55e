//! What kind of text an openings file has, going by its looks.

/// Whether games may span lines. If not, each line is an opening, and a tag is only a heading.
pub fn is_pgn(head: &str) -> bool {
    let lines = head.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty() && !is_comment(line)).collect();
    let runs_of_tags = lines.chunk_by(|a, b| is_tag(a) == is_tag(b)).filter(|run| is_tag(run[0]));
    let shows_a_game = |line: &&str| {
        ["*", "1-0", "0-1", "1/2-1/2"].iter().any(|result| line.ends_with(result))
            || line.to_lowercase().contains("[fen ")
    };
    match runs_of_tags.count() {
        0 => false,
        1 => lines.iter().any(shows_a_game),
        _ => true,
    }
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
