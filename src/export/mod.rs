//! The engine as one Rust source file for CodinGame, cut from this crate's own sources.
//!
//! `sources` reads the modules, `merge` makes them one, `prune` drops what the bot cannot use,
//! `names` and `aliases` shorten identifiers and `tokens` prints the rest tightly. `bot` and
//! `packing` go into the file.

mod aliases;
#[allow(dead_code, reason = "it is checked here, but runs only in the exported file")]
mod bot;
mod cfg;
mod merge;
mod names;
mod packing;
mod prune;
mod sources;
mod tokens;

use std::time::Duration;

use anyhow::{bail, ensure, Result};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, ToTokens};

use crate::network::{Shape, Weights};
use crate::protocol::codingame::Pace;
use crate::search::Tuning;

/// CodinGame's limit on the size of a source file.
pub const MOST_UNITS: usize = 100_000;

/// Rounded this much, even pure noise takes little more than five bits a weight.
const MOST_COARSENESS: u8 = 8;
/// More weights would have to make do with about a bit each, so packing them is not tried.
const MOST_WEIGHTS: usize = 1_000_000;

const HEADER: &str = concat!(
    "// Made by `ninefold export codingame` from the sources of Ninefold ",
    env!("CARGO_PKG_VERSION"),
    ".\n#![allow(warnings)]\n"
);

/// The size of `text` as CodinGame counts it.
pub fn utf16_units(text: &str) -> usize {
    text.encode_utf16().count()
}

pub struct SourceFile {
    pub text: String,
    /// The weights had to be rounded to multiples of this, for the file to fit.
    pub coarseness: u8,
}

/// A bot that plays with `weights` at `pace`, and keeps back `overhead` on each turn.
pub fn codingame(
    weights: &Weights,
    pace: Pace,
    overhead: Duration,
    tuning: Tuning,
) -> Result<SourceFile> {
    let (Shape { encoder, code, image, hidden, phases }, count) =
        (weights.shape, weights.bytes.len());
    ensure!(count <= MOST_WEIGHTS, "{count} weights cannot fit into a file for CodinGame");
    let [encoder, code, image, hidden, phases, count] =
        [encoder, code, image, hidden, phases, count].map(Literal::usize_unsuffixed);
    let [first_turn, later_turns, overhead] =
        [pace.first_turn, pace.later_turns, overhead].map(|time| {
            let millis = Literal::u128_unsuffixed(time.as_millis());
            quote!(Duration::from_millis(#millis))
        });
    let tuning = tuning_module(tuning);
    let modules = sources::modules(quote! {
        // First, as a macro must come before its uses.
        mod simd;
        mod game;
        mod hints;
        mod network;
        mod quoted;
        mod search;
        mod tuning { #tuning }
        mod protocol { mod codingame; mod text; }
        mod export { mod bot; mod packing; }

        fn main() -> std::io::Result<()> {
            let pace = Pace { first_turn: #first_turn, later_turns: #later_turns };
            let load = || Network::with_widths::<#image, #hidden>(&Weights {
                shape: Shape { encoder: #encoder, code: #code, image: #image, hidden: #hidden, phases: #phases },
                bytes: packing::unpack(PACKED_WEIGHTS, #count),
            });
            bot::run(load, pace, #overhead)
        }
    })?;
    let mut program = merge::merge(&modules)?;
    prune::prune(&mut program);
    let tokens = tokens::flatten(program.to_token_stream());
    let code = tokens::print(&aliases::abbreviate(&names::shorten(&mut program, &tokens)));

    for coarseness in 1..=MOST_COARSENESS {
        let packed = packing::pack(&rounded(&weights.bytes, coarseness));
        let text = format!("{HEADER}{code}\nconst PACKED_WEIGHTS:&str=\"\n{packed}\";\n");
        // An editor may turn each line ending into two units.
        if utf16_units(&text) + text.lines().count() <= MOST_UNITS {
            return Ok(SourceFile { text, coarseness });
        }
    }
    bail!("the file would take more than the {MOST_UNITS} UTF-16 units that CodinGame allows")
}

/// The bot's constants are fixed, so it gets their values without their names and ranges.
fn tuning_module(mut tuning: Tuning) -> TokenStream {
    let names: Vec<_> = Tuning::CONSTANTS.iter().map(|it| format_ident!("{}", it.name)).collect();
    let values =
        Tuning::CONSTANTS.iter().map(|it| Literal::f32_unsuffixed(*(it.field)(&mut tuning)));
    quote! {
        #[derive(Clone, Copy)]
        struct Tuning { #(#names: f32),* }
        impl Tuning { const NETWORK: Self = Self { #(#names: #values),* }; }
    }
}

/// Ties go to the even multiple, so that the weights neither grow nor shrink on the whole.
fn rounded(weights: &[i8], coarseness: u8) -> Vec<i8> {
    let step = f32::from(coarseness);
    weights
        .iter()
        .map(|&weight| ((f32::from(weight) / step).round_ties_even() * step) as i8)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_too_large_is_refused() {
        let weights = crate::network::tests::noise(Shape { image: 128, phases: 3, ..Shape::FIRST });
        let error =
            codingame(&weights, Pace::CODINGAME, Duration::ZERO, Tuning::NETWORK).err().unwrap();
        assert!(error.to_string().contains("more than the 100000"), "{error:#}");
    }
}
