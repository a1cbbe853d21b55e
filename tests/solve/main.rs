//! The solver, through the library and the binary, against answers that owe nothing to it.

mod command;
mod endings;
mod library;
#[path = "../rules/model.rs"]
#[expect(dead_code, reason = "some of it serves only the tests of the rules")]
mod model;
mod parts;
mod proofs;
mod soundness;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "some of it serves only matches")]
mod support;

use ninefold::{Options, Solver};

/// O draws with i3 alone.
const DRAWN: &str =
    "xxooooxx1/xxo1o3x/o1xxx1oxx/o1oo2x2/o1ox1ox2/o2x1xx2/o1o1xxox1/xxoxo3o/xoo1oxoox o 27 i7";
/// X wins at once with g8.
const WIN_IN_ONE: &str = "9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000";

fn solver(hash: usize, threads: usize) -> Solver {
    let options = Options::default().with("Hash", hash).unwrap().with("Threads", threads);
    Solver::new(options.unwrap()).unwrap()
}
