//! The names that each module and block declares or imports.

mod lookup;

use std::collections::{HashMap, HashSet};

use syn::{Attribute, ForeignItem, Ident, Item, ItemMod, UseTree, Visibility};

use super::name::{declared_by, Role};

pub const ROOT: usize = 0;
/// The word of a binding that imports all that its path holds.
pub const GLOB: &str = "*";

/// A module, a macro and any other item may share a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Module,
    Macro,
    Other,
}

/// What a name stands for.
#[derive(Clone)]
pub enum Meaning {
    Module(usize),
    /// An item by its tagged name, or an enum and its variant.
    Ours(Vec<Ident>),
    /// A path outside the crate, which exists under these `cfg` attributes.
    Foreign(Vec<String>, Vec<Attribute>),
}

pub enum Origin {
    Declared(Space, Meaning),
    Imported(Vec<String>),
}

pub struct Binding {
    pub word: String,
    pub source: Origin,
    /// The `cfg` attributes on it and on the modules around it.
    pub conditions: Vec<Attribute>,
    is_private: bool,
}

#[derive(Default)]
pub struct Scope {
    parent: usize,
    /// A block sees the names of its parent, and a module does not.
    is_block: bool,
    pub bindings: Vec<Binding>,
}

pub struct Scopes {
    pub all: Vec<Scope>,
    /// The tagged name of each member, by its type's tagged name and its own word.
    members: HashMap<(Ident, String), Ident>,
    pub traits: HashSet<Ident>,
}

impl Default for Scopes {
    fn default() -> Self {
        Self { all: vec![Scope::default()], members: HashMap::new(), traits: HashSet::new() }
    }
}

impl Scopes {
    /// Modules of one name, which `cfg` chooses between, share a scope.
    pub fn module(&mut self, parent: usize, module: &ItemMod) -> usize {
        let word = module.ident.to_string();
        for binding in self.all[parent].bindings.iter().filter(|binding| binding.word == word) {
            if let Origin::Declared(_, Meaning::Module(scope)) = binding.source {
                return scope;
            }
        }
        let source = Origin::Declared(Space::Module, Meaning::Module(self.all.len()));
        self.bind(parent, word, source, &module.vis, &[]);
        self.all.push(Scope { parent, ..Scope::default() });
        self.all.len() - 1
    }

    pub fn block(&mut self, parent: usize) -> usize {
        self.all.push(Scope { parent, is_block: true, ..Scope::default() });
        self.all.len() - 1
    }

    pub fn declare(&mut self, scope: usize, item: &Item, conditions: &[Attribute]) {
        let mut declare = |word: &Ident, space, name: &Ident, visibility| {
            let source = Origin::Declared(space, Meaning::Ours(vec![name.clone()]));
            self.bind(scope, word.to_string(), source, visibility, conditions);
        };
        if let Some(word) = declared_by(item).filter(|word| *word != "_") {
            let is_main = scope == ROOT && word == "main";
            let name =
                if is_main { word.clone() } else { Role::Item.tag_as(&word.to_string(), scope) };
            let space = if matches!(item, Item::Macro(_)) { Space::Macro } else { Space::Other };
            declare(word, space, &name, visibility(item));
            if let Item::Enum(declaration) = item {
                declaration.variants.iter().for_each(|it| self.add_member(&name, &it.ident));
            } else if let Item::Trait(_) = item {
                self.traits.insert(name);
            }
        } else if let Item::ForeignMod(block) = item {
            // The linker needs their names.
            for member in &block.items {
                match member {
                    ForeignItem::Fn(it) => {
                        declare(&it.sig.ident, Space::Other, &it.sig.ident, &it.vis);
                    }
                    ForeignItem::Static(it) => declare(&it.ident, Space::Other, &it.ident, &it.vis),
                    _ => {}
                }
            }
        } else if let Item::Use(import) = item {
            let conditions = [conditions, &conditions_among(&import.attrs)].concat();
            for (word, path) in leaves(&import.tree, Vec::new()) {
                self.bind(scope, word, Origin::Imported(path), &import.vis, &conditions);
            }
        }
    }

    pub fn add_member(&mut self, owner: &Ident, word: &Ident) {
        let name = Role::Member.tag_as(&word.to_string(), self.members.len());
        self.members.entry((owner.clone(), word.to_string())).or_insert(name);
    }

    pub fn member(&self, owner: &Ident, word: &str) -> Option<Ident> {
        self.members.get(&(owner.clone(), word.into())).cloned()
    }

    fn bind(
        &mut self,
        scope: usize,
        word: String,
        source: Origin,
        visibility: &Visibility,
        conditions: &[Attribute],
    ) {
        let is_private = matches!(visibility, Visibility::Inherited);
        let conditions = conditions.to_vec();
        self.all[scope].bindings.push(Binding { word, source, conditions, is_private });
    }
}

pub fn conditions_among(attributes: &[Attribute]) -> Vec<Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).cloned().collect()
}

/// The word and the path of each thing that a `use` imports.
fn leaves(tree: &UseTree, mut path: Vec<String>) -> Vec<(String, Vec<String>)> {
    let (last, alias) = match tree {
        UseTree::Path(inner) => {
            path.push(inner.ident.to_string());
            return leaves(&inner.tree, path);
        }
        UseTree::Group(group) => {
            return group.items.iter().flat_map(|tree| leaves(tree, path.clone())).collect();
        }
        UseTree::Glob(_) => return vec![(GLOB.into(), path)],
        UseTree::Name(leaf) => (&leaf.ident, None),
        UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
    };
    if last != "self" {
        path.push(last.to_string());
    }
    Vec::from_iter(alias.or_else(|| path.last().cloned()).map(|word| (word, path)))
}

fn visibility(item: &Item) -> &Visibility {
    match item {
        Item::Const(item) => &item.vis,
        Item::Enum(item) => &item.vis,
        Item::Fn(item) => &item.vis,
        Item::Static(item) => &item.vis,
        Item::Struct(item) => &item.vis,
        Item::Trait(item) => &item.vis,
        Item::Type(item) => &item.vis,
        Item::Union(item) => &item.vis,
        _ => &Visibility::Inherited,
    }
}
