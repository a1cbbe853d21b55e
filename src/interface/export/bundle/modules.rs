//! Reading a crate's modules, as the compiler does.

use anyhow::{Context, Result};
use proc_macro2::TokenStream;
use syn::{Attribute, File, Ident, Item};

use super::scopes::{conditions_among, Scopes, ROOT};
use super::{cfg, ReadFile};

/// An item of a module, other than a `mod` or a `use`.
pub struct Placed {
    pub scope: usize,
    /// It has the `cfg` attributes of the modules around it too.
    pub item: Item,
}

#[derive(Default)]
pub struct Modules {
    pub scopes: Scopes,
    pub items: Vec<Placed>,
}

pub fn read(files: ReadFile, entry: TokenStream) -> Result<Modules> {
    let entry = syn::parse2::<File>(entry)?.items;
    let mut items = read_file(files, "lib")?;
    let replaced: Vec<_> = entry.iter().filter_map(module_name).collect();
    items.retain(|item| module_name(item).is_none_or(|name| !replaced.contains(&name)));
    items.extend(entry);

    let mut modules = Modules::default();
    modules.gather(files, "", ROOT, &[], items)?;
    Ok(modules)
}

impl Modules {
    fn gather(
        &mut self,
        files: ReadFile,
        folder: &str,
        scope: usize,
        conditions: &[Attribute],
        items: Vec<Item>,
    ) -> Result<()> {
        for item in items {
            let Item::Mod(module) = item else {
                self.scopes.declare(scope, &item, conditions);
                if !matches!(item, Item::Use(_)) {
                    self.items.push(Placed { scope, item: with_conditions(item, conditions) });
                }
                continue;
            };
            let inner = self.scopes.module(scope, &module);
            let path = format!("{folder}{}", module.ident);
            let conditions = [conditions, &conditions_among(&module.attrs)].concat();
            let items = match module.content {
                Some((_, items)) => items,
                None => read_file(files, &path)?,
            };
            self.gather(files, &format!("{path}/"), inner, &conditions, items)?;
        }
        Ok(())
    }
}

fn with_conditions(item: Item, conditions: &[Attribute]) -> Item {
    if conditions.is_empty() {
        return item;
    }
    syn::parse_quote!(#(#conditions)* #item)
}

fn module_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Mod(module) => Some(&module.ident),
        _ => None,
    }
}

fn read_file(files: ReadFile, path: &str) -> Result<Vec<Item>> {
    let text = files(&format!("{path}.rs"))
        .or_else(|| files(&format!("{path}/mod.rs")))
        .with_context(|| format!("the module {path} has no file"))?;
    let parse = || syn::parse2::<File>(cfg::evaluate(text.parse()?)?);
    Ok(parse().with_context(|| format!("cannot parse the module {path}"))?.items)
}
