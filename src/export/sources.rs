//! The source files that the bot is made of.

use anyhow::{Context, Result};
use include_dir::{include_dir, Dir};
use proc_macro2::TokenStream;
use syn::{Attribute, File, Item};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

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
    let stand_in = LEFT_OUT.iter().find(|(name, _)| *name == path).map(|(_, text)| *text);
    let names = [format!("{path}.rs"), format!("{path}/mod.rs")];
    let text = stand_in
        .or_else(|| names.iter().find_map(|name| SOURCES.get_file(name)?.contents_utf8()))
        .with_context(|| format!("the module {path} has no file"))?;
    let parse = || syn::parse2(super::cfg::evaluate(text.parse()?)?);
    parse().with_context(|| format!("cannot parse the module {path}"))
}
