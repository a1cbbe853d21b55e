//! Identifiers that carry what they stand for, so that later steps can work on bare tokens.

use quote::format_ident;
use syn::{Ident, Item};

/// A letter that parts the word from its tag. The sources do not have it.
const MARK: char = 'ǁ';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A variable, a field or a generic parameter. Equal words stay equal.
    Local,
    /// What a module or a block declares.
    Item,
    /// A variant, or what an `impl` without a trait declares.
    Member,
    /// What is imported from outside the crate.
    Import,
    /// What is neither declared nor imported, like `usize` and `Some`.
    Prelude,
    /// A member of a type that only a type checker could tell, as in `x.len()`. It may be any
    /// member of ours with that word, or one of `std`'s.
    Untyped,
    /// A word in a macro that cannot be parsed. It may also be any local with that word.
    Unparsed,
}

#[derive(Clone, Copy)]
pub struct Tagged<'a> {
    pub word: &'a str,
    pub role: Role,
}

impl Role {
    const ALL: [Self; 7] = [
        Self::Local,
        Self::Item,
        Self::Member,
        Self::Import,
        Self::Prelude,
        Self::Untyped,
        Self::Unparsed,
    ];

    pub fn tag(self, word: &str) -> Ident {
        self.tag_as(word, 0)
    }

    /// `number` keeps namesakes apart.
    pub fn tag_as(self, word: &str, number: usize) -> Ident {
        format_ident!("{word}{MARK}{}{number}", self as usize)
    }
}

impl<'a> Tagged<'a> {
    /// `None` for an identifier that must stay as it is, and for any other token.
    pub fn of(token: &'a str) -> Option<Self> {
        if token.ends_with(['"', ']']) {
            return None;
        }
        let (word, tag) = token.split_once(MARK)?;
        Some(Self { word, role: Role::ALL[tag[..1].parse::<usize>().ok()?] })
    }
}

/// Cuts a token into the names inside it and the text between them. Format strings and attributes
/// are single tokens that hold names.
pub fn parts(token: &str) -> Vec<&str> {
    if !token.contains(MARK) {
        return vec![token];
    }
    runs(token).flatten().collect()
}

/// Each word of `text`, with the zeroes before it, as in `{:0width$}`, and the sign after it.
pub fn runs(text: &str) -> impl Iterator<Item = [&str; 3]> {
    let is_sign = |letter: char| !letter.is_alphanumeric() && letter != '_';
    text.split_inclusive(is_sign).map(move |run| {
        let (word, sign) = run.split_at(run.find(is_sign).unwrap_or(run.len()));
        let (zeroes, word) = word.split_at(word.len() - word.trim_start_matches('0').len());
        [zeroes, word, sign]
    })
}

/// Rust's lints see to it that variables are not capitalised, and that traits and variants are.
pub fn is_capitalised(word: &str) -> bool {
    word.trim_start_matches('_').starts_with(char::is_uppercase)
}

/// The name that an item declares.
pub fn declared_by(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        _ => None,
    }
}
