//! `ninefold analyse`

use serde_json::{json, Value};

use crate::process::*;

fn analyse(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    let mut program = Process::with_args(&[&["analyse", "--option", "Hash=8"], flags].concat());
    program.send(input);
    program.finish().iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_way_to_write_a_position_gets_the_same_answer() {
    let input = "\u{feff}e5 d6\r\n\r\n  1. E5\tD6 \n9/9/9/3o5/4x4/9/9/9/9 x 2 d6\n\
                 startpos moves e5 d6\n9/9/9/9/4x4/9/9/9/9 o 1 e5 moves d6";
    let answers = analyse(&["--nodes", "500"], input);
    assert!(answers.iter().map(|answer| &answer["line"]).eq(&[1, 3, 4, 5, 6].map(Value::from)));
    let moves = answers[0]["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[0]["move"]), (9, &answers[0]["best"]));
    assert_eq!(moves.iter().map(|it| it["visits"].as_u64().unwrap()).sum::<u64>(), 500);
    assert!(moves.iter().all(|it| it["prior"].is_f64() && it["value"].is_f64()));
    assert!(answers.iter().all(|answer| answer["moves"] == answers[0]["moves"]));
}

#[test]
fn a_bad_line_gets_an_error_and_the_rest_go_on() {
    let long = "e".repeat(2 << 20);
    let bad: [&[u8]; 6] = [b"e5 a1", b"e5 {d6", b"9/9/9 x", b"40, 36", b"\xff\"", long.as_bytes()];
    let answers =
        analyse(&["--movetime", "5", "--threads", "2"], [&bad[..], &[b"e5"]].concat().join(&b'\n'));
    let (last, errors) = answers.split_last().unwrap();
    assert!(
        errors.len() == bad.len() && errors.iter().all(|it| it["error"].is_string()),
        "{errors:?}"
    );
    assert!(errors[0]["error"].as_str().unwrap().contains("illegal move a1"));
    assert!(last["best"].is_string());
}

#[test]
fn proofs_and_finished_games_are_shown_as_such() {
    let answers =
        analyse(&["--rules", "classic"], format!("{X_WINS_IN_ONE}\n{X_WINS_IN_ONE} moves g8"));
    let best = &answers[0]["moves"][0];
    assert_eq!(json!([best["proof"], best["plies"], best["line"]]), json!(["win", 1, ["g8"]]));
    let over = &answers[1];
    assert_eq!(json!([over["best"], over["value"], over["moves"]]), json!([null, -1.0, []]));
    let results = json!(answers.iter().map(|it| [&it["result"], &it["wdl"]]).collect::<Vec<_>>());
    assert_eq!(results, json!([["win", [1.0, 0.0, 0.0]], ["loss", [0.0, 0.0, 1.0]]]));
}

#[test]
fn each_answer_comes_before_the_next_line_is_read() {
    let mut program = Process::with_args(&["analyse", "--nodes", "10"]);
    program.send("startpos");
    assert!(program.next_line().unwrap().contains("\"best\""));
}

#[test]
fn only_blank_lines_and_comments_go_unanswered_and_no_doubtful_line_is_searched() {
    let bad = [
        "e5 ; d6 a9",
        "(e5, d6, a9)",
        "(4,4) (3,3)",
        "4 4 -> 3 3",
        "[Event \"x\"]",
        "[Event \"startpos\"] *",
        "moves",
        "position",
        "fen",
        "...",
        ",,,",
        "{a} moves",
    ];
    let input = format!("{}\n \n# a\n% b\n; c\n{{d}} {{e}} # f", bad.join("\n"));
    let answers = analyse(&["--nodes", "10"], input);
    assert_eq!(answers.len(), bad.len());
    assert!(answers.iter().all(|it| it["error"].is_string()), "{answers:?}");
}

#[test]
fn any_line_ending_gives_the_same_answers() {
    let long = "e".repeat(2 << 20);
    let lines: [&[u8]; 5] = [b"e5", b"", b"\xff", long.as_bytes(), b"e5 d6"];
    let [feeds, returns, both] =
        ["\n", "\r", "\r\n"].map(|end| analyse(&["--nodes", "10"], lines.join(end.as_bytes())));
    assert!(feeds.iter().map(|it| it["best"].is_string()).eq([true, false, false, true]));
    assert_eq!([&returns, &both], [&feeds; 2]);
}
