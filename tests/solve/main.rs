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
mod store;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "some of it serves only matches")]
mod support;

use ninefold::{Options, Solver};

/// O draws with i3 alone.
const DRAWN: &str =
    "xxooooxx1/xxo1o3x/o1xxx1oxx/o1oo2x2/o1ox1ox2/o2x1xx2/o1o1xxox1/xxoxo3o/xoo1oxoox o 27 i7";
/// X wins at once with g8.
const WIN_IN_ONE: &str = "9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000";
/// From games between strong engines. Each takes some 100,000 nodes.
const HARD_DRAW: &str = "e5 d4 c1 h1 f3 g7 b1 f2 g6 c9 i7 h3 f7 h2 d5 b6 d9 a7 a3 a9 a8 a4 a2 a5 a6 b9 d8 c4 f5 g5 c5 i5";
const HARD_WIN: &str = "e5 f4 i3 i7 g1 b2 e6 d8 a5 b6 d7 b3 e7 f2 g6 c8 h6 f7 i1 h3 e9 f8 i6 h7 e1 d3 b7 d1 b1 f3 g7 a1";

fn solver(hash: usize, threads: usize) -> Solver {
    let options = Options::default().with("Hash", hash).unwrap().with("Threads", threads);
    Solver::new(options.unwrap()).unwrap()
}
