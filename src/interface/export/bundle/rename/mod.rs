//! Tagging each name in an item with what it stands for.

mod macros;
mod paths;
mod uses;
mod visit;

use std::collections::HashSet;

use syn::visit_mut::VisitMut;
use syn::{Ident, ImplItem, Item, Type};

use super::imports::Imports;
use super::scopes::{Scopes, Space, Target, ROOT};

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
                for member in it.items.iter_mut().filter(|_| it.trait_.is_none()) {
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
        if let Some(Target::Ours(path)) = self.scopes.find(self.scope, &name.to_string(), space) {
            *name = path[0].clone();
        }
    }

    fn member_declaration(&self, name: &mut Ident) {
        let owner = self.owner.as_ref();
        if let Some(member) = owner.and_then(|it| self.scopes.member(it, &name.to_string())) {
            *name = member;
        }
    }
}
