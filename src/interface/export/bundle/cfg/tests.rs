use crate::interface::export::bundle::tokens::{flatten, print};

fn check(source: &str, expected: &str) {
    let source = source.replace("OFF", "/** Doc. */ #[cfg(test)] #[inline]");
    let [evaluated, expected] =
        [super::evaluate(source.parse().unwrap()).unwrap(), expected.parse().unwrap()];
    assert_eq!(print(&flatten(evaluated)), print(&flatten(expected)), "{source}");
}

#[test]
fn any_element_can_be_turned_off() {
    for (source, expected) in [
        ("OFF mod a; OFF use a::{b, c}; OFF impl<A, B> C for D {} fn f() {}", "fn f() {}"),
        ("trait T { OFF fn f(); OFF const A: u8; OFF type B; fn g(); }", "trait T { fn g(); }"),
        ("struct S { OFF pub a: Map<u8, u8>, b: u8, OFF c: u8 }", "struct S { b: u8 }"),
        ("struct S(OFF pub Map<u8, u8>, u8);", "struct S(u8);"),
        ("enum E { OFF A { a: u8 }, OFF B(u8) = 2, C }", "enum E { C }"),
        ("fn f(OFF mut a: Map<u8, u8>, b: u8) {}", "fn f(b: u8) {}"),
        ("{ OFF let f = |a, b| a; OFF f(1, 2); OFF m!(); g() }", "{ g() }"),
        ("{ OFF if a { b } else { c } (d, e) }", "{ (d, e) }"),
        ("{ OFF { a } *b = 1; OFF c }", "{ *b = 1; }"),
        ("match a { OFF A | B if c => {} OFF C => f::<D, E>(), _ => 1 }", "match a { _ => 1 }"),
        ("S { OFF a: f(1), OFF b, c }", "S { c }"),
        ("let S { OFF a: ref b, OFF ref mut c, d } = s;", "let S { d } = s;"),
        ("vec![OFF (A, b::c), OFF |a, b| a, 1, OFF 2]", "vec![1]"),
        ("mod a { #![cfg(test)] fn f() {} }", "mod a {}"),
    ] {
        check(source, expected);
    }
}

#[test]
fn what_holds_on_codingame_is_left_to_the_compiler() {
    for (condition, expected) in [
        (r#"feature = "cli""#, "false"),
        (r#"not(target_family = "wasm")"#, "true"),
        (r#"all(target_arch = "aarch64", unix)"#, "false"),
        (r#"any(windows, target_arch = "x86_64",)"#, r#"cfg!(target_arch = "x86_64")"#),
        ("not(any(unix, debug_assertions, test))", "cfg!(not(any(unix, debug_assertions)))"),
        ("all(not(test), true)", "true"),
    ] {
        check(&format!("cfg!({condition})"), expected);
    }
    check("#[cfg(not(test))] #[cfg(all(unix, not(test)))] fn f() {}", "#[cfg(unix)] fn f() {}");
    check(r#"a && std::arch::is_x86_feature_detected!("avx512f")"#, "a && false");
}

#[test]
fn attributes_can_be_conditional() {
    check("#[cfg_attr(test, derive(A))] #[cfg_attr(not(test), a, b)] x", "#[a] #[b] x");
    check("#[cfg_attr(any(unix, test), cold)] x", "#[cfg_attr(unix, cold)] x");
    check("#![allow(a)] /** Doc. */ #[cfg_attr(unix, allow(b))] #[inline] x", "#[inline] x");
    check("#[cfg_attr(not(test), cfg(test))] x, y", "y");
}
