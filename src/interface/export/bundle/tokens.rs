//! Source code as a flat list of tokens, and printing that with as few spaces as will do.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Pairs of signs that mean something else when they touch. The parser splits `>>` and `||` itself.
const DIGRAPHS: &str = "&& << <- -> => == != <= >= += -= *= /= %= ^= &= |= :: .. .= // /*";
/// Past this many bytes, a line ends at the next space. Editors choke on very long lines.
const LINE_BYTES: usize = 200;

/// Signs that touch make one token, and so does a lifetime or an attribute.
pub fn flatten(stream: TokenStream) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    let mut is_joined = false;
    for tree in stream {
        match (&tree, tokens.last_mut()) {
            (TokenTree::Group(group), Some(last)) if last.ends_with('#') || last == "#!" => {
                *last = format!("{last}[{}]", print(&flatten(group.stream())));
            }
            (TokenTree::Group(group), _) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                };
                tokens.push(open.into());
                tokens.extend(flatten(group.stream()));
                // In parentheses, a last comma may make a tuple.
                tokens.pop_if(|last| last == "," && close != ")");
                tokens.push(close.into());
            }
            (TokenTree::Punct(sign), _) if sign.as_char() == '#' => tokens.push("#".into()),
            (_, Some(last)) if is_joined || last == "#" => last.push_str(&tree.to_string()),
            _ => tokens.push(tree.to_string()),
        }
        is_joined = matches!(tree, TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint);
    }
    tokens
}

pub fn print(tokens: &[String]) -> String {
    let mut text = String::new();
    let mut line_start = 0;
    for token in tokens {
        if would_merge(&text, token) {
            if text.len() - line_start > LINE_BYTES {
                line_start = text.len();
                text.push('\n');
            } else {
                text.push(' ');
            }
        }
        text.push_str(token);
    }
    text
}

/// Whether the two need a space between them.
pub fn would_merge(left: &str, right: &str) -> bool {
    let Some((left, right)) = left.chars().next_back().zip(right.chars().next()) else {
        return false;
    };
    // A word that touches a quote or a `#` is read as its prefix or suffix.
    let is_wordlike = |letter: char| letter.is_alphanumeric() || "_\"'#".contains(letter);
    is_wordlike(left) && is_wordlike(right)
        || DIGRAPHS.split(' ').any(|pair| pair.chars().eq([left, right]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_spaces_that_matter_stay() {
        let cases = [
            ("let a = b / *c < -d & &e ; // why", "let a=b/ *c< -d& &e;"),
            (
                "fn f < 'a > (x: &'a mut u8) -> (u8,) { [1, 2,] }",
                "fn f<'a>(x:&'a mut u8)->(u8,){[1,2]}",
            ),
            ("return \"a  // b\" ; break 'a ; x.0 .. 1", "return \"a  // b\";break 'a;x.0..1"),
            ("# [inline (always)] fn", "#[inline(always)]fn"),
        ];
        for (source, expected) in cases {
            assert_eq!(print(&flatten(source.parse().unwrap())), expected);
        }
    }
}
