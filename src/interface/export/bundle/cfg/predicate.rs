//! What is known of the machine that builds the file.
//!
//! Whatever is false on CodinGame is false in the file. Whatever holds there is left to the
//! compiler, so that on a user's computer the file takes the paths for "any other platform".

use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{LitBool, Meta, Result, Token};

/// What `rustc --print cfg` may say on CodinGame, by name and then by the start of the value.
const MAY_HOLD: [(&str, &str); 13] = [
    ("debug_assertions", ""),
    ("panic", "unwind"),
    ("target_arch", "x86_64"),
    ("target_endian", "little"),
    ("target_env", "gnu"),
    ("target_family", "unix"),
    ("target_feature", "fxsr"),
    ("target_feature", "sse2"),
    ("target_has_atomic", ""),
    ("target_os", "linux"),
    ("target_pointer_width", "64"),
    ("target_vendor", "unknown"),
    ("unix", ""),
];

/// Whether a list of CPU features names one that CodinGame's machines lack.
pub fn needs_absent_feature(features: &str) -> bool {
    features.contains("avx512")
}

/// A condition of `cfg`, as far as it can be decided.
pub enum Predicate {
    Known(bool),
    Open(TokenStream),
}

impl Parse for Predicate {
    fn parse(input: ParseStream) -> Result<Self> {
        if let Some(literal) = input.parse::<Option<LitBool>>()? {
            return Ok(Self::Known(literal.value));
        }
        let meta: Meta = input.parse()?;
        let name = meta.path().require_ident()?;
        let value = match &meta {
            Meta::List(list) => {
                let parts = list.parse_args_with(Punctuated::<_, Token![,]>::parse_terminated)?;
                return Ok(Self::combine(name, parts));
            }
            Meta::NameValue(pair) => pair.value.to_token_stream().to_string(),
            Meta::Path(_) => String::new(),
        };
        let value = value.trim_matches('"');
        let may_hold = MAY_HOLD.iter().any(|(key, start)| name == key && value.starts_with(start));
        Ok(if may_hold { Self::Open(quote!(#meta)) } else { Self::Known(false) })
    }
}

impl Predicate {
    /// `operator` is `all`, `any` or `not`.
    fn combine(operator: &syn::Ident, parts: impl IntoIterator<Item = Self>) -> Self {
        let (is_not, decisive) = (operator == "not", operator == "any");
        let mut open = Vec::new();
        for part in parts {
            match part {
                Self::Known(truth) if is_not => return Self::Known(!truth),
                Self::Known(truth) if truth == decisive => return part,
                Self::Known(_) => {}
                Self::Open(tokens) => open.push(tokens),
            }
        }
        match &open[..] {
            [] => Self::Known(!decisive),
            [only] if !is_not => Self::Open(only.clone()),
            _ => Self::Open(quote!(#operator(#(#open),*))),
        }
    }
}
