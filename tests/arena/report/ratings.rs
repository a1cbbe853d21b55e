//! Ratings and their intervals.

use serde_json::{json, Value};

use super::league::League;
use crate::support::{assert_has, text, Sandbox};

fn sandbox_with(league: &League) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", &league.pgn);
    sandbox
}

#[track_caller]
fn assert_ratings(summary: &Value, expected: &[f64]) {
    let engines = summary["engines"].as_array().unwrap();
    assert_eq!(engines.len(), expected.len());
    for (engine, expected) in engines.iter().zip(expected) {
        let [low, value, high] =
            ["low", "value", "high"].map(|end| engine["rating"][end].as_f64().unwrap());
        assert!((value - expected).abs() < 0.1 && low <= value && value <= high, "{engine}");
    }
}

fn width(estimate: &Value) -> f64 {
    estimate["high"].as_f64().unwrap() - estimate["low"].as_f64().unwrap()
}

#[test]
fn an_uneven_schedule_does_not_misrank() {
    let mut league = League::new();
    // The bully has the best score, by playing only the weakest.
    league.meet(["top", "second"], [5, 2, 3]).meet(["second", "weak"], [9, 0, 1]);
    league.meet(["bully", "weak"], [14, 2, 4]);
    let sandbox = sandbox_with(&league);
    assert_ratings(&sandbox.json("report g.pgn"), &[196.0, 125.5, -256.2, -65.3]);
    let anchored = sandbox.json("report g.pgn --anchor weak=1000");
    assert_ratings(&anchored, &[1452.1, 1381.7, 1000.0, 1190.8]);
    assert_eq!(anchored["engines"][2]["rating"], json!({ "value": 1e3, "low": 1e3, "high": 1e3 }));

    let table = sandbox.run("report g.pgn --anchor weak=1000");
    let rows: Vec<String> =
        table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let cross =
        "1 top - 6/10 - -\n2 second 4/10 - - 9/10\n3 bully - - - 15/20\n4 weak - 1/10 5/20 -";
    assert_has(&rows.join("\n"), cross);
    assert_has(&rows.join("\n"), "\nweak +1000.0 (anchor) 20.0% 30 5 2 23");
}

#[test]
fn perfect_scores_are_finite_and_groups_that_never_met_are_said_to_be_apart() {
    let sandbox =
        sandbox_with(League::new().meet(["a", "b"], [10, 0, 0]).meet(["c", "d=1"], [0, 2, 0]));
    let summary = sandbox.json("report g.pgn --anchor d=1=-50");
    assert_ratings(&summary, &[255.8, -255.8, -50.0, -50.0]);
    assert_eq!([0, 1, 2, 3].map(|engine| &summary["engines"][engine]["group"]), [1, 1, 2, 2]);
    assert_eq!(summary["engines"][0]["elo"]["value"], Value::Null);
    let output = sandbox.output("report g.pgn");
    assert_has(&text(&output.stdout), "Group 2, rated apart");
    assert_has(&text(&output.stderr), "2 groups of players never met");
}

#[test]
fn a_wrong_anchor_is_refused() {
    let sandbox = sandbox_with(League::new().meet(["a", "b"], [1, 0, 1]));
    sandbox
        .refuse("report g.pgn --anchor c=0", "no player is named \"c\"; the names include [\"a\"");
    sandbox.refuse("report g.pgn --anchor a=0 --anchor ' a = 1'", "twice");
    for anchor in ["a", "a=", "a=nan", "a=inf", "a=1e9"] {
        sandbox.refuse(&format!("report g.pgn --anchor {anchor}"), "NAME=ELO");
    }
}

#[test]
fn repeated_games_neither_narrow_an_interval_nor_decide_a_test() {
    let mut league = League::new();
    let sandbox = sandbox_with(league.meet(["a", "b"], [11, 2, 7]));
    sandbox.write("often.pgn", league.pgn.repeat(30));
    let [once, often] = ["g", "often"]
        .map(|name| sandbox.json(&format!("report {name}.pgn --sprt elo0=0 elo1=50")));
    let [first, second] = [&once, &often].map(|summary| &summary["engines"][0]);
    assert_eq!([&second["games"], &second["repeats"]], [600, 580]);
    for field in ["elo", "normalised_elo", "rating"] {
        assert!((width(&first[field]) - width(&second[field])).abs() < 1e-6, "{first}\n{second}");
    }
    for [a, b] in [[&first["los"], &second["los"]], [&once["sprt"]["llr"], &often["sprt"]["llr"]]] {
        assert!((a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-9, "{a} {b}");
    }
    assert_has(&text(&sandbox.output("report often.pgn").stderr), "580 of 600 games repeat");
}

#[test]
fn a_mirrored_game_is_a_repeat_but_the_same_game_of_other_players_is_not() {
    let mut league = League::new();
    let moves = league.moves(ninefold::Outcome::Draw);
    let mirror = |it: char| if it.is_alphabetic() { (b'a' + b'i' - it as u8) as char } else { it };
    let mirrored: String = moves.chars().map(mirror).collect();
    let game = |x, o, moves: &str| format!("[White \"{x}\"]\n[Black \"{o}\"]\n{moves}\n");
    league.pgn =
        [game("a", "b", &moves), game("b", "a", &moves), game("a", "b", &mirrored)].concat();
    assert_eq!(sandbox_with(&league).json("report g.pgn")["pairings"][0]["repeats"], 1);
}

#[test]
fn two_equal_engines_get_an_interval_of_some_width() {
    let summary =
        Sandbox::new().json("match --engine --engine --each option.Hash=1 --nodes 20 --games 20");
    let engine = &summary["engines"][0];
    assert_eq!(engine["pairs"], json!([0, 0, 10, 0, 0]));
    assert!(width(&engine["elo"]) > 100.0 && width(&engine["rating"]) > 10.0, "{engine}");
}
