//! `ninefold rate` and `ninefold suite`, through the real binary.

mod rate;
mod suite;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "some of it serves only matches")]
mod support;

/// The keys of a CodinGame bot that is this binary, with time enough for a busy machine.
fn own_bot(arguments: &str) -> String {
    let command = format!("cmd={}", env!("CARGO_BIN_EXE_ninefold"));
    format!(
        "--engine {} 'args={arguments}' proto=codingame movetime=60000",
        shell_words::quote(&command)
    )
}
