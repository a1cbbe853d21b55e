//! Looking into a book.

use serde_json::json;

use crate::support::{assert_has, Sandbox};
use crate::with_book;

#[test]
fn the_built_in_book_knows_every_first_move() {
    let shown = Sandbox::new().json("book show");
    let moves = shown["moves"].as_array().unwrap();
    let squares = moves.iter().map(|it| 1 + it["mirrors"].as_array().unwrap().len());
    assert_eq!((moves.len(), squares.sum()), (15, 81));
    assert!(moves.iter().all(|it| it["value"].as_f64().unwrap().abs() < 1.0));
}

#[test]
fn a_book_of_version_1_still_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/book/version-1.book");
    let arguments = format!("--book {} e5 e6 e9 e7 e1 d1 a1", shell_words::quote(path));
    let shown = Sandbox::new().json(&format!("book show {arguments}"));
    assert_eq!(shown["book"], json!({ "positions": 20, "nodes": 40_000 }));
    let best = ["move", "value", "depth", "nodes"].map(|key| &shown["moves"][0][key]);
    assert_eq!(json!(best), json!(["a2", -0.408, 8, 512]));
}

#[test]
fn moves_may_be_typed_in_any_usual_way() {
    let sandbox = with_book();
    let plain = sandbox.run("book show --book a.book e5 d6");
    assert_eq!(plain.lines().count(), 4 + 6, "{plain}");
    for moves in ["'1. E5  d6'", "e5, d6", "9/9/9/3o5/4x4/9/9/9/9 x 2 d6"] {
        assert_eq!(sandbox.run(&format!("book show --book a.book {moves}")), plain);
    }
    assert!(sandbox.run("book show --book a.book a9 b9").ends_with("is not in it.\n"));
    sandbox.refuse("book show e5 e5", "the square is taken");
    sandbox.refuse("book show --book missing", "cannot read missing");
}

#[test]
fn games_count_in_every_mirror_image_and_beyond_the_book() {
    let sandbox = with_book();
    let games = "e5 d6 1-0\r\ne5 f4 0-1\r\ne5 d4 1/2-1/2\r\ne5 f6 0-1\r\ne5 f6 *\r\ne5 *\r\n\
                 a9 b9 1-0\r\n[Rules \"classic\"] e5 e6 1-0\r\n";
    sandbox.write("games", games);
    let shown = sandbox.json("book show --book a.book e5 --games games");
    let played = |name: &str| {
        &shown["moves"].as_array().unwrap().iter().find(|it| it["move"] == name).unwrap()["played"]
    };
    assert_eq!(*played("d6"), json!({ "games": 5, "wins": 2, "draws": 1, "losses": 1 }));
    assert_eq!(played("e6")["games"], 0);

    // A file that is named twice counts once.
    let text = sandbox.run("book show --book a.book i1 --games games games");
    let last: Vec<_> = text.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(last, ["i2", "-", "-", "-", "-", "1", "0%"]);
    sandbox.refuse("book show --games a.book", "a.book");
}

#[test]
fn a_move_that_was_not_searched_has_no_score() {
    let sandbox = Sandbox::new();
    sandbox.run("book build --out a.book --nodes 8 --positions 1");
    let shown = sandbox.json("book show --book a.book");
    let moves = shown["moves"].as_array().unwrap();
    assert!(moves.iter().filter(|it| it["value"].is_null()).count() >= 11);
    for row in moves {
        assert_eq!([row["value"].is_null(), row["depth"].is_null()], [row["nodes"] == 1; 2]);
    }
    assert_has(&sandbox.run("book show --book a.book"), "         -      -          1");
}

#[test]
fn a_players_moves_are_told_from_those_of_its_rivals() {
    let sandbox = with_book();
    let game = |x, o, moves| format!("[White \"{x}\"]\n[Black \"{o}\"]\n\n{moves}\n\n");
    sandbox.write("games", game("Me", "me", "e5 d6 0-1") + &game("me", "Me", "e5 f4 1-0"));
    let shown = sandbox.json("book show --book a.book e5 --games games --player me");
    let d6 = shown["moves"].as_array().unwrap().iter().find(|it| it["move"] == "d6").unwrap();
    assert_eq!(d6["own"], json!({ "games": 1, "wins": 1, "draws": 0, "losses": 0 }));
    assert_eq!(d6["rivals"], json!({ "games": 1, "wins": 0, "draws": 0, "losses": 1 }));
    sandbox.refuse("book show --games games --player you", r#"players are "Me", "me""#);

    sandbox.write("unnamed", "e5 d6 0-1");
    let shown = sandbox.json("book show --book a.book e5 --games unnamed --player o");
    let d6 = shown["moves"].as_array().unwrap().iter().find(|it| it["move"] == "d6").unwrap();
    assert_eq!(d6["own"]["wins"], 1);
}
