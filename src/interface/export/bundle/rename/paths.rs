//! Rewriting a path for the merged module.

use std::collections::VecDeque;

use syn::visit_mut::VisitMut;
use syn::{Ident, Path, PathSegment, QSelf, Type};

use super::Renamer;
use crate::interface::export::bundle::name::{is_capitalised, Role, Tagged};
use crate::interface::export::bundle::scopes::{Meaning, Space};

impl Renamer {
    /// `space` is that of the last segment. Generic arguments are left as they are.
    pub fn rewrite(&mut self, path: &mut Path, space: Space) {
        if path.leading_colon.is_some() {
            return;
        }
        let mut rest: VecDeque<_> = std::mem::take(&mut path.segments).into_iter().collect();
        let mut module = None;
        while let Some(PathSegment { ident, arguments }) = rest.pop_front() {
            let word = ident.to_string();
            let find = |space| self.scopes.find(module.unwrap_or(self.scope), &word, space);
            let target = match space {
                _ if !rest.is_empty() => find(Space::Module).or_else(|| find(Space::Other)),
                Space::Macro => self.scopes.any_macro(module.unwrap_or(self.scope), &word),
                _ => find(space),
            };
            let mut names = match target {
                Some(Meaning::Module(inner)) => {
                    module = Some(inner);
                    continue;
                }
                Some(Meaning::Ours(names)) => names,
                Some(Meaning::Foreign(path, cfg)) => vec![self.imports.name(path, &cfg)],
                None if space == Space::Macro && rest.is_empty() => vec![ident],
                None => vec![self.undeclared(ident, rest.is_empty())],
            };
            let last = names.pop().expect("a target has a name");
            path.segments.extend(names.into_iter().map(PathSegment::from));
            path.segments.push(PathSegment { ident: last, arguments });
            break;
        }
        for mut segment in rest {
            let owner = &path.segments.last().expect("a path has a start").ident;
            segment.ident = self.member(owner, &segment.ident);
            path.segments.push(segment);
        }
        self.spell_out_self(path);
    }

    /// A path that may start with `<Type>` or `<Type as Trait>`.
    pub fn qualified(&mut self, qualifier: Option<&mut QSelf>, path: &mut Path) {
        let Some(qualifier) = qualifier else { return self.visit_path_mut(path) };
        self.visit_type_mut(&mut qualifier.ty);
        let members = path.segments.len() - qualifier.position;
        if qualifier.position == 0 {
            for segment in &mut path.segments {
                segment.ident = Role::Untyped.tag(&segment.ident.to_string());
            }
        }
        self.visit_path_mut(path);
        qualifier.position = path.segments.len() - members;
    }

    /// The tagged name of a type of ours.
    pub fn owner_of(&mut self, of: &Type) -> Option<Ident> {
        let Type::Path(of) = of else { return None };
        let mut path = of.path.clone();
        self.rewrite(&mut path, Space::Other);
        let name = path.segments.last()?.ident.clone();
        (role(&name) == Some(Role::Item)).then_some(name)
    }

    /// The name for a variable or a generic parameter. One that hides an item gets that item's
    /// name, and so hides it still.
    pub fn bind(&mut self, name: &mut Ident) {
        self.locals.insert(name.to_string());
        let mut path = Path::from(name.clone());
        self.rewrite(&mut path, Space::Other);
        *name = path.segments[0].ident.clone();
    }

    fn undeclared(&self, name: Ident, is_last: bool) -> Ident {
        let word = name.to_string();
        if self.locals.contains(&word) && (is_last || is_capitalised(&word)) {
            Role::Local.tag(word.trim_start_matches("r#"))
        } else if self.has_foreign_glob || word == "self" || word == "Self" {
            name
        } else {
            Role::Prelude.tag(&word)
        }
    }

    fn member(&self, owner: &Ident, name: &Ident) -> Ident {
        let owner = if owner == "Self" { self.owner.as_ref().unwrap_or(owner) } else { owner };
        if owner != "Self" && matches!(role(owner), None | Some(Role::Import | Role::Prelude)) {
            return name.clone();
        }
        let word = name.to_string();
        self.scopes.member(owner, &word).unwrap_or_else(|| Role::Untyped.tag(&word))
    }

    /// A type's own name will be shorter than `Self`, which associated types need.
    fn spell_out_self(&self, path: &mut Path) {
        let is_plain = path.segments.iter().skip(1).all(|it| role(&it.ident) == Some(Role::Member));
        let first = &mut path.segments[0].ident;
        if let Some(owner) = &self.owner {
            if first == "Self" && is_plain && !self.owner_is_generic {
                *first = owner.clone();
            }
        }
    }
}

fn role(name: &Ident) -> Option<Role> {
    Tagged::of(&name.to_string()).map(|name| name.role)
}
