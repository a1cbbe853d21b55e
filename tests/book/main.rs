//! Books through the real binary. No test depends on what the shipped book holds.

mod build;
mod export;
mod play;
mod prepare;
mod show;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "some of it serves only matches")]
mod support;

use support::Sandbox;

/// A sandbox with a small book, `a.book`.
fn with_book() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("book build --out a.book --nodes 300 --positions 30 --moves e5");
    sandbox
}

/// The positions and the nodes of a book.
fn size(sandbox: &Sandbox, book: &str) -> [u64; 2] {
    let shown = sandbox.json(&format!("book show --book {book}"));
    ["positions", "nodes"].map(|key| shown["book"][key].as_u64().unwrap())
}
