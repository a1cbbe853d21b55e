//! Merging modules into one, which needs no `pub` and no imports but those from `std`.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use quote::quote;
use syn::{File, Ident, Item, UseTree};

use super::sources::Module;
use super::tokens::{flatten, print};

/// A name that several modules declare gets its module's name in front.
pub fn merge(modules: &[Module]) -> Result<File> {
    let mut declarations = HashMap::<String, usize>::new();
    for name in modules.iter().flat_map(|module| &module.items).filter_map(name_of) {
        *declarations.entry(name.to_string()).or_default() += 1;
    }
    let merged_name = |module: &str, name: &str| match declarations.get(name) {
        Some(2..) if name != "_" => format!("{module}_{name}"),
        _ => name.to_owned(),
    };
    let is_module = |name: &str| {
        matches!(name, "crate" | "super") || modules.iter().any(|module| module.name == name)
    };

    let mut imports = BTreeSet::new();
    let mut code: Vec<String> = Vec::new();
    for Module { name: module, conditions, items } in modules {
        // For each name that this module declares or imports, the module that it is from.
        let mut origins: HashMap<String, String> = items
            .iter()
            .filter_map(name_of)
            .map(|name| (name.to_string(), module.clone()))
            .collect();
        let mut tokens = Vec::new();
        for item in items {
            let Item::Use(import) = item else {
                tokens.extend(flatten(quote!(#(#conditions)* #item)));
                continue;
            };
            let attributes = conditions.iter().chain(&import.attrs);
            let attributes = print(&flatten(quote!(#(#attributes)*)));
            for path in paths(&import.tree) {
                if path[0] == "std" {
                    imports.insert(format!("{attributes}use {};", path.join("::")));
                } else if let [.., origin, name] = &path[..] {
                    origins.insert(name.clone(), origin.clone());
                }
            }
        }
        for token in tokens {
            let origin = match &code[..] {
                [.., origin, colons] if colons == "::" && is_module(origin) && token != "<" => {
                    code.drain(code.len() - 2..).next()
                }
                _ => origins.get(&token).cloned(),
            };
            code.push(origin.map_or_else(|| token.clone(), |origin| merged_name(&origin, &token)));
        }
    }
    Ok(syn::parse_file(&(imports.into_iter().collect::<String>() + &print(&code)))?)
}

/// The name that an item declares.
pub fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

/// The segments of each path that a `use` imports.
fn paths(tree: &UseTree) -> Vec<Vec<String>> {
    match tree {
        UseTree::Path(path) => {
            let prefixed = |rest| [vec![path.ident.to_string()], rest].concat();
            paths(&path.tree).into_iter().map(prefixed).collect()
        }
        UseTree::Group(group) => group.items.iter().flat_map(paths).collect(),
        UseTree::Name(name) if name.ident == "self" => vec![vec![]],
        leaf => vec![vec![quote!(#leaf).to_string()]],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_stay_apart_and_imports_come_once() {
        let module = |(name, source): (&str, &str)| Module {
            name: name.into(),
            conditions: Vec::new(),
            items: syn::parse_file(source).unwrap().items,
        };
        let modules = [
            ("a", "use std::io::{self, Read}; fn f() { f() }"),
            ("b", "use std::io; fn f() { super::a::f() }"),
            ("c", "use super::b::f; fn g() { f(); crate::c::g() }"),
        ];
        let program = merge(&modules.map(module)).unwrap();
        assert_eq!(
            print(&flatten(quote!(#program))),
            "use std::io::Read;use std::io;fn a_f(){a_f()}fn b_f(){a_f()}fn g(){b_f();g()}"
        );
    }
}
