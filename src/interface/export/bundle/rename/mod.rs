//! Tagging each name in an item with what it stands for.

mod macros;
mod paths;
mod visit;

use std::collections::HashSet;

use quote::{format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{parse_quote, Ident, ImplItem, Item, Type};

use super::imports::{may_be_trait, Imports};
use super::name::Role;
use super::scopes::{Meaning, Origin, Scopes, Space, GLOB, ROOT};

#[derive(Default)]
pub struct Renamer {
    scopes: Scopes,
    pub imports: Imports,
    scope: usize,
    /// Then a name that is not found need not be the prelude's.
    has_foreign_glob: bool,
    /// The variables and generic parameters of the item so far.
    locals: HashSet<String>,
    /// What `Self` is, if that is a type of ours.
    owner: Option<Ident>,
    owner_is_generic: bool,
}

impl Renamer {
    pub fn new(scopes: Scopes) -> Self {
        Self { scopes, scope: ROOT, ..Self::default() }
    }

    pub fn enter(&mut self, module: usize) {
        (self.scope, self.has_foreign_glob) = (module, false);
    }

    /// Must see every item before any is renamed.
    pub fn add_members(&mut self, item: &Item) {
        let Item::Impl(block @ syn::ItemImpl { trait_: None, .. }) = item else { return };
        let Some(owner) = self.owner_of(&block.self_ty) else { return };
        for member in &block.items {
            match member {
                ImplItem::Const(constant) => self.scopes.add_member(&owner, &constant.ident),
                ImplItem::Fn(function) => self.scopes.add_member(&owner, &function.sig.ident),
                _ => {}
            }
        }
    }

    pub fn rename(&mut self, item: &mut Item) {
        self.locals.clear();
        self.visit_item_mut(item);
    }

    /// Tags what `item` declares, and notes what `Self` is inside it.
    fn declarations(&mut self, item: &mut Item) {
        match item {
            Item::Const(it) => self.declaration(&mut it.ident, Space::Other),
            Item::Fn(it) => self.declaration(&mut it.sig.ident, Space::Other),
            Item::Static(it) => self.declaration(&mut it.ident, Space::Other),
            Item::Struct(it) => self.declaration(&mut it.ident, Space::Other),
            Item::Trait(it) => self.declaration(&mut it.ident, Space::Other),
            Item::Type(it) => self.declaration(&mut it.ident, Space::Other),
            Item::Union(it) => self.declaration(&mut it.ident, Space::Other),
            Item::Enum(it) => {
                self.declaration(&mut it.ident, Space::Other);
                (self.owner, self.owner_is_generic) = (Some(it.ident.clone()), true);
                it.variants.iter_mut().for_each(|it| self.member_declaration(&mut it.ident));
            }
            Item::Impl(it) => {
                self.owner = self.owner_of(&it.self_ty);
                self.owner_is_generic =
                    !matches!(&*it.self_ty, Type::Path(it) if it.path.get_ident().is_some());
                // In the `impl` of a trait, the names are the trait's.
                if it.trait_.is_some() {
                    return;
                }
                for member in &mut it.items {
                    match member {
                        ImplItem::Const(it) => self.member_declaration(&mut it.ident),
                        ImplItem::Fn(it) => self.member_declaration(&mut it.sig.ident),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn declaration(&self, name: &mut Ident, space: Space) {
        if let Some(Meaning::Ours(path)) = self.scopes.find(self.scope, &name.to_string(), space) {
            *name = path[0].clone();
        }
    }

    fn member_declaration(&self, name: &mut Ident) {
        let owner = self.owner.as_ref();
        if let Some(member) = owner.and_then(|it| self.scopes.member(it, &name.to_string())) {
            *name = member;
        }
    }

    /// The traits and foreign globs that `scope` has, by itself or through globs of ours.
    pub fn ambient(&mut self, scope: usize) -> Vec<Ident> {
        let (mut names, mut pending, mut seen) = (Vec::new(), vec![scope], HashSet::from([scope]));
        while let Some(scope) = pending.pop() {
            for binding in &self.scopes.all[scope].bindings {
                match (self.scopes.imported(scope, binding), binding.word == GLOB) {
                    (Some(Meaning::Module(module)), true) if seen.insert(module) => {
                        pending.push(module);
                    }
                    (Some(Meaning::Ours(path)), false) if self.scopes.traits.contains(&path[0]) => {
                        names.extend(path);
                    }
                    (Some(Meaning::Foreign(path, conditions)), true) => {
                        self.has_foreign_glob = true;
                        let path = [path, vec![GLOB.into()]].concat();
                        names.push(self.imports.name(path, &conditions));
                    }
                    (Some(Meaning::Foreign(path, conditions)), false) if may_be_trait(&path) => {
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
                Some(Meaning::Ours(path)) => path,
                Some(Meaning::Foreign(path, cfg)) => vec![self.imports.name(path, &cfg)],
                _ => continue,
            };
            let (conditions, name) = (&binding.conditions, Role::Item.tag_as(&binding.word, scope));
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
                Some(Meaning::Foreign(path, _)) => {
                    let path = path.iter().map(|word| format_ident!("{word}"));
                    let name = Role::Item.tag_as(&binding.word.replace(GLOB, ""), scope);
                    let unique = if binding.word == "_" { format_ident!("_") } else { name };
                    let end = if is_glob { quote!(::*) } else { quote!(as #unique) };
                    items.push(parse_quote!(#(#conditions)* use #(#path)::* #end;));
                    self.has_foreign_glob |= is_glob;
                    let source = Origin::Declared(Space::Other, Meaning::Ours(vec![unique]));
                    self.scopes.all[scope].bindings[index].source = source;
                }
                Some(Meaning::Ours(path)) if self.scopes.traits.contains(&path[0]) => {
                    items.push(parse_quote!(use #(#path)::* as _;));
                }
                _ => {}
            }
        }
        items
    }
}
