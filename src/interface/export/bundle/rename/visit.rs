//! The places in the syntax tree where names stand.

use std::mem::{replace, take};

use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, punctuated::Punctuated, Ident, Token};
use syn::{Expr, GenericParam, Item, Member, Pat, Path, Stmt};

use super::Renamer;
use crate::interface::export::bundle::name::{is_capitalised, Role};
use crate::interface::export::bundle::scopes::Space;

/// All the public fields with names that `std` has: of ranges, `Output` and `CpuidResult`.
const STD_FIELDS: &str = "start end last status stdout stderr eax ebx ecx edx";

fn rename_field(name: &mut Ident) {
    if !STD_FIELDS.split(' ').any(|field| name == field) {
        *name = Role::Local.tag(name.to_string().trim_start_matches("r#"));
    }
}

/// The colon that `field: variable` needs, unless it can be shortened to one word.
fn colon(field: &Member, variable: Option<&Ident>) -> Option<Token![:]> {
    let is_same = matches!(field, Member::Named(field) if Some(field) == variable);
    (!is_same).then(Default::default)
}

impl VisitMut for Renamer {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let outer = (self.owner.take(), take(&mut self.owner_is_generic));
        self.declarations(item);
        visit_mut::visit_item_mut(self, item);
        (self.owner, self.owner_is_generic) = outer;
    }

    fn visit_item_macro_mut(&mut self, item: &mut syn::ItemMacro) {
        match &mut item.ident {
            Some(name) => self.declaration(name, Space::Macro),
            None => self.rewrite(&mut item.mac.path, Space::Macro),
        }
        item.mac.tokens = self.unparsed(take(&mut item.mac.tokens));
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.macro_call(call);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        if !block.stmts.iter().any(|statement| matches!(statement, Stmt::Item(_))) {
            return visit_mut::visit_block_mut(self, block);
        }
        let scope = self.scopes.block(self.scope);
        let outer = (replace(&mut self.scope, scope), self.has_foreign_glob);
        block.stmts.retain(|statement| {
            let Stmt::Item(item) = statement else { return true };
            self.scopes.declare(scope, item, &[]);
            !matches!(item, Item::Use(_))
        });
        let imports = self.block_imports(scope);
        visit_mut::visit_block_mut(self, block);
        block.stmts.splice(..0, imports.into_iter().map(Stmt::Item));
        (self.scope, self.has_foreign_glob) = outer;
    }

    fn visit_attribute_mut(&mut self, attribute: &mut syn::Attribute) {
        let list = attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated);
        if let (true, Ok(mut traits)) = (attribute.path().is_ident("derive"), list) {
            traits.iter_mut().for_each(|path| self.rewrite(path, Space::Other));
            *attribute = parse_quote!(#[derive(#traits)]);
        }
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        self.rewrite(path, Space::Other);
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_expr_path_mut(&mut self, path: &mut syn::ExprPath) {
        self.qualified(path.qself.as_mut(), &mut path.path);
    }

    fn visit_type_path_mut(&mut self, path: &mut syn::TypePath) {
        // A variable called `char` does not hide the type.
        let word = path.path.get_ident().map(Ident::to_string).filter(|it| !is_capitalised(it));
        let variable = word.and_then(|word| self.locals.take(&word));
        self.qualified(path.qself.as_mut(), &mut path.path);
        self.locals.extend(variable);
    }

    fn visit_generics_mut(&mut self, generics: &mut syn::Generics) {
        for parameter in &mut generics.params {
            match parameter {
                GenericParam::Type(it) => self.bind(&mut it.ident),
                GenericParam::Const(it) => self.bind(&mut it.ident),
                GenericParam::Lifetime(_) => {}
            }
        }
        visit_mut::visit_generics_mut(self, generics);
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        match pattern {
            // To a parser, `None` looks like a new variable.
            Pat::Ident(it) if is_capitalised(&it.ident.to_string()) => {
                let path = it.ident.clone().into();
                *pattern = Pat::Path(syn::PatPath { attrs: Vec::new(), qself: None, path });
            }
            Pat::Ident(it) => self.bind(&mut it.ident),
            _ => {}
        }
        visit_mut::visit_pat_mut(self, pattern);
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut syn::ExprMethodCall) {
        call.method = Role::Untyped.tag(&call.method.to_string());
        visit_mut::visit_expr_method_call_mut(self, call);
    }

    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        field.ident.iter_mut().for_each(rename_field);
        visit_mut::visit_field_mut(self, field);
    }

    fn visit_member_mut(&mut self, field: &mut Member) {
        if let Member::Named(name) = field {
            rename_field(name);
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        visit_mut::visit_field_value_mut(self, field);
        let variable = if let Expr::Path(it) = &field.expr { it.path.get_ident() } else { None };
        field.colon_token = colon(&field.member, variable);
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        visit_mut::visit_field_pat_mut(self, field);
        if let (None, Pat::Ident(variable)) = (field.colon_token, &*field.pat) {
            field.colon_token = colon(&field.member, Some(&variable.ident));
        }
    }
}
