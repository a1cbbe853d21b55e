//! Following names through imports to what they stand for.

use super::{Binding, Meaning, Origin, Scopes, Space, GLOB, ROOT};
use crate::interface::export::bundle::name::{is_capitalised, Role};

/// The imports that are being followed, which must not be followed again: globs may form a circle.
type Trail<'a> = Vec<&'a Binding>;

impl Scopes {
    /// What `word` means at the start of a path in `scope`.
    pub fn find(&self, scope: usize, word: &str, space: Space) -> Option<Meaning> {
        self.find_along(scope, word, space, &Trail::new())
    }

    /// What an import of `scope` leads to. For a glob, that is what holds its names.
    pub fn imported(&self, scope: usize, import: &Binding) -> Option<Meaning> {
        let follow = |space| self.follow(scope, import, space, &Trail::new());
        follow(Space::Other).or_else(|| follow(Space::Module))
    }

    /// A macro needs no import below its definition, nor after `#[macro_use]`.
    pub fn any_macro(&self, mut scope: usize, word: &str) -> Option<Meaning> {
        let find = |scope| self.find(scope, word, Space::Macro);
        while scope != ROOT && find(scope).is_none() {
            scope = self.all[scope].parent;
        }
        let is_ours = |target: &Meaning| matches!(target, Meaning::Ours(_));
        find(scope).or_else(|| (0..self.all.len()).filter_map(find).find(is_ours))
    }

    /// Whether `import` is one of several meanings of its word, which `cfg` chooses between. Such a
    /// word stands for an item of its own scope, and the import is kept under that item's name.
    pub fn is_alternative(&self, scope: usize, import: &Binding) -> bool {
        let is_rival = |other: &&Binding| {
            other.word == import.word
                && !other.conditions.is_empty()
                && !matches!(other.source, Origin::Declared(Space::Module | Space::Macro, _))
        };
        matches!(import.source, Origin::Imported(_))
            && ![GLOB, "_"].contains(&import.word.as_str())
            && !import.conditions.is_empty()
            && self.all[scope].bindings.iter().filter(is_rival).count() > 1
    }

    fn find_along(&self, scope: usize, word: &str, space: Space, trail: &Trail) -> Option<Meaning> {
        if self.all[scope].is_block {
            return self
                .bound(scope, scope, word, space, trail)
                .or_else(|| self.find_along(self.all[scope].parent, word, space, trail));
        }
        match (word, space) {
            ("crate", Space::Module) => Some(Meaning::Module(ROOT)),
            ("self", Space::Module) => Some(Meaning::Module(scope)),
            ("super", Space::Module) => Some(Meaning::Module(self.all[scope].parent)),
            _ => self.bound(scope, scope, word, space, trail),
        }
    }

    /// Among the bindings of `scope` that `viewer` may see. Globs come last.
    fn bound(
        &self,
        scope: usize,
        viewer: usize,
        word: &str,
        space: Space,
        trail: &Trail,
    ) -> Option<Meaning> {
        let named = |word| {
            self.all[scope].bindings.iter().filter(move |binding| {
                binding.word == word
                    && (!binding.is_private || self.is_within(viewer, scope))
                    && !trail.iter().any(|&followed| std::ptr::eq(followed, *binding))
            })
        };
        let by_name = |binding| {
            if space == Space::Other && self.is_alternative(scope, binding) {
                return Some(Meaning::Ours(vec![Role::Item.tag_as(word, scope)]));
            }
            self.follow(scope, binding, space, trail)
        };
        let by_glob = |glob| {
            let follow = |space| self.follow(scope, glob, space, trail);
            let trail = &[&trail[..], &[glob]].concat();
            match follow(Space::Module).or_else(|| follow(Space::Other))? {
                Meaning::Module(module) => self.bound(module, scope, word, space, trail),
                ours @ Meaning::Ours(_) if is_capitalised(word) => {
                    self.step(ours, word, space, trail)
                }
                _ => None,
            }
        };
        named(word).find_map(by_name).or_else(|| named(GLOB).find_map(by_glob))
    }

    fn follow(
        &self,
        scope: usize,
        binding: &Binding,
        space: Space,
        trail: &Trail,
    ) -> Option<Meaning> {
        let path = match &binding.source {
            Origin::Declared(own, target) => return (*own == space).then(|| target.clone()),
            Origin::Imported(path) => path,
        };
        let trail = &[&trail[..], &[binding]].concat();
        let [first, middle @ .., last] = &path[..] else {
            return self.find_along(scope, &path[0], space, trail);
        };
        let find = |space| self.find_along(scope, first, space, trail);
        let mut holder = find(Space::Module)
            .or_else(|| find(Space::Other))
            .unwrap_or_else(|| Meaning::Foreign(vec![first.clone()], binding.conditions.clone()));
        for word in middle {
            let step = |space| self.step(holder.clone(), word, space, trail);
            holder = step(Space::Module).or_else(|| step(Space::Other))?;
        }
        self.step(holder, last, space, trail)
    }

    /// What `holder::word` stands for.
    fn step(&self, holder: Meaning, word: &str, space: Space, trail: &Trail) -> Option<Meaning> {
        match holder {
            Meaning::Module(module) => self.find_along(module, word, space, trail),
            Meaning::Foreign(path, conditions) => {
                Some(Meaning::Foreign([path, vec![word.into()]].concat(), conditions))
            }
            Meaning::Ours(path) if space == Space::Other => {
                Some(Meaning::Ours(vec![path[0].clone(), self.member(&path[0], word)?]))
            }
            Meaning::Ours(_) => None,
        }
    }

    fn is_within(&self, scope: usize, outer: usize) -> bool {
        scope == outer || scope != ROOT && self.is_within(self.all[scope].parent, outer)
    }
}
