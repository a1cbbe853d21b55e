//! The engine as one Rust source file for CodinGame, cut from this crate's own sources.
//!
//! `sources` reads the modules, `merge` makes them one, `prune` drops what the bot cannot use,
//! `names` shortens identifiers and `tokens` prints the rest tightly. `bot` and `packing` go into
//! the file.

#[allow(dead_code, reason = "it is checked here, but runs only in the exported file")]
mod bot;
mod merge;
mod names;
mod packing;
mod prune;
mod sources;
mod tokens;

use std::time::Duration;

use anyhow::{ensure, Result};
use proc_macro2::Literal;
use quote::{quote, ToTokens};

use crate::protocol::codingame::Pace;

/// CodinGame's limit on the size of a source file.
pub const MOST_UNITS: usize = 100_000;

const HEADER: &str = concat!(
    "// Made by `ninefold export codingame` from the sources of Ninefold ",
    env!("CARGO_PKG_VERSION"),
    ".\n#![allow(warnings)]\n"
);

/// The size of `text` as CodinGame counts it.
pub fn utf16_units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// A bot that plays with `weights` at `pace`, and keeps back `overhead` on each turn.
pub fn codingame(weights: &[i8], pace: Pace, overhead: Duration) -> Result<String> {
    let [first_turn, later_turns, overhead] =
        [pace.first_turn, pace.later_turns, overhead].map(|time| {
            let millis = Literal::u128_unsuffixed(time.as_millis());
            quote!(Duration::from_millis(#millis))
        });
    let modules = sources::modules(quote! {
        // First, as a macro must come before its uses.
        mod simd;
        mod game;
        mod hints;
        mod network;
        mod search;
        mod protocol { mod codingame; mod text; }
        mod export { mod bot; mod packing; }

        fn main() -> std::io::Result<()> {
            let pace = Pace { first_turn: #first_turn, later_turns: #later_turns };
            bot::run(PACKED_WEIGHTS, pace, #overhead)
        }
    })?;
    let mut program = merge::merge(&modules)?;
    prune::prune(&mut program);
    let tokens = tokens::flatten(program.to_token_stream());
    let code = tokens::print(&names::shorten(&mut program, &tokens));

    let packed = packing::pack(weights);
    let text = format!("{HEADER}{code}\nconst PACKED_WEIGHTS:&str=\"\n{packed}\";\n");
    let size = utf16_units(&text);
    ensure!(
        size <= MOST_UNITS,
        "the file would take {size} UTF-16 units, and CodinGame allows {MOST_UNITS}"
    );
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::shape::WEIGHT_COUNT;

    #[test]
    fn a_file_that_is_too_large_is_refused() {
        let weights = vec![0; 2 * WEIGHT_COUNT];
        let error = codingame(&weights, Pace::CODINGAME, Duration::ZERO).unwrap_err();
        assert!(error.to_string().ends_with("CodinGame allows 100000"), "{error:#}");
    }
}
