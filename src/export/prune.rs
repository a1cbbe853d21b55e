//! Dropping what the bot has no use for.

use std::collections::HashMap;

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Attribute, File, Ident, ImplItem, Item, ItemImpl};
use syn::{Path, Token, Visibility};

use super::merge::name_of;
use super::tokens::flatten;

/// The bot calls on none of these for a type of ours.
const IDLE_TRAITS: [&str; 4] = ["Debug", "Error", "FromStr", "Hash"];

/// Drops idle traits, `pub`, compile-time assertions, and the items that nothing mentions.
pub fn prune(program: &mut File) {
    let mut last_size = usize::MAX;
    loop {
        let tokens = flatten(program.to_token_stream());
        if std::mem::replace(&mut last_size, tokens.len()) == tokens.len() {
            return;
        }
        let mut mentions = HashMap::from([("main".to_owned(), 1)]);
        for token in tokens {
            *mentions.entry(token).or_default() += 1;
        }
        Pruner { mentions }.visit_file_mut(program);
    }
}

struct Pruner {
    mentions: HashMap<String, usize>,
}

impl Pruner {
    /// Goes by the name alone, so an item stays if anything else shares it.
    fn is_used(&self, name: &Ident) -> bool {
        name != "_" && self.mentions[&name.to_string()] > 1
    }
}

impl VisitMut for Pruner {
    fn visit_file_mut(&mut self, program: &mut File) {
        program.items.retain(|item| match item {
            Item::Impl(ItemImpl { trait_: Some((path, _)), .. }) => !is_idle(path),
            _ => name_of(item).is_none_or(|name| self.is_used(name)),
        });
        visit_mut::visit_file_mut(self, program);
    }

    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        // The methods of a trait are called unseen, as by operators.
        if block.trait_.is_none() {
            block.items.retain(|member| match member {
                ImplItem::Const(constant) => self.is_used(&constant.ident),
                ImplItem::Fn(method) => self.is_used(&method.sig.ident),
                _ => true,
            });
        }
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_attribute_mut(&mut self, attribute: &mut Attribute) {
        let list = attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated);
        if let (true, Ok(traits)) = (attribute.path().is_ident("derive"), list) {
            let traits = traits.iter().filter(|path| !is_idle(path));
            *attribute = parse_quote!(#[derive(#(#traits),*)]);
        }
    }

    fn visit_visibility_mut(&mut self, visibility: &mut Visibility) {
        *visibility = Visibility::Inherited;
    }
}

fn is_idle(path: &Path) -> bool {
    path.segments.last().is_some_and(|last| IDLE_TRAITS.iter().any(|name| last.ident == name))
}
