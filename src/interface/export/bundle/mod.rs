//! Turning a crate into one short source file. It knows Rust, and nothing of the game.

mod cfg;
mod imports;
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
use syn::visit_mut::VisitMut;
use syn::{Ident, Item};

use imports::Imports;
use modules::{Modules, Placed};
use name::Role;
use rename::Renamer;
use simplify::Simplifier;

/// Gives the text of a file, by its path under `src/`.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Option<&'a str>;

/// A program that needs only `std`. `entry` has its `main`, and is added to the crate's `lib.rs`.
/// A module that both of them declare is as `entry` has it.
pub fn bundle(files: ReadFile, entry: TokenStream) -> Result<String> {
    let modules = modules::read(files, entry)?;
    let (pieces, imports) = merge(modules);
    let (items, mentions) = prune::prune(&pieces);
    let mut program = vec![tokens::flatten(imports.declare(&mentions)?)];
    program.extend(items);
    let verbatim = shorten::shorten(&mut program);
    Ok(shorten::abbreviate(program, &verbatim))
}

/// An item of the merged module.
struct MergedItem {
    item: Item,
    /// Stands for the module that it came from.
    module: Ident,
    /// The traits and globs that were in scope there, which it may use without a mention.
    ambient: Vec<Ident>,
}

/// Merges all modules into one, in which every item has a name of its own.
fn merge(Modules { scopes, mut items }: Modules) -> (Vec<MergedItem>, Imports) {
    let module_count = scopes.all.len();
    let mut renamer = Renamer::new(scopes);
    for Placed { scope, item } in &items {
        renamer.enter(*scope);
        renamer.add_members(item);
    }
    let mut pieces = Vec::new();
    for scope in 0..module_count {
        renamer.enter(scope);
        let (module, ambient) = (Role::Item.tag_as("mod", scope), renamer.ambient(scope));
        let mut own = renamer.alternatives(scope);
        for Placed { mut item, .. } in items.extract_if(.., |placed| placed.scope == scope) {
            Simplifier.visit_item_mut(&mut item);
            renamer.rename(&mut item);
            own.push(item);
        }
        let piece = |item| MergedItem { item, module: module.clone(), ambient: ambient.clone() };
        pieces.extend(own.into_iter().map(piece));
    }
    (pieces, renamer.imports)
}
