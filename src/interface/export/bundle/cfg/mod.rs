//! Conditional compilation: cutting out what `cfg` turns off.
//!
//! It works on tokens, before they are parsed, and so reaches into macros too.

pub mod predicate;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{token, Arm, Attribute, Expr, Field, FnArg, Macro, Member, Meta, Pat, Stmt};
use syn::{Result, Token};

use predicate::{needs_absent_feature, Predicate};

/// Attributes that only readers, lints and other crates heed.
const IDLE_ATTRIBUTES: [&str; 7] =
    ["allow", "deny", "doc", "expect", "must_use", "non_exhaustive", "warn"];

/// Decides every `#[cfg]`, `#[cfg_attr]` and `cfg!` that can be decided, and drops idle attributes.
pub fn evaluate(source: TokenStream) -> Result<TokenStream> {
    sequence.parse2(source)
}

/// All that stands between two delimiters.
fn sequence(input: ParseStream) -> Result<TokenStream> {
    let mut output = TokenStream::new();
    while !input.is_empty() {
        if input.peek(Token![#]) && input.peek2(token::Bracket) {
            match decide(input.call(Attribute::parse_outer)?)? {
                Some(metas) => output.extend(quote!(#(#[#metas])*)),
                None => skip_element(input)?,
            }
        } else if input.peek(Token![#]) && input.peek2(Token![!]) {
            match decide(input.call(Attribute::parse_inner)?)? {
                Some(metas) => output.extend(quote!(#(#![#metas])*)),
                None => drop(input.parse::<TokenStream>()?),
            }
        } else if let Some(answer) = question(input) {
            output.extend(answer);
        } else {
            output.extend([match input.parse()? {
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), evaluate(group.stream())?).into()
                }
                other => other,
            }]);
        }
    }
    Ok(output)
}

/// What is left of an element's attributes, or `None` if the element is turned off.
fn decide(attributes: Vec<Attribute>) -> Result<Option<Vec<TokenStream>>> {
    let mut pending: Vec<Meta> = attributes.into_iter().rev().map(|it| it.meta).collect();
    let mut left = Vec::new();
    while let Some(meta) = pending.pop() {
        if !meta.path().is_ident("cfg") && !meta.path().is_ident("cfg_attr") {
            if !is_idle(&meta) {
                left.push(meta.to_token_stream());
            }
            continue;
        }
        let (predicate, metas) = meta.require_list()?.parse_args_with(arguments)?;
        match (predicate, meta.path().is_ident("cfg")) {
            (Predicate::Known(false), true) => return Ok(None),
            (Predicate::Known(false), false) => {}
            (Predicate::Known(true), _) => pending.extend(metas.into_iter().rev()),
            (Predicate::Open(open), true) => left.push(quote!(cfg(#open))),
            (Predicate::Open(_), false) if metas.iter().all(is_idle) => {}
            (Predicate::Open(open), false) => left.push(quote!(cfg_attr(#open, #metas))),
        }
    }
    Ok(Some(left))
}

fn is_idle(attribute: &Meta) -> bool {
    IDLE_ATTRIBUTES.iter().any(|name| attribute.path().is_ident(name))
}

/// A predicate, and the attributes that follow it in a `cfg_attr`.
fn arguments(input: ParseStream) -> Result<(Predicate, Punctuated<Meta, Token![,]>)> {
    let predicate = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    Ok((predicate, Punctuated::parse_terminated(input)?))
}

/// Reads a `cfg!`, or a test for instructions that CodinGame lacks, and gives what replaces it.
fn question(input: ParseStream) -> Option<TokenStream> {
    let ahead = input.fork();
    let is_plausible = input.peek2(Token![!]) || input.peek2(Token![::]);
    let call: Macro = is_plausible.then(|| ahead.parse())?.ok()?;
    let answer = match call.path.segments.last()?.ident.to_string().as_str() {
        "cfg" => match call.parse_body_with(arguments).ok()?.0 {
            Predicate::Known(truth) => quote!(#truth),
            Predicate::Open(open) => quote!(cfg!(#open)),
        },
        "is_x86_feature_detected" if needs_absent_feature(&call.tokens.to_string()) => {
            quote!(false)
        }
        _ => return None,
    };
    input.advance_to(&ahead);
    Some(answer)
}

/// Skips whatever an attribute stands before. That is the first thing that parses.
fn skip_element(input: ParseStream) -> Result<()> {
    fn with_comma<T>(input: ParseStream, element: fn(ParseStream) -> Result<T>) -> Result<()> {
        element(input)?;
        input.parse::<Token![,]>().map(drop)
    }
    fn field_pattern(input: ParseStream) -> Result<Pat> {
        if input.peek2(Token![:]) {
            input.parse::<Member>().and_then(|_| input.parse::<Token![:]>())?;
        }
        Pat::parse_multi(input)
    }
    let elements: [fn(ParseStream) -> Result<()>; 10] = [
        |input| input.parse::<Arm>().map(drop),
        |input| with_comma(input, Field::parse_named),
        |input| with_comma(input, Field::parse_unnamed),
        |input| with_comma(input, syn::FieldValue::parse),
        |input| with_comma(input, syn::Variant::parse),
        |input| with_comma(input, FnArg::parse),
        |input| with_comma(input, Expr::parse),
        |input| with_comma(input, field_pattern),
        |input| input.parse::<Stmt>().map(drop),
        // The last of a list or of a block, which needs no sign after it.
        |input| input.parse::<TokenStream>().map(drop),
    ];
    let element = elements.into_iter().find(|element| element(&input.fork()).is_ok());
    element.map_or(Ok(()), |element| element(input))
}

#[cfg(test)]
mod tests;
