//! Keeping only what `main` can reach.
//!
//! It knows no types, so it errs towards keeping: `x.len()` reaches the `len` of every type that is
//! reached, and a type brings its `impl`s of `std`'s traits, which operators call unseen.

use std::collections::HashSet;

use quote::{quote, ToTokens};
use syn::{ForeignItem, Ident, ImplItem, Item, ItemImpl, TraitItem, UseTree};

use super::name::{self, declared_by, Role, Tagged};
use super::tokens::flatten;
use super::MergedItem;

/// The tokens of the code that is reached.
pub struct Mentions(HashSet<String>);

/// The tokens of each item that is reached, and their mentions.
pub(super) fn prune(pieces: &[MergedItem]) -> (Vec<Vec<String>>, Mentions) {
    let is_type = |item: &&Item| {
        matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Trait(_))
    };
    let items = pieces.iter().map(|piece| &piece.item);
    let types = items.filter(is_type).filter_map(declared_by).map(Ident::to_string).collect();

    let mut mentions = Mentions(HashSet::from(["main".into()]));
    loop {
        let (known, mut items) = (mentions.0.len(), Vec::new());
        for piece in pieces {
            let Some(item) = mentions.reached_part(piece, &types) else { continue };
            let tokens = flatten(item.into_token_stream());
            mentions.add(&tokens);
            mentions.0.extend(piece.ambient.iter().chain([&piece.module]).map(Ident::to_string));
            items.push(tokens);
        }
        if mentions.0.len() == known {
            return (items, mentions);
        }
    }
}

impl Mentions {
    pub fn has(&self, name: &Ident) -> bool {
        name != "_" && self.0.contains(&name.to_string())
    }

    fn add(&mut self, tokens: &[String]) {
        for (index, token) in tokens.iter().enumerate() {
            if !parses_a_type_of_std(&tokens[index..]) {
                self.0.extend(name::parts(token).into_iter().map(String::from));
            }
        }
    }

    /// Whether anything that is reached may mean the member `name`.
    fn may_mean(&self, name: &Ident) -> bool {
        let text = name.to_string();
        let word = Tagged::of(&text).map_or(text.as_str(), |name| name.word);
        self.has(name) || self.has(&Role::Untyped.tag(word)) || self.has(&Role::Unparsed.tag(word))
    }

    fn reached_part(&self, piece: &MergedItem, types: &HashSet<String>) -> Option<Item> {
        let is_reached = match &piece.item {
            Item::Impl(block) => return self.reached_members(block, types).map(Item::Impl),
            Item::Trait(declaration) if self.has(&declaration.ident) => {
                let mut declaration = declaration.clone();
                declaration.items.retain(|member| match member {
                    TraitItem::Const(constant) => self.may_mean(&constant.ident),
                    TraitItem::Fn(function) => self.may_mean(&function.sig.ident),
                    _ => true,
                });
                return Some(Item::Trait(declaration));
            }
            Item::ForeignMod(block) => block.items.iter().any(|member| match member {
                ForeignItem::Fn(function) => self.has(&function.sig.ident),
                ForeignItem::Static(variable) => self.has(&variable.ident),
                _ => false,
            }),
            Item::Use(import) => self.has(alias(&import.tree)?),
            // What a call of a macro declares is not known, so it goes with its module.
            item => self.has(declared_by(item).unwrap_or(&piece.module)),
        };
        is_reached.then(|| piece.item.clone())
    }

    fn reached_members(&self, block: &ItemImpl, types: &HashSet<String>) -> Option<ItemImpl> {
        let (of, implemented) = (&block.self_ty, block.trait_.as_ref().map(|(path, _)| path));
        let head = flatten(quote!(#implemented #of));
        if head.iter().any(|token| types.contains(token) && !self.0.contains(token)) {
            return None;
        }
        if implemented.is_some() && !types.contains(&head[0]) {
            return self.may_call_on(block).then(|| block.clone());
        }
        let mut block = block.clone();
        block.items.retain(|member| match member {
            ImplItem::Const(constant) => self.may_mean(&constant.ident),
            ImplItem::Fn(function) => self.may_mean(&function.sig.ident),
            _ => true,
        });
        (block.trait_.is_some() || !block.items.is_empty()).then_some(block)
    }

    /// Of `std`'s traits, `FromStr` is one that nothing calls unseen.
    fn may_call_on(&self, block: &ItemImpl) -> bool {
        let is_from_str =
            |it: &ImplItem| matches!(it, ImplItem::Fn(it) if it.sig.ident == "from_str");
        !block.items.iter().any(is_from_str)
            || ["parse", "from_str"]
                .iter()
                .any(|word| self.may_mean(&quote::format_ident!("{word}")))
    }
}

/// Whether the tokens start with something like `parse::<u8>`.
fn parses_a_type_of_std(tokens: &[String]) -> bool {
    let [call, colons, _, target, close, ..] = tokens else { return false };
    Tagged::of(call).map_or(call.as_str(), |name| name.word) == "parse"
        && (colons.as_str(), close.as_str()) == ("::", ">")
        && Tagged::of(target).is_some_and(|name| name.role == Role::Prelude)
}

fn alias(tree: &UseTree) -> Option<&Ident> {
    match tree {
        UseTree::Path(path) => alias(&path.tree),
        UseTree::Rename(leaf) => Some(&leaf.rename),
        _ => None,
    }
}
