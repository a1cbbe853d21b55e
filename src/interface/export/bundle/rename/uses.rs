//! What remains of a scope's `use` items, once its paths are rewritten.

use std::collections::HashSet;

use quote::{format_ident, quote};
use syn::{parse_quote, Ident, Item};

use super::Renamer;
use crate::interface::export::bundle::imports::may_be_trait;
use crate::interface::export::bundle::name::Kind;
use crate::interface::export::bundle::scopes::{Source, Space, Target, GLOB};

impl Renamer {
    /// The traits and foreign globs that `scope` has, by itself or through globs of ours.
    pub fn ambient(&mut self, scope: usize) -> Vec<Ident> {
        let (mut names, mut pending, mut seen) = (Vec::new(), vec![scope], HashSet::from([scope]));
        while let Some(scope) = pending.pop() {
            for binding in &self.scopes.all[scope].bindings {
                match (self.scopes.imported(scope, binding), binding.word == GLOB) {
                    (Some(Target::Module(module)), true) if seen.insert(module) => {
                        pending.push(module);
                    }
                    (Some(Target::Ours(path)), false) if self.scopes.traits.contains(&path[0]) => {
                        names.extend(path);
                    }
                    (Some(Target::Foreign(path, conditions)), true) => {
                        self.has_foreign_glob = true;
                        let path = [path, vec![GLOB.into()]].concat();
                        names.push(self.imports.name(path, &conditions));
                    }
                    (Some(Target::Foreign(path, conditions)), false) if may_be_trait(&path) => {
                        names.push(self.imports.name(path, &conditions));
                    }
                    _ => {}
                }
            }
        }
        names
    }

    /// A `use` for each import of `scope` that `cfg` may choose in place of another.
    pub fn alternatives(&mut self, scope: usize) -> Vec<Item> {
        let mut items = Vec::new();
        for binding in &self.scopes.all[scope].bindings {
            let path = match self.scopes.imported(scope, binding) {
                _ if !self.scopes.is_alternative(scope, binding) => continue,
                Some(Target::Ours(path)) => path,
                Some(Target::Foreign(path, cfg)) => vec![self.imports.name(path, &cfg)],
                _ => continue,
            };
            let (conditions, name) = (&binding.conditions, Kind::Item.tag_as(&binding.word, scope));
            items.push(parse_quote!(#(#conditions)* use #(#path)::* as #name;));
        }
        items
    }

    /// The `use` items that stay in the block that has `scope`. One from outside the crate may exist
    /// only under a `cfg` around the block, so it keeps its place.
    pub fn block_imports(&mut self, scope: usize) -> Vec<Item> {
        let mut items = Vec::new();
        for index in (0..self.scopes.all[scope].bindings.len()).rev() {
            let binding = &self.scopes.all[scope].bindings[index];
            let (conditions, is_glob) = (&binding.conditions, binding.word == GLOB);
            match self.scopes.imported(scope, binding) {
                Some(Target::Foreign(path, _)) => {
                    let path = path.iter().map(|word| format_ident!("{word}"));
                    let name = Kind::Item.tag_as(&binding.word.replace(GLOB, ""), scope);
                    let unique = if binding.word == "_" { format_ident!("_") } else { name };
                    let end = if is_glob { quote!(::*) } else { quote!(as #unique) };
                    items.push(parse_quote!(#(#conditions)* use #(#path)::* #end;));
                    self.has_foreign_glob |= is_glob;
                    let source = Source::Declared(Space::Other, Target::Ours(vec![unique]));
                    self.scopes.all[scope].bindings[index].source = source;
                }
                Some(Target::Ours(path)) if self.scopes.traits.contains(&path[0]) => {
                    items.push(parse_quote!(use #(#path)::* as _;));
                }
                _ => {}
            }
        }
        items
    }
}
