//! Giving each name and each common word one letter, wherever that cannot change what the program means.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

use super::name::{self, Role, Tagged};
use super::tokens::{print, would_merge};

/// Rust takes ideographs as letters, and there are enough for every name to have its own.
const LETTERS: RangeInclusive<char> = '\u{4e00}'..='\u{9fff}';

/// Replaces the tagged names in each item's tokens. Returns the words that macros may use as
/// variables, which were left as they are.
pub fn shorten(items: &mut Vec<Vec<String>>) -> HashSet<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    for part in items.iter().flatten().flat_map(|token| name::parts(token)) {
        *counts.entry(part.into()).or_default() += 1;
    }
    let names =
        || counts.iter().filter_map(|(part, &count)| Some((part, Tagged::of(part)?, count)));
    let words = |role| -> HashSet<_> {
        names().filter(|(_, name, _)| name.role == role).map(|(_, name, _)| name.word).collect()
    };
    let (untyped, unparsed) = (words(Role::Untyped), words(Role::Unparsed));

    let (mut letters, mut short, mut aliases) = (LETTERS, HashMap::new(), Vec::new());
    for (part, Tagged { word, role }, count) in names() {
        let must_stay = match role {
            Role::Item | Role::Import => false,
            Role::Local => unparsed.contains(word),
            Role::Member => unparsed.contains(word) || untyped.contains(word),
            Role::Prelude => count * (word.len() - 1) <= word.len() + " as x,".len(),
            Role::Untyped | Role::Unparsed => true,
        };
        let mut letter = || letters.next().expect("there are over 20,000 letters").to_string();
        let name = if must_stay { word.into() } else { letter() };
        if role == Role::Prelude && !must_stay {
            aliases.extend([word, "as", &name, ","].map(String::from));
        }
        short.insert(part.as_str(), name);
    }

    for token in items.iter_mut().flatten() {
        let parts = name::parts(token).into_iter();
        *token = parts.map(|part| short.get(part).map_or(part, String::as_str)).collect();
    }
    items.push([vec!["use".into(), "{".into()], aliases, vec!["}".into(), ";".into()]].concat());
    unparsed.into_iter().map(String::from).collect()
}

/// Prints the items, and shortens the words that cannot be renamed, such as keywords and methods.
/// The program becomes the body of a macro, and its commonest words the macro's arguments:
/// `macro_rules!m{($a:tt)=>{fn f(&$a){$a.g()}}}m!{self}`.
///
/// The `verbatim` words are left alone: they may be variables in a format string, which cannot see
/// those that come from outside the macro.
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
