//! Merging all modules into one, in which every item has a name of its own.

use syn::visit_mut::VisitMut;
use syn::{Ident, Item};

use super::imports::Imports;
use super::modules::{Modules, Placed};
use super::name::Kind;
use super::rename::Renamer;
use super::simplify::Simplifier;

/// An item of the merged module.
pub struct Piece {
    pub item: Item,
    /// Stands for the module that it came from.
    pub module: Ident,
    /// The traits and globs that were in scope there, which it may use without a mention.
    pub ambient: Vec<Ident>,
}

pub fn merge(Modules { scopes, mut items }: Modules) -> (Vec<Piece>, Imports) {
    let module_count = scopes.all.len();
    let mut renamer = Renamer::new(scopes);
    for Placed { scope, item } in &items {
        renamer.enter(*scope);
        renamer.add_members(item);
    }
    let mut pieces = Vec::new();
    for scope in 0..module_count {
        renamer.enter(scope);
        let (module, ambient) = (Kind::Item.tag_as("mod", scope), renamer.ambient(scope));
        let mut own = renamer.alternatives(scope);
        for Placed { mut item, .. } in items.extract_if(.., |placed| placed.scope == scope) {
            Simplifier.visit_item_mut(&mut item);
            renamer.rename(&mut item);
            own.push(item);
        }
        let piece = |item| Piece { item, module: module.clone(), ambient: ambient.clone() };
        pieces.extend(own.into_iter().map(piece));
    }
    (pieces, renamer.imports)
}
