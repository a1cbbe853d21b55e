//! The solver's cost network: `train costs` and `solve --costs`.

use serde_json::Value;

use crate::sandbox;
use crate::support::Sandbox;

/// A draw from a game between strong engines.
const HARD: &str = "e5 d4 c1 h1 f3 g7 b1 f2 g6 c9 i7 h3 f7 h2 d5 b6 d9 a7 a3 a9 a8 a4 a2 a5 a6 b9 d8 c4 f5 g5 c5 i5";
/// X wins at once with g8.
const WIN_IN_ONE: &str = "9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000";
const SMALL_COSTS: &[u8] = include_bytes!("../../networks/small.costs");

/// The result of `HARD`, and the nodes that it took.
fn solve(at: &Sandbox, flags: &str) -> (String, u64) {
    let output = at.output(&format!("solve {HARD} --hash 16 --json {flags}"));
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    (json["result"].as_str().unwrap().into(), json["nodes"].as_u64().unwrap())
}

#[test]
fn learning_a_position_makes_its_proof_cheaper_and_leaves_its_result_alone() {
    let at = sandbox();
    let train = format!("train costs {HARD} --from-player trained.net --threads 2");
    at.said(&format!("{train} --rounds 1 --walks 4 --rate 0.000001 --out young"));
    at.said(&format!("{train} --rounds 4 --walks 300 --out taught"));
    at.write("small", SMALL_COSTS);
    let flags = ["--costs young", "--costs taught", "--costs small", ""];
    let [young, others @ ..] = flags.map(|flags| solve(&at, flags));
    assert_eq!(young.0, "draw");
    for other in others {
        assert!(other.0 == young.0 && other.1 < young.1, "{other:?} against {young:?}");
    }
}

#[test]
fn a_run_of_so_many_rounds_follows_its_seed() {
    let at = sandbox();
    at.write("small", SMALL_COSTS);
    let train = "train costs --from small --rules tictacku --rounds 1 --walks 20";
    for (name, flags) in [("one", "--threads 1"), ("two", "--threads 2"), ("other", "--seed 2")] {
        assert!(at.said(&format!("{train} {flags} --out {name}")).contains("round 1: "));
    }
    assert!(at.bytes("one") == at.bytes("two") && at.bytes("one") != at.bytes("other"));
    at.refuse(&format!("{train} --out one"), "exists");
}

#[test]
fn the_wrong_kind_of_network_and_a_position_with_nothing_to_learn_are_refused() {
    let at = sandbox();
    at.write("small", SMALL_COSTS);
    at.write("cut", &SMALL_COSTS[..9000]);
    at.refuse("solve e5 --costs trained.net", "a Ninefold network, not a Ninefold cost network");
    at.refuse("solve e5 --costs cut", "damaged or cut short");
    at.refuse(
        "solve e5 --option EvalFile=small",
        "a Ninefold cost network, not a Ninefold network",
    );
    at.refuse(
        &format!("train costs --fen '{WIN_IN_ONE}' --from small --out new"),
        "takes no search",
    );
    at.refuse(&format!("train costs --fen '{WIN_IN_ONE}' --moves g8 --out new"), "game is over");
    at.refuse("train costs --rules open --out new", "open rules have no cost network");
    assert!(!at.path("new").exists());
}

#[cfg(unix)]
#[test]
fn a_run_that_is_told_to_end_keeps_its_network() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use nix::sys::signal::{kill, Signal};
    use nix::unistd::Pid;

    let at = sandbox();
    at.write("small", SMALL_COSTS);
    let mut command = at.command(&format!("train costs {HARD} --from small --walks 20 --out new"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("round 1: "));
    kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    lines.for_each(drop);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(at.bytes("new") != SMALL_COSTS);
    assert_eq!(solve(&at, "--costs new").0, "draw");
}
