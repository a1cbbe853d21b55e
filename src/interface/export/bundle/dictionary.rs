//! Shortening the words that cannot be renamed, such as keywords and methods.
//!
//! The program becomes the body of a macro, and its commonest words the macro's arguments:
//! `macro_rules!m{($a:tt)=>{fn f(&$a){$a.g()}}}m!{self}`.

use std::collections::{BTreeMap, HashSet};

use super::shorten::LETTERS;
use super::tokens::{print, would_merge};

/// Prints the items. The `verbatim` words are left alone: they may be variables in a format string,
/// which cannot see those that come from outside the macro.
pub fn abbreviate(items: Vec<Vec<String>>, verbatim: &HashSet<String>) -> String {
    // The `$` of another macro would be taken for ours.
    let (macros, body): (Vec<_>, Vec<_>) =
        items.into_iter().partition(|item| item.iter().any(|token| token == "macro_rules"));
    let mut body = body.concat();

    let mut savings = BTreeMap::<&str, isize>::new();
    for (previous, token) in body.iter().zip(&body[1..]) {
        if let Some(word) = word(token).filter(|word| !verbatim.contains(*word)) {
            let length = word.chars().count() as isize;
            let entry = length + "$a:tt ".len() as isize;
            let space = isize::from(would_merge(previous, token));
            *savings.entry(word).or_insert(-entry) += length + space - "$a".len() as isize;
        }
    }
    savings.retain(|_, saving| *saving > 0);
    let variables: BTreeMap<String, String> = savings
        .keys()
        .zip(LETTERS)
        .map(|(&word, letter)| (word.into(), format!("${letter}")))
        .collect();

    for token in &mut body {
        if let Some((word, variable)) = word(token).and_then(|word| variables.get_key_value(word)) {
            *token = token.replace(word, variable);
        }
    }
    let parameters = variables.values().map(|variable| format!("{variable}:tt"));
    let mut tokens = macros.concat();
    tokens.push("macro_rules!m{(".into());
    tokens.extend(parameters.chain([")=>{".into()]).chain(body).chain(["}}m!{".into()]));
    tokens.extend(variables.into_keys().chain(["}".into()]));
    print(&tokens)
}

/// The part of a token that can be an argument: all of a word or a number, or an attribute's brackets.
fn word(token: &str) -> Option<&str> {
    let is_word = token.starts_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    token.strip_prefix('#').filter(|rest| rest.starts_with('[')).or(is_word.then_some(token))
}
