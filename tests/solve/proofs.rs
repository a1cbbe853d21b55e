//! `--proof` and `--check`

use std::collections::BTreeSet;

use ninefold::{Player, Position, Rules, Verdict};
use serde_json::json;

use crate::endings::*;
use crate::support::{assert_has, Sandbox};
use crate::{DRAWN, WIN_IN_ONE};

/// A proof of `DRAWN` in the first version of the format.
const STORED: &str = include_str!("version-1.proof");

#[test]
fn the_proof_of_any_result_under_any_rules_passes() {
    let sandbox = Sandbox::new();
    for rules in ALL_RULES {
        let mut results = BTreeSet::new();
        for game in endings(rules, 14) {
            let result = results_of_moves(*game.position()).iter().map(|it| it.1).max().unwrap();
            if results.insert(result) {
                let subject = format!("--rules {rules} --fen '{}'", game.position().fen());
                sandbox.run(&format!("solve {subject} --hash 1 --threads 2 --proof proof"));
                let checked = sandbox.json(&format!("solve --check proof {subject}"));
                assert_eq!(checked["result"], result.name(), "{subject}");
            }
            if results.len() == 3 {
                break;
            }
        }
    }
}

#[test]
fn one_bound_and_a_finished_game_have_proofs_too() {
    let sandbox = Sandbox::new();
    for (flags, bounds) in [
        (format!("--fen '{DRAWN}' --goal win"), ["loss", "draw"]),
        (format!("--fen '{DRAWN}' --goal draw"), ["draw", "win"]),
        (format!("--fen '{WIN_IN_ONE}' --moves g8"), ["loss", "loss"]),
    ] {
        sandbox.run(&format!("solve --hash 1 {flags} --proof proof"));
        let checked = sandbox.json("solve --check proof");
        assert_eq!(json!([checked["lower"], checked["upper"]]), json!(bounds));
    }
}

#[test]
fn a_stored_proof_passes_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let retyped = STORED.to_uppercase().replace(' ', " \t").replace('\n', " \r\n\r\n");
    for text in [STORED, STORED.trim_end(), &format!("\u{feff}{retyped}")] {
        sandbox.write("proof", text);
        assert_has(&sandbox.run("solve --check proof"), "draw for O\nproof     verified");
    }
}

#[test]
fn a_proof_is_of_its_position_whatever_move_led_there() {
    let sandbox = Sandbox::new();
    sandbox.write("proof", STORED);
    let check = |last| format!("solve --check proof --fen '{}'", DRAWN.replace("i7", last));
    assert_has(&sandbox.run(&check("@8")), "verified");
    sandbox.refuse(&check("0000"), "another position");
}

#[test]
fn a_proof_replies_to_any_defence_with_a_move_that_keeps_its_result() {
    let sandbox = Sandbox::new();
    sandbox.write("proof", STORED);
    let ask = |moves: &str| format!("solve --check proof --reply '{moves}'");
    assert_has(&sandbox.run(&ask("")), "moves\nreply     i3\n");
    for choice in 0..3 {
        let mut position = Position::from_fen(Rules::Standard, DRAWN).unwrap();
        let mut moves = String::new();
        while position.outcome().is_none() {
            let truth = results_of_moves(position);
            let mut square = truth[choice % truth.len()].0;
            if position.side_to_move() == Player::O {
                square = sandbox.json(&ask(&moves))["reply"].as_str().unwrap().parse().unwrap();
                assert!(truth.iter().any(|it| it.0 == square && it.1 >= Verdict::Draw), "{moves}");
            }
            position = position.with(square);
            moves = format!("{moves} {square}");
        }
        sandbox.refuse(&ask(&moves), "the game is over");
    }
    // A draw has a strategy for X too.
    let reply = sandbox.json(&ask("G2"))["reply"].as_str().unwrap().to_owned();
    sandbox.refuse(&ask(&format!("g2 {reply}")), "O has no strategy in it, or has left that");
    sandbox.refuse(&ask("a9"), "--reply");
}

#[cfg(unix)]
#[test]
fn an_endless_line_is_refused() {
    for flags in ["--check /dev/zero", "--merge /dev/zero", "/dev/zero --hash 1"] {
        Sandbox::new().refuse(&format!("solve {flags}"), "a line has no end");
    }
}

#[test]
fn a_tampered_proof_is_refused() {
    let (sandbox, edit) = (Sandbox::new(), |old, new| STORED.replacen(old, new, 1));
    let (first_half, _) = STORED.split_once("strategy x").unwrap();
    for (text, cause) in [
        (edit("lower draw\nupper draw", "lower win\nupper win"), "O has no win"),
        (edit("lower draw\nupper draw", "lower loss\nupper loss"), "the strategy of X is due"),
        (edit("lower draw\nupper draw", "lower loss\nupper win"), "claim nothing"),
        (edit("lower draw", "lower win"), "above the upper"),
        (edit("strategy o\ni3", "strategy o\na9"), "a9 is illegal"),
        (edit("strategy o\ni3", "strategy o\ng2"), "is refused"),
        (edit("strategy o\ni3", "strategy o\nz3"), "line 7: \"z3\" is no move"),
        (edit("rules standard", "rules open"), "is refused"),
        (edit("27 i7", "27 0000"), "is refused"),
        (edit("proof 1", "proof 2"), "this program reads 1"),
        (first_half.into(), "it ends before `strategy`"),
        (STORED[..STORED.len() - 3].into(), "before every defence is answered"),
        (format!("{} a1", STORED.trim_end()), "moves to spare"),
        (format!("{STORED}a1"), "after the end"),
        (String::new(), "not a Ninefold proof"),
    ] {
        sandbox.write("proof", text);
        sandbox.refuse("solve --check proof", cause);
    }
    sandbox.write("proof", STORED);
    sandbox.refuse("solve --check proof --moves e5", "another position");
    sandbox.refuse("solve --check proof --rules classic", "under standard rules");
}

#[test]
fn no_proof_is_written_over_another_file_or_without_a_result() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "mine");
    sandbox.refuse(&format!("solve --hash 1 --fen '{DRAWN}' --proof notes"), "is not a proof");
    sandbox.write("proof", STORED);
    sandbox.refuse("solve --hash 1 --nodes 1 --proof proof", "nothing is proven");
    assert_eq!([sandbox.read("notes"), sandbox.read("proof")], ["mine", STORED]);
}
