//! The names inside macros, which a parser sees as bare tokens.

use proc_macro2::{Group, Literal, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprLit, Ident, Lit, Macro, Pat, Path, Token};

use super::Renamer;
use crate::interface::export::bundle::name::{self, Role, Tagged};
use crate::interface::export::bundle::scopes::Space;

/// The macros of `std` that take a format string, by the number of arguments before it.
const FORMATTING: [&str; 3] = [
    "eprint eprintln format format_args panic print println todo unimplemented unreachable",
    "assert debug_assert write writeln",
    "assert_eq assert_ne debug_assert_eq debug_assert_ne",
];

impl Renamer {
    pub fn macro_call(&mut self, call: &mut Macro) {
        let word = call.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
        self.rewrite(&mut call.path, Space::Macro);
        let name = call.path.to_token_stream().to_string();
        let is_ours = Tagged::of(&name).is_some_and(|name| name.role == Role::Item);
        let format = FORMATTING.iter().position(|list| list.split(' ').any(|it| it == word));

        let tokens = std::mem::take(&mut call.tokens);
        let parser = |input: ParseStream| match word.as_str() {
            _ if is_ours => self.expressions(input, None),
            "matches" => self.matches(input),
            "vec" | "dbg" => self.expressions(input, None),
            _ if format.is_some() => self.expressions(input, format),
            _ => Err(input.error("its arguments may be anything")),
        };
        call.tokens = parser.parse2(tokens.clone()).unwrap_or_else(|_| self.unparsed(tokens));
    }

    /// Paths that start with a known name are rewritten, and all other words are kept.
    pub fn unparsed(&mut self, tokens: TokenStream) -> TokenStream {
        let parser = |input: ParseStream| {
            let (mut output, mut previous) = (TokenStream::new(), String::new());
            while !input.is_empty() {
                if previous == "$" && input.peek(Token![crate]) {
                    let mut trees: Vec<_> = output.into_iter().collect();
                    trees.pop();
                    (output, previous) = (trees.into_iter().collect(), String::new());
                }
                if !["$", ".", "'"].contains(&previous.as_str()) {
                    if let Some(path) = self.known_path(input) {
                        output.extend(path.to_token_stream());
                        continue;
                    }
                }
                let tree = input.parse::<TokenTree>()?;
                let is_word = previous != "'" && syn::parse2::<Ident>(tree.clone().into()).is_ok();
                previous = if matches!(tree, TokenTree::Punct(_)) {
                    tree.to_string()
                } else {
                    String::new()
                };
                output.extend([match tree {
                    TokenTree::Group(it) => {
                        Group::new(it.delimiter(), self.unparsed(it.stream())).into()
                    }
                    TokenTree::Ident(it) if is_word => Role::Unparsed.tag(&it.to_string()).into(),
                    other => other,
                }]);
            }
            Ok(output)
        };
        parser.parse2(tokens).expect("any tokens are accepted")
    }

    /// Reads a path, if it starts with something that is declared or imported.
    fn known_path(&mut self, input: ParseStream) -> Option<Path> {
        let ahead = input.fork();
        let path = Path::parse_mod_style(&ahead).ok().filter(|it| it.leading_colon.is_none())?;
        let first = match (path.segments.len(), ahead.peek(Token![!])) {
            (1, true) => &[Space::Macro][..],
            (1, false) => &[Space::Other],
            _ => &[Space::Module, Space::Other],
        };
        let word = path.segments[0].ident.to_string();
        first.iter().find_map(|&space| self.scopes.find(self.scope, &word, space))?;
        let mut path = Path::parse_mod_style(input).ok()?;
        self.rewrite(&mut path, if ahead.peek(Token![!]) { Space::Macro } else { Space::Other });
        Some(path)
    }

    /// Expressions with commas or semicolons between them. The one at `format` is a format string.
    fn expressions(
        &mut self,
        input: ParseStream,
        format: Option<usize>,
    ) -> syn::Result<TokenStream> {
        let mut arguments = Vec::new();
        while !input.is_empty() {
            let expression: Expr = input.parse()?;
            let is_separated = input.peek(Token![,]) || input.peek(Token![;]);
            if let (Expr::Assign(named), Some(_)) = (&expression, format) {
                self.locals.insert(named.left.to_token_stream().to_string());
            }
            let separator =
                if is_separated { input.parse::<TokenTree>()?.into() } else { quote!() };
            if !is_separated && !input.is_empty() {
                return Err(input.error("expected a comma"));
            }
            arguments.push((expression, separator));
        }
        let mut output = TokenStream::new();
        for (index, (mut expression, separator)) in arguments.into_iter().enumerate() {
            match &mut expression {
                Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if format == Some(index) => {
                    self.format_string(&text.value()).to_tokens(&mut output);
                }
                _ => {
                    self.visit_expr_mut(&mut expression);
                    expression.to_tokens(&mut output);
                }
            }
            output.extend(separator);
        }
        Ok(output)
    }

    fn matches(&mut self, input: ParseStream) -> syn::Result<TokenStream> {
        let (mut subject, _) = (input.parse::<Expr>()?, input.parse::<Token![,]>()?);
        let mut pattern = Pat::parse_multi_with_leading_vert(input)?;
        self.visit_expr_mut(&mut subject);
        self.visit_pat_mut(&mut pattern);
        let keyword = input.parse::<Option<Token![if]>>()?;
        let guard =
            if keyword.is_some() { self.expressions(input, None)? } else { input.parse()? };
        Ok(quote!(#subject, #pattern #keyword #guard))
    }

    /// Renames what the string captures: both names in `{name:width$}`.
    fn format_string(&mut self, text: &str) -> Literal {
        let (mut output, mut is_inside) = (String::new(), false);
        for [zeroes, word, sign] in name::runs(text) {
            let is_name = is_inside && (output.ends_with('{') || sign == "$");
            output += zeroes;
            match syn::parse_str::<Ident>(word).map(Path::from) {
                Ok(mut path) if is_name => {
                    self.rewrite(&mut path, Space::Other);
                    output += &path.to_token_stream().to_string();
                }
                _ => output += word,
            }
            output += sign;
            // The second brace of `{{` undoes the first.
            is_inside = if sign == "{" { !is_inside } else { is_inside && sign != "}" };
        }
        Literal::string(&output)
    }
}
