use std::fmt::Write;

use serde_json::{json, Value};

use crate::own_bot;
use crate::support::{assert_has, Sandbox};

/// After all but its last move, O wins by i8, b6 or a5.
const GAME: &str =
    "e5 e6 e9 e7 f2 h4 f3 i9 g7 a1 c2 i5 i4 i1 h1 f1 h3 d9 b9 f8 g6 a9 b7 e1 d1 c1 h2 \
                    d6 b8 f6 h9 f9 h7 e3 d7 b1 e2 h6 f7 d8";
const FIRST_LISTED_MOVE: &str = "--engine cmd=MOCK arg=codingame proto=codingame movetime=60000";

#[test]
fn a_games_positions_are_solved_saved_and_put_to_a_bot() {
    let sandbox = Sandbox::new();
    sandbox.write("game", GAME);
    let solved =
        sandbox.json(&format!("suite game --solver-nodes 20000 --save solved {FIRST_LISTED_MOVE}"));
    let failures = solved["failures"].as_array().unwrap();
    assert_eq!(solved["errors"], failures.len());
    let failure = failures.iter().find(|it| it["ply"] == 39).unwrap();
    assert_eq!(failure["moves"], json!(GAME.split(' ').take(39).collect::<Vec<_>>()));
    assert_eq!(failure["good"], json!(["i8", "b6", "a5"]));
    assert!(!failure["good"].as_array().unwrap().contains(&failure["played"]));
    for summary in ["by_ply", "by_kind"] {
        let counts = solved[summary].as_object().unwrap().values();
        assert_eq!(
            solved["positions"],
            counts.map(|it| it["positions"].as_u64().unwrap()).sum::<u64>()
        );
    }

    sandbox.write("solved", sandbox.read("solved").replace('\n', "\r\n\r\n"));
    assert_eq!(sandbox.json(&format!("suite solved --solver-nodes 0 {FIRST_LISTED_MOVE}")), solved);
    assert_has(
        &sandbox.run(&format!("suite solved {FIRST_LISTED_MOVE}")),
        &format!(
            "O played {} (good luck), but only i8 b6 a5 keeps the win",
            failure["played"].as_str().unwrap()
        ),
    );
}

#[test]
fn a_bot_that_calls_a_full_board_a_draw_stands_out_and_one_that_counts_boards_does_not() {
    let sandbox = Sandbox::new();
    sandbox.run("suite --save all");
    // Positions so late that a search settles them, however busy the machine.
    let mut late = String::new();
    for line in sandbox.read("all").lines() {
        if serde_json::from_str::<Value>(line).unwrap()["moves"].as_array().unwrap().len() >= 50 {
            writeln!(late, "{line}").unwrap();
        }
    }
    sandbox.write("late", late);
    let [wrong, right] = ["classic", "standard"].map(|rules| {
        let bot = format!("codingame --movetime 20000 --option Hash=1 --option Search=minimax --option Rules={rules}");
        sandbox.json(&format!("suite late {}", own_bot(&bot)))
    });
    assert_has(wrong["diagnosis"].as_str().unwrap_or_default(), "full board a draw");
    assert_eq!(wrong["errors"], wrong["by_kind"]["board count"]["errors"]);
    assert_eq!([&right["errors"], &right["diagnosis"]], [&json!(0), &Value::Null]);
}

#[test]
fn puzzles_are_put_to_an_engine() {
    let puzzles =
        shell_words::quote(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/standard.jsonl"));
    let engine = "--engine cmd=MOCK arg=ugi movetime=60000";
    let shown =
        Sandbox::new().json(&format!("suite {puzzles} --solver-nodes 0 --pick 20 {engine}"));
    assert!(shown["positions"] == 20 && shown["errors"].as_u64() > Some(0), "{shown}");
    assert_eq!(shown["failures"][0]["good"].as_array().unwrap().len(), 1);
}

#[test]
fn a_bot_is_asked_only_where_it_can_be_led() {
    let sandbox = Sandbox::new();
    sandbox.write("no-moves", include_str!("../puzzles/version-1.jsonl"));
    let flags = format!("--solver-nodes 0 {FIRST_LISTED_MOVE}");
    sandbox.refuse(&format!("suite no-moves {flags}"), "cannot start from a FEN");
    sandbox.run("suite --pick 2 --save two");
    assert_eq!(sandbox.json(&format!("suite no-moves two {flags}"))["positions"], 2);
    sandbox.refuse(&format!("suite two {flags} arg=ignore-list"), "cannot be led to a position");
}

#[test]
fn saved_positions_may_have_their_keys_in_any_order() {
    let sandbox = Sandbox::new();
    sandbox.run("suite --pick 1 --save one");
    let sorted: std::collections::BTreeMap<String, Value> =
        serde_json::from_str(&sandbox.read("one")).unwrap();
    sandbox.write("sorted", serde_json::to_string(&sorted).unwrap());
    sandbox.run("suite sorted --save again");
    assert_eq!(sandbox.read("again"), sandbox.read("one"));
}

#[test]
fn faults_are_errors_and_bad_input_is_refused() {
    let sandbox = Sandbox::new();
    let shown = sandbox.json(&format!("suite --pick 3 {}", own_bot("--version")));
    assert_eq!([&shown["errors"], &shown["failures"][0]["played"]], [&json!(3), &Value::Null]);

    sandbox.run("suite --pick 1 --save one");
    sandbox.write("cut", sandbox.read("one") + "{\"version\":1");
    sandbox.write("opening", "e5 d6");
    sandbox.refuse("suite cut --save new", "cut: line 2");
    sandbox.refuse("suite opening --solver-nodes 100 --save new", "no position was proven");
    sandbox.refuse("suite one --save one", "the same file");
    sandbox.refuse("suite", "--engine");
}
