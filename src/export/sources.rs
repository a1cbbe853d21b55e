//! The source files that the bot is made of.

use anyhow::{Context, Result};
use proc_macro2::TokenStream;
use syn::{Attribute, File, Item};

macro_rules! files {
    ($($folder:literal: $($name:ident)*;)*) => {
        [$($((
            concat!($folder, stringify!($name), ".rs"),
            include_str!(concat!("../", $folder, stringify!($name), ".rs")),
        ),)*)*]
    };
}

/// Each file's path under `src/`, and its text.
static FILES: &[(&str, &str)] = &files! {
    "": hints simd;
    "export/": packing;
    "export/bot/": mod memory;
    "game/": mod grid history move_list outcome player position rules square symmetry;
    "network/": mod aligned avx2 evaluator layers layout model pattern portable shape stance table vector;
    "protocol/": text;
    "protocol/codingame/": mod first_league turn;
    "search/": mod arena clock evaluator formulas limits mate node proof report root run tree worker;
};

/// Modules that the bot has no use for, and what stands in their place.
const LEFT_OUT: [(&str, &str); 7] = [
    ("game/fen", ""),
    ("game/perft", ""),
    ("game/validate", ""),
    ("network/file", ""),
    ("network/widths", ""),
    ("search/tuning", ""),
    // CodinGame's machines lack AVX-512.
    ("network/avx512", "fn forward_passes<T>() -> Vec<T> { vec![] }"),
];

/// The items of one module, without the modules inside it.
pub struct Module {
    pub name: String,
    /// The `cfg` attributes on it and on the modules around it.
    pub conditions: Vec<Attribute>,
    pub items: Vec<Item>,
}

/// The modules of the crate that has `root` as its top file, apart from its tests.
pub fn modules(root: TokenStream) -> Result<Vec<Module>> {
    let mut modules = Vec::new();
    let items = syn::parse2::<File>(root)?.items;
    gather(Module { name: "crate".into(), conditions: Vec::new(), items }, "", &mut modules)?;
    Ok(modules)
}

fn gather(mut module: Module, folder: &str, modules: &mut Vec<Module>) -> Result<()> {
    for item in std::mem::take(&mut module.items) {
        let Item::Mod(inner) = item else {
            module.items.push(item);
            continue;
        };
        if inner.attrs.iter().any(is_cfg_test) {
            continue;
        }
        let name = inner.ident.to_string();
        let path = format!("{folder}{name}");
        let items = match inner.content {
            Some((_, items)) => items,
            None => read_module(&path)?.items,
        };
        let own = inner.attrs.into_iter().filter(|attribute| attribute.path().is_ident("cfg"));
        let conditions = module.conditions.iter().cloned().chain(own).collect();
        gather(Module { name, conditions, items }, &format!("{path}/"), modules)?;
    }
    modules.push(module);
    Ok(())
}

fn read_module(path: &str) -> Result<File> {
    let names = [path.into(), format!("{path}.rs"), format!("{path}/mod.rs")];
    let (_, text) = FILES
        .iter()
        .chain(&LEFT_OUT)
        .find(|(name, _)| names.iter().any(|wanted| wanted == name))
        .with_context(|| format!("the module {path} is not listed in src/export/sources.rs"))?;
    syn::parse_file(text).with_context(|| format!("cannot parse the module {path}"))
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    let list = attribute.meta.require_list();
    list.is_ok_and(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_module_that_is_not_listed_is_named() {
        let error = super::modules(quote::quote!(
            mod search {
                mod novelty;
            }
        ))
        .err()
        .unwrap();
        assert!(error.to_string().contains("search/novelty is not listed"));
    }
}
