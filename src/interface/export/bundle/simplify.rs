//! Dropping what has no effect in the bot, within the items that it keeps.

use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Attribute, Block, Expr, ExprLit, ItemFn, ItemForeignMod, Lit, Stmt};
use syn::{ExprIf, Visibility};

use super::cfg::predicate::needs_absent_feature;

pub struct Simplifier;

impl VisitMut for Simplifier {
    fn visit_visibility_mut(&mut self, visibility: &mut Visibility) {
        *visibility = Visibility::Inherited;
    }

    /// Edition 2024 demands this `unsafe`, and 2021 allows it.
    fn visit_item_foreign_mod_mut(&mut self, block: &mut ItemForeignMod) {
        block.unsafety = Some(parse_quote!(unsafe));
        visit_mut::visit_item_foreign_mod_mut(self, block);
    }

    /// A function for instructions that CodinGame lacks is never called, as `cfg` has made the
    /// tests for them false.
    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        if function.attrs.extract_if(.., |it| enables_absent_feature(it)).count() > 0 {
            function.block = parse_quote!({ panic!() });
        }
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain(|statement| !is_debug_assertion(statement));
        visit_mut::visit_block_mut(self, block);
    }

    /// An `if` that `cfg` has decided.
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        visit_mut::visit_expr_mut(self, expression);
        let Expr::If(ExprIf { attrs, cond, then_branch, else_branch, .. }) = expression else {
            return;
        };
        let Expr::Lit(ExprLit { lit: Lit::Bool(truth), .. }) = &**cond else { return };
        *expression = match else_branch {
            _ if truth.value => parse_quote!(#(#attrs)* #then_branch),
            Some((_, otherwise)) => parse_quote!(#(#attrs)* #otherwise),
            None => parse_quote!({}),
        };
    }
}

fn enables_absent_feature(attribute: &Attribute) -> bool {
    attribute.meta.require_list().is_ok_and(|list| {
        list.path.is_ident("target_feature") && needs_absent_feature(&list.tokens.to_string())
    })
}

fn is_debug_assertion(statement: &Stmt) -> bool {
    let Stmt::Macro(call) = statement else { return false };
    call.mac.path.get_ident().is_some_and(|name| name.to_string().starts_with("debug_assert"))
}
