//! `ninefold referee`, called as each host calls it.

use serde_json::{json, Value};

use crate::support::{assert_has, tags, Sandbox};

const GOOD: &str = "\"'MOCK' codingame\"";
const CRASH: &str = "\"'MOCK' codingame crash\"";

/// The hosts take anything on standard error for a fault of the referee.
fn referee(sandbox: &Sandbox, arguments: &str) -> String {
    let output = sandbox.output(&format!("referee {arguments} --margin 60000"));
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn brutaltester_gets_a_score_a_line_and_the_seed_decides_the_game() {
    let sandbox = Sandbox::new();
    let play = |seed: i32| {
        let arguments =
            format!("--format brutaltester -p1 {GOOD} -p2 {GOOD} -d seed={seed} -l log");
        let scores = referee(&sandbox, &arguments);
        let log = sandbox.read("log");
        let result = match scores.as_str() {
            "1\n0\n" => "1-0",
            "0\n1\n" => "0-1",
            "0\n0\n" => "1/2-1/2",
            _ => panic!("{scores}"),
        };
        assert_eq!(tags(&log, "Result"), [result]);
        assert_eq!(sandbox.json("report log")["games"], 1);
        log.split_whitespace().filter(|word| word.len() == 2).collect::<String>()
    };
    assert_eq!(play(-7), play(-7));
    assert_ne!(play(-7), play(7));
    let scores = referee(&sandbox, &format!("--format brutaltester -p2 {GOOD} -p1 {CRASH}"));
    assert_eq!(scores, "-1\n1\n");
}

#[test]
fn psyleague_gets_all_four_fields() {
    let verdict = referee(&Sandbox::new(), &format!("--format psyleague -p1 {GOOD} -p2 {CRASH}"));
    let expected = json!({ "ranks": [0, 1], "errors": [0, 1], "test_data": { "plies": 1 }, "player_data": [{}, {}] });
    assert_eq!(serde_json::from_str::<Value>(&verdict).unwrap(), expected);
}

#[test]
fn cgarena_gets_ranks_and_a_replay_from_a_signed_seed() {
    let sandbox = Sandbox::new();
    let arguments =
        format!("--format cgarena --seed {} --replay r -p1 {CRASH} -p2 {GOOD}", i64::MIN);
    let attributes = json!([{ "name": "plies", "value": "0" }]);
    let expected = json!({ "ranks": [1, 0], "errors": [1, 0], "attributes": attributes });
    assert_eq!(serde_json::from_str::<Value>(&referee(&sandbox, &arguments)).unwrap(), expected);
    assert_has(&sandbox.read("r"), "[Stderr \"last");
}

#[test]
fn the_limits_are_codingames() {
    let sandbox = Sandbox::new();
    for (habit, limit) in [("hang", "within 1000 ms"), ("slow 150", "within 100 ms")] {
        let bot = format!("\"'MOCK' codingame {habit}\"");
        let scores =
            sandbox.run(&format!("referee --format brutaltester -p1 {bot} -p2 {GOOD} -l log"));
        assert_eq!(scores, "-1\n1\n");
        assert_has(&sandbox.read("log"), limit);
    }
}

#[test]
fn a_wrong_call_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.refuse(&format!("referee --format psyleague -p1 {GOOD}"), "give two bots");
    sandbox.refuse(&format!("referee --format psyleague -p1 {GOOD} -p2 ./missing"), "cannot start");
}
