//! What the program imports from outside the crate.

use std::collections::BTreeMap;

use anyhow::{ensure, Result};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Ident};

use super::name::{self, Role};
use super::prune::Mentions;
use super::scopes::GLOB;

#[derive(Default)]
pub struct Imports(Vec<Import>);

#[derive(PartialEq)]
struct Import {
    conditions: String,
    path: Vec<String>,
}

impl Imports {
    /// The name by which the program knows `path`. A glob has one too, to be mentioned by.
    pub fn name(&mut self, path: Vec<String>, conditions: &[Attribute]) -> Ident {
        let import = Import { conditions: quote!(#(#conditions)*).to_string(), path };
        let known = self.0.iter().position(|known| *known == import);
        name_of(known.unwrap_or_else(|| {
            self.0.push(import);
            self.0.len() - 1
        }))
    }

    /// The `use` items for the imports that are mentioned.
    pub fn declare(&self, mentions: &Mentions) -> Result<TokenStream> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, Import { conditions, path }) in self.0.iter().enumerate() {
            if mentions.has(&name_of(index)) {
                ensure!(is_from_std(path), "the bot needs {}, but has only std", path.join("::"));
                let (last, module) = path.split_last().expect("an import has a path");
                let leaf = if last == GLOB {
                    last.clone()
                } else {
                    format!("{last} as {}", name_of(index))
                };
                groups.entry((conditions, module)).or_default().push(leaf);
            }
        }
        let mut trees = BTreeMap::<_, Vec<_>>::new();
        for ((conditions, module), leaves) in groups {
            let tree = [&module[1..], &[list(&leaves)]].concat().join("::");
            trees.entry(conditions).or_default().push(tree);
        }
        let uses = trees.iter().map(|(cfg, trees)| format!("{cfg} use std::{};", list(trees)));
        Ok(syn::parse_str(&uses.collect::<Vec<_>>().concat())?)
    }
}

pub fn is_from_std(path: &[String]) -> bool {
    ["std", "core", "alloc"].contains(&path[0].as_str())
}

/// A trait works by being in scope, unmentioned. Only its spelling hints that an import is one.
pub fn may_be_trait(path: &[String]) -> bool {
    is_from_std(path) && path.last().is_some_and(|last| name::is_capitalised(last))
}

fn name_of(index: usize) -> Ident {
    Role::Import.tag_as("import", index)
}

fn list(trees: &[String]) -> String {
    match trees {
        [only] => only.clone(),
        _ => format!("{{{}}}", trees.join(",")),
    }
}
