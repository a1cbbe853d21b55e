//! Growing a book from a player's games.

use std::fs;

use crate::support::{assert_has, text, Sandbox};

/// O is to move, and has a forced win.
const WON: &str = "e5 e6 e9 e7 f2 h4 f3 i9 g7 a1 c2 i5 i4 i1 h1 f1 h3 d9 b9 f8 \
                   g6 a9 b7 e1 d1 c1 h2 d6 b8 f6 h9 f9 h7 e3 d7 b1 e2 h6 f7";
const LOSING_MOVE: &str = "d8";
const PREPARE: &str = "book build --out a.book --nodes 2000 --games games --player me";

/// A game that `me` lost as O, after throwing a win away.
fn with_a_lost_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "games",
        format!("[White \"rival\"]\n[Black \"me\"]\n\n{WON} {LOSING_MOVE} a6 1-0\n"),
    );
    sandbox
}

#[test]
fn the_error_is_found_and_proven_and_the_game_is_not_repeated() {
    let sandbox = with_a_lost_game();
    let report = sandbox.run(PREPARE);
    assert_has(&report, "game 1, lost as O");
    assert_has(&report, "went wrong at ply 40: ");
    assert_has(&report, &format!("(proven: win) in place of {LOSING_MOVE} (proven: loss)"));
    assert_has(&report, "The book departs from 1 of 1 games");

    let best = &sandbox.json(&format!("book show --book a.book {WON}"))["moves"][0];
    assert!(["i8", "b6", "a5"].iter().any(|&it| best["move"] == it) && best["proven"] == "win");

    let book = fs::read(sandbox.path("a.book")).unwrap();
    let again = sandbox.output(PREPARE);
    assert_has(&text(&again.stderr), "0 new searches");
    assert!(text(&again.stdout) == report && fs::read(sandbox.path("a.book")).unwrap() == book);
}

#[test]
fn the_book_is_saved_though_nobody_reads_the_report() {
    let sandbox = with_a_lost_game();
    let (_, unread) = std::io::pipe().unwrap();
    sandbox.command(PREPARE).stdout(unread).output().unwrap();
    assert_eq!(
        sandbox.json(&format!("book show --book a.book {WON}"))["moves"][0]["proven"],
        "win"
    );
}

#[test]
fn prepared_lines_come_first_in_both_exports() {
    let sandbox = with_a_lost_game();
    sandbox.run(&format!("{PREPARE} --from builtin"));
    let first = sandbox.run("book export --book a.book --side o --entries 1");
    let reply = first.trim().strip_prefix("e5 ").unwrap();
    let shown = sandbox.json("book show --book a.book e5");
    let prepared = shown["moves"].as_array().unwrap().iter().find(|it| it["prepared"] == true);
    assert_eq!(prepared.unwrap()["move"], reply);

    let notes = text(&sandbox.output("export codingame --option BookFile=a.book").stderr);
    assert_has(&notes, " prepared lines fit");
    assert!(!notes.contains("cut short"), "{notes}");
}

#[test]
fn games_that_cannot_serve_are_refused_with_the_cause() {
    let sandbox = with_a_lost_game();
    sandbox.refuse("book build --out a.book --games games", "--player");
    sandbox.refuse("book build --out a.book --games games --player you", "plays in none");
    sandbox.refuse(&format!("{PREPARE} --side x"), "no finished game");
    sandbox.refuse(&format!("{PREPARE} --positions 40"), "--positions");
    sandbox.refuse("book build --out games --games games --player me", "the same file");
    assert!(!sandbox.path("a.book").exists());
}
