mod sample;

use std::process::Command;
use std::{env, fs};

use quote::quote;

use super::bundle;

#[test]
fn a_crate_does_the_same_after_bundling_and_has_lost_what_main_cannot_reach() {
    let files = |path: &str| match path {
        "lib.rs" => Some("mod sample; #[cfg(feature = \"cli\")] mod absent;"),
        "sample/mod.rs" => Some(include_str!("sample.rs")),
        _ => None,
    };
    let text = bundle(
        &files,
        quote!(
            fn main() {
                print!("{}", sample::run())
            }
        ),
    )
    .unwrap();
    assert!(!text.contains("unreached"), "{text}");

    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("sample.rs");
    let program = source.with_extension(env::consts::EXE_EXTENSION);
    fs::write(&source, &text).unwrap();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--error-format=short", "-Awarnings"]);
    let built = rustc.arg(source).arg("-o").arg(&program).output().unwrap();
    assert!(built.status.success(), "{}{text}", String::from_utf8_lossy(&built.stderr));
    let output = Command::new(program).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), sample::run());
}

#[test]
fn what_cannot_be_bundled_is_named() {
    for (library, cause) in [
        ("mod absent;", "the module absent has no file"),
        ("fn f( {}", "cannot parse the module lib"),
        ("use anyhow::Error; fn f() { Error::msg(1); }", "needs anyhow::Error, but has only std"),
    ] {
        let files = |path: &str| (path == "lib.rs").then_some(library);
        let error = bundle(
            &files,
            quote!(
                fn main() {
                    f()
                }
            ),
        )
        .unwrap_err();
        assert!(error.to_string().contains(cause), "{error:#}");
    }
}
