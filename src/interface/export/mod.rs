//! The engine as one Rust source file for CodinGame, cut from this crate's own sources.
//!
//! `bundle` makes the file. `bot` and `packing` go into it, and `weights` and `book` ready a
//! network and a book for `packing`.

mod book;
#[allow(dead_code, reason = "it is checked here, but runs only in the exported file")]
mod bot;
mod bundle;
mod packing;
mod weights;

use std::time::Duration;

use anyhow::{bail, ensure, Result};
use include_dir::{include_dir, Dir};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use crate::engine::book::Book;
use crate::engine::network::{Shape, Weights};
use crate::engine::search::Tuning;
use crate::interface::protocol::codingame::Pace;
pub use book::FittedBook;

/// CodinGame's limit on the size of a source file.
pub const MOST_UNITS: usize = 100_000;

/// Rounded this much, even pure noise takes under five bits a weight.
pub const MOST_COARSENESS: u8 = 10;
/// More weights would have to make do with about a bit each, so packing them is not tried.
const MOST_WEIGHTS: usize = 1_000_000;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

const HEADER: &str = concat!(
    "// Made by `ninefold export codingame` from the sources of Ninefold ",
    env!("CARGO_PKG_VERSION"),
    ".\n#![allow(warnings)]\n"
);

/// The size of `text` as CodinGame counts it.
pub fn utf16_units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// An editor may turn each line ending into two units.
fn pasted_units(text: &str) -> usize {
    utf16_units(text) + text.lines().count()
}

pub struct SourceFile {
    pub text: String,
    /// The weights had to be rounded to multiples of this, for the file to fit.
    pub coarseness: u8,
    pub book: FittedBook,
}

/// How the bot is to play.
#[derive(Clone, Copy)]
pub struct BotSettings {
    pub pace: Pace,
    /// How long before the end of a turn the search is told to end.
    pub overhead: Duration,
    /// As for `bot::run`.
    pub seed: Option<u64>,
    pub tuning: Tuning,
}

/// A bot that plays with `weights`, and gets as much of `book` as those leave room for.
pub fn codingame(
    weights: &Weights,
    book: Option<&Book>,
    settings: BotSettings,
) -> Result<SourceFile> {
    let count = weights.bytes.len();
    ensure!(count <= MOST_WEIGHTS, "{count} weights cannot fit into a file for CodinGame");
    let code = program(weights.shape, settings)?;
    for coarseness in 1..=MOST_COARSENESS {
        let (bytes, matrices) = weights::matrices(weights, coarseness);
        let text = format!("{HEADER}{code}\n{}", packed_constants("WEIGHTS", &bytes, &matrices));
        let room = MOST_UNITS.saturating_sub(pasted_units(&text));
        if let Some(book) = book::fit(book, room) {
            return Ok(SourceFile { text: text + &book.constants, coarseness, book });
        }
    }
    bail!("the file would take more than the {MOST_UNITS} UTF-16 units that CodinGame allows")
}

/// The constants `NAME` and `NAME_SIZES`, for `packing::unpack`.
fn packed_constants(name: &str, bytes: &[i8], sizes: &[packing::Matrices]) -> String {
    let (packed, sizes) = (packing::pack(bytes, sizes), format!("{sizes:?}").replace(' ', ""));
    format!("const {name}_SIZES:&[[usize;4]]=&{sizes};\nconst {name}:&str=\"\n{packed}\";\n")
}

/// All of the bot but the constants of the weights and of the book.
fn program(shape: Shape, settings: BotSettings) -> Result<String> {
    let BotSettings { pace, overhead, seed, tuning } = settings;
    let seed = seed.map_or(quote!(None), |seed| quote!(Some(#seed)));
    let [encoder, code, image, hidden, phases] =
        [shape.encoder, shape.code, shape.image, shape.hidden, shape.phases]
            .map(Literal::usize_unsuffixed);
    let [first_turn, later_turns, overhead] =
        [pace.first_turn, pace.later_turns, overhead].map(|time| {
            let millis = Literal::u128_unsuffixed(time.as_millis());
            quote!(std::time::Duration::from_millis(#millis))
        });
    let entry = quote! {
        // The bot's front end, which a build of the library alone may lack.
        mod interface {
            mod export { mod bot; mod packing; }
            mod protocol { mod codingame; mod text; }
        }

        fn main() -> std::io::Result<()> {
            use engine::network::{Network, Shape, Weights};
            use interface::{export, protocol};
            let pace = protocol::codingame::Pace { first_turn: #first_turn, later_turns: #later_turns };
            let load = || (Network::with_widths::<#image, #hidden>(&Weights {
                shape: Shape { encoder: #encoder, code: #code, image: #image, hidden: #hidden, phases: #phases },
                bytes: export::packing::unpack(WEIGHTS, WEIGHTS_SIZES),
            }), export::bot::BotBook::new(export::packing::unpack(BOOK, BOOK_SIZES)));
            export::bot::run(load, pace, #overhead, #seed)
        }
    };
    // The code of the dives would take the room of a quarter of the weights.
    let tuning = tuning_module(Tuning { dive_share: 0.0, ..tuning }).to_string();
    let files = |path: &str| match path {
        "engine/search/tuning.rs" => Some(tuning.as_str()),
        _ => SOURCES.get_file(path)?.contents_utf8(),
    };
    bundle::bundle(&files, entry)
}

/// The bot's constants are fixed, so it gets their values without their names and ranges.
fn tuning_module(mut tuning: Tuning) -> TokenStream {
    let names: Vec<_> = Tuning::CONSTANTS.iter().map(|it| format_ident!("{}", it.name)).collect();
    let values =
        Tuning::CONSTANTS.iter().map(|it| Literal::f32_unsuffixed(*(it.field)(&mut tuning)));
    quote! {
        #[derive(Clone, Copy)]
        pub struct Tuning { #(#names: f32),* }
        impl Tuning { const NETWORK: Self = Self { #(#names: #values),* }; }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_too_large_is_refused() {
        let weights =
            crate::engine::network::tests::noise(Shape { image: 128, phases: 3, ..Shape::FIRST });
        let settings = BotSettings {
            pace: Pace::CODINGAME,
            overhead: Duration::ZERO,
            seed: None,
            tuning: Tuning::NETWORK,
        };
        let error = codingame(&weights, None, settings).err().unwrap();
        assert!(error.to_string().contains("more than the 100000"), "{error:#}");
    }
}
