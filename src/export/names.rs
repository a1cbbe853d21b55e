//! Giving everything that the program declares a name of one letter.
//!
//! Equal names get equal letters, so no scope needs resolving. The care is in sparing the names
//! that also mean something in `std`. A miss there cannot pass unseen: the file does not compile.

use std::collections::{HashMap, HashSet};

use syn::visit_mut::{self, VisitMut};
use syn::{ConstParam, Field, File, Ident, ImplItem, Item, PatIdent, TraitItemFn, Variant};

use super::merge::name_of;

/// Rust takes ideographs as letters, and there are enough for every name to have its own.
const LETTERS: std::ops::Range<char> = '\u{4e00}'..super::aliases::FIRST_LETTER;
/// Only a type checker could tell a call of our `len` from a call of `std`'s. If a function of ours
/// shares its name with a method of `std` that the bot calls, the name belongs here.
const STD_METHODS: &str =
    "clamp clear contains count exp fill find first flush get insert is_empty \
    iter last len map max min next pop push read round send sum swap take tanh then write";
/// The public fields of `std`'s ranges.
const STD_FIELDS: [&str; 2] = ["start", "end"];

/// Renames `tokens`, which are those of `program`.
pub fn shorten(program: &mut File, tokens: &[String]) -> Vec<String> {
    let mut names = Names::default();
    names.visit_file_mut(program);
    names.fix_foreign(tokens);

    let mut letters = LETTERS;
    let mut short_names = HashMap::new();
    let rename = |(index, token): (usize, &String)| {
        let is_ours = names.functions.contains(token)
            || names.others.contains(token) && !names_a_method(tokens, index);
        if is_ours && !names.fixed.contains(token) {
            let fresh = || letters.next().expect("there are over 20,000 letters");
            short_names.entry(token.clone()).or_insert_with(fresh).to_string()
        } else {
            token.clone()
        }
    };
    tokens.iter().enumerate().map(rename).collect()
}

#[derive(Default)]
struct Names {
    functions: HashSet<String>,
    /// Variables, fields, constants, types and variants.
    others: HashSet<String>,
    /// What must stay, even if the program declares it too.
    fixed: HashSet<String>,
}

impl Names {
    fn declare(&mut self, name: &Ident) {
        self.others.insert(name.to_string());
    }

    fn declare_function(&mut self, name: &Ident) {
        let is_shared = STD_METHODS.split(' ').any(|method| name == method);
        let names = if is_shared { &mut self.fixed } else { &mut self.functions };
        names.insert(name.to_string());
    }

    /// Fixes the names of macros, those in a path from outside, and those in format strings.
    fn fix_foreign(&mut self, tokens: &[String]) {
        self.fixed.extend(STD_FIELDS.into_iter().chain(["main", "_"]).map(String::from));
        for (index, token) in tokens.iter().enumerate() {
            match (token.as_str(), &tokens[index + 1..]) {
                ("use", rest) if rest[0] == "std" => {
                    self.fixed.extend(rest.iter().take_while(|token| *token != ";").cloned());
                }
                ("Self", _) => {}
                (_, [colons, name, ..]) if colons == "::" && !self.others.contains(token) => {
                    self.fixed.insert(name.clone());
                }
                (_, [bang, group, ..]) if bang == "!" && "([{".contains(group.as_str()) => {
                    self.fixed.insert(token.clone());
                }
                _ if token.starts_with('"') => {
                    let captured =
                        token.split('{').skip(1).filter_map(|s| s.split(['}', ':']).next());
                    self.fixed.extend(captured.map(String::from));
                }
                _ => {}
            }
        }
    }
}

impl VisitMut for Names {
    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Fn(function) => self.declare_function(&function.sig.ident),
            // In the `impl` of a trait, the names are the trait's.
            Item::Impl(block) if block.trait_.is_none() => {
                for member in &block.items {
                    match member {
                        ImplItem::Const(constant) => self.declare(&constant.ident),
                        ImplItem::Fn(method) => self.declare_function(&method.sig.ident),
                        _ => {}
                    }
                }
            }
            _ => self.others.extend(name_of(item).map(Ident::to_string)),
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_trait_item_fn_mut(&mut self, method: &mut TraitItemFn) {
        self.declare_function(&method.sig.ident);
        visit_mut::visit_trait_item_fn_mut(self, method);
    }

    fn visit_const_param_mut(&mut self, parameter: &mut ConstParam) {
        self.declare(&parameter.ident);
    }

    fn visit_variant_mut(&mut self, variant: &mut Variant) {
        self.declare(&variant.ident);
        visit_mut::visit_variant_mut(self, variant);
    }

    fn visit_field_mut(&mut self, field: &mut Field) {
        self.others.extend(field.ident.as_ref().map(Ident::to_string));
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        // To a parser, `None` looks like a new variable.
        if is_lower_case(&pattern.ident.to_string()) {
            self.declare(&pattern.ident);
        }
        visit_mut::visit_pat_ident_mut(self, pattern);
    }
}

/// Whether the token at `index` is the name in `fn name`, `.name(`, `.name::<` or `Type::name`.
fn names_a_method(tokens: &[String], index: usize) -> bool {
    match (&tokens[..index], &tokens[index..]) {
        ([.., keyword], _) if keyword == "fn" => true,
        ([.., dot], [_, next, ..]) if dot.ends_with('.') && !dot.ends_with("..") => {
            next == "(" || next.starts_with("::")
        }
        ([.., owner, colons], [name, ..]) if colons.ends_with("::") => {
            is_lower_case(name) && !is_lower_case(owner)
        }
        _ => false,
    }
}

fn is_lower_case(name: &str) -> bool {
    name.starts_with(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use quote::ToTokens;

    use super::*;
    use crate::export::tokens::{flatten, print};

    #[test]
    fn names_that_std_or_a_format_string_shares_are_left_alone() {
        let source = "const MAX: u8 = u8::MAX; struct Row { lines: u8 }
            impl Row { fn len(self, lines: &str, shown: u8) {
                (self.lines, lines.lines(), 0..lines.len(), format!(\"{shown:?}\"));
            } fn width(self) { self.width(); } }";
        let mut program = syn::parse_file(source).unwrap();
        let tokens = flatten(program.to_token_stream());
        assert_eq!(
            print(&shorten(&mut program, &tokens)),
            "const MAX:u8=u8::MAX;struct 一{丁:u8}impl 一{fn len(self,丁:&str,shown:u8){\
             (self.丁,丁.lines(),0..丁.len(),format!(\"{shown:?}\"));}fn 丂(self){self.丂();}}"
        );
    }
}
