//! Giving each name one letter, wherever that cannot change what the program means.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

use super::name::{self, Kind, Name};

/// Rust takes ideographs as letters, and there are enough for every name to have its own.
pub const LETTERS: RangeInclusive<char> = '\u{4e00}'..='\u{9fff}';

/// Replaces the tagged names in each item's tokens. Returns the words that macros may use as
/// variables, which were left as they are.
pub fn shorten(items: &mut Vec<Vec<String>>) -> HashSet<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    for part in items.iter().flatten().flat_map(|token| name::parts(token)) {
        *counts.entry(part.into()).or_default() += 1;
    }
    let names = || counts.iter().filter_map(|(part, &count)| Some((part, Name::of(part)?, count)));
    let words = |kind| -> HashSet<_> {
        names().filter(|(_, name, _)| name.kind == kind).map(|(_, name, _)| name.word).collect()
    };
    let (untyped, unparsed) = (words(Kind::Untyped), words(Kind::Unparsed));

    let (mut letters, mut short, mut aliases) = (LETTERS, HashMap::new(), Vec::new());
    for (part, Name { word, kind }, count) in names() {
        let must_stay = match kind {
            Kind::Item | Kind::Import => false,
            Kind::Local => unparsed.contains(word),
            Kind::Member => unparsed.contains(word) || untyped.contains(word),
            Kind::Prelude => count * (word.len() - 1) <= word.len() + " as x,".len(),
            Kind::Untyped | Kind::Unparsed => true,
        };
        let mut letter = || letters.next().expect("there are over 20,000 letters").to_string();
        let name = if must_stay { word.into() } else { letter() };
        if kind == Kind::Prelude && !must_stay {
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
