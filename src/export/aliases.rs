//! Names of one letter for the names from `std` that the program uses most.

/// `names` hands out the letters before this one.
pub const FIRST_LETTER: char = '\u{9f00}';
const COMMON: &str = "usize u64 u32 u16 i32 f32 bool Duration Instant None Option Relaxed Some Vec";

/// Imports each common name under its letter, and uses that unless the name ends a path.
pub fn abbreviate(tokens: &[String]) -> Vec<String> {
    let is_used = |(name, _): &(&str, char)| tokens.iter().any(|token| token == name);
    let aliases: Vec<_> = COMMON.split(' ').zip(FIRST_LETTER..).filter(is_used).collect();
    let imports: Vec<_> =
        aliases.iter().map(|(name, alias)| format!("{name} as {alias}")).collect();

    let mut short = vec![format!("use{{{}}};", imports.join(","))];
    let mut is_in_import = false;
    for token in tokens {
        is_in_import = token == "use" || is_in_import && token != ";";
        let must_stay = is_in_import || short.last().is_some_and(|last| last.ends_with("::"));
        let alias = aliases.iter().find(|(name, _)| name == token && !must_stay);
        short.push(alias.map_or_else(|| token.clone(), |(_, alias)| alias.to_string()));
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::tokens::{flatten, print};

    #[test]
    fn imports_and_the_ends_of_paths_keep_their_names() {
        let source =
            "use std::time::{Duration}; fn f(a: usize) -> Duration { time::Duration::MAX }";
        assert_eq!(
            print(&abbreviate(&flatten(source.parse().unwrap()))),
            "use{usize as 鼀,Duration as 鼇};use std::time::{Duration};\
             fn f(a:鼀)->鼇{time::Duration::MAX}"
        );
    }
}
