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

#[test]
fn a_bots_figures_reach_its_host() {
    let said = "noise;[PDATA] depth = 7;[PDATA+] turns = 0.5;[TDATA] map = two words;\
                [PDATA] mood = fine;[pdata][3] n=1";
    let bots = format!("-p1 \"'MOCK' codingame tell '{said}'\" -p2 {CRASH}");
    let verdict = |format: &str| -> Value {
        serde_json::from_str(&referee(&Sandbox::new(), &format!("--format {format} {bots}")))
            .unwrap()
    };
    let psyleague = verdict("psyleague");
    assert_eq!(psyleague["test_data"], json!({ "plies": 1, "map": "two words" }));
    assert_eq!(psyleague["player_data"], json!([{ "depth": "7", "turns": "0.5", "n": "1" }, {}]));
    let attributes = verdict("cgarena")["attributes"].as_array().unwrap().clone();
    assert!(attributes.contains(&json!({ "name": "n", "player": 0, "turn": 3, "value": "1" })));
    assert!(
        attributes.contains(&json!({ "name": "mood", "player": 0, "turn": null, "value": "fine" }))
    );

    let bots = format!("-p1 {GOOD} -p2 \"'MOCK' codingame tell '[PDATA+] turns = 1'\"");
    let verdict = referee(&Sandbox::new(), &format!("--format psyleague {bots}"));
    let verdict: Value = serde_json::from_str(&verdict).unwrap();
    let turns = verdict["test_data"]["plies"].as_u64().unwrap() / 2;
    assert_eq!(verdict["player_data"][1]["turns"], turns.to_string());
}

#[test]
fn the_seed_chooses_the_opening() {
    let sandbox = Sandbox::new();
    sandbox.write("book", "e5 d6\ne5 e6\ne5 f6\ne5 d5\n");
    let opening = |flags: &str| {
        referee(&sandbox, &format!("--format brutaltester -p1 {GOOD} -p2 {GOOD} -l log {flags}"));
        tags(&sandbox.read("log"), "Opening").concat()
    };
    assert_eq!(opening(""), "");
    assert_eq!(opening("--openings random --plies 3").len(), "e5 d6 a9".len());
    let from_book = |seed| opening(&format!("--openings book -d seed={seed}"));
    let chosen: Vec<_> = (1..6).map(from_book).collect();
    assert!(chosen.iter().all(|opening| sandbox.read("book").lines().any(|line| line == opening)));
    assert!(chosen.iter().any(|opening| *opening != chosen[0]));
    assert_eq!(from_book(1), chosen[0]);
}

#[test]
fn the_log_replaces_only_a_refereed_game() {
    let sandbox = Sandbox::new();
    let arguments = format!("--format brutaltester -p1 {GOOD} -p2 {GOOD} -l log");
    sandbox.write("old", include_str!("released/referee.pgn"));
    assert_eq!(sandbox.json("report old")["games"], 1);
    referee(&sandbox, &arguments);
    let game = sandbox.read("log");
    assert_eq!(tags(&game, "Termination"), ["normal"]);
    let long = game.replacen('{', &format!("{{{}", "word ".repeat(2000)), 1);
    sandbox.write("log", &long);
    referee(&sandbox, &arguments);
    let gathered = [game.repeat(2), long.repeat(2), long + "my notes\n"];
    let others = ["my notes", include_str!("released/match.pgn")];
    for other in others.into_iter().chain(gathered.iter().map(String::as_str)) {
        sandbox.write("log", other);
        sandbox.refuse(&format!("referee {arguments}"), "is not the record of one refereed game");
        assert_eq!(sandbox.read("log"), other);
    }
}
