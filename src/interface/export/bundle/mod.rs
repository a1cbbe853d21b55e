//! Turning a crate into one short source file. It knows Rust, and nothing of the game.

mod cfg;
mod dictionary;
mod imports;
mod merge;
mod modules;
mod name;
mod prune;
mod rename;
mod scopes;
mod shorten;
mod simplify;
#[cfg(test)]
mod tests;
mod tokens;

use anyhow::Result;
use proc_macro2::TokenStream;

/// Gives the text of a file, by its path under `src/`.
pub type Files<'a> = &'a dyn Fn(&str) -> Option<&'a str>;

/// A program that needs only `std`. `entry` has its `main`, and is added to the crate's `lib.rs`.
/// A module that both of them declare is as `entry` has it.
pub fn bundle(files: Files, entry: TokenStream) -> Result<String> {
    let modules = modules::read(files, entry)?;
    let (pieces, imports) = merge::merge(modules);
    let (items, mentions) = prune::prune(&pieces);
    let mut program = vec![tokens::flatten(imports.declare(&mentions)?)];
    program.extend(items);
    let verbatim = shorten::shorten(&mut program);
    Ok(dictionary::abbreviate(program, &verbatim))
}
