//! The page's calls, as both the server and the static site answer them.

use ninefold::unstable::Calls;
use ninefold::{Position, Rules, Square};
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde_json::{json, Value};

use crate::support::assert_has;
use crate::WIN_IN_ONE;

fn try_call(name: &str, request: &Value, file: &str) -> Result<Value, String> {
    let answer = Calls::default().answer(name, format!("{request}\n{file}").as_bytes());
    answer.map(|json| serde_json::from_str(&json).unwrap()).map_err(|error| format!("{error:#}"))
}

fn call(name: &str, request: &Value) -> Value {
    try_call(name, request, "").unwrap()
}

fn read(text: &str) -> Value {
    try_call("read", &json!({}), text).unwrap()
}

fn write(tree: &Value, notation: &str) -> String {
    call("write", &json!({ "tree": tree, "notation": notation }))["text"].as_str().unwrap().into()
}

/// The review of a game of one move, given the answers to its searches.
fn judge(square: &str, answers: &[(&Value, &str)]) -> Value {
    let lines: Value =
        answers.iter().map(|(score, best)| json!({ "score": score, "moves": [best] })).collect();
    call("judge", &json!({ "tree": read(square)["tree"], "lines": lines }))
}

fn pick(dice: &mut SplitMix64, count: usize) -> usize {
    dice.next_u32() as usize % count
}

#[test]
fn a_frame_says_why_each_square_is_refused() {
    let refusal =
        |frame: &Value, index: usize| frame["refusals"].as_str().unwrap().as_bytes()[index];
    let frame = call("frame", &json!({ "moves": ["e5"] }));
    assert_eq!([40, 36, 0].map(|index| refusal(&frame, index)), *b"t.w");
    assert_eq!(frame["sentTo"], 4);
    // X has won the first board, whose first cell is empty.
    for (rules, closed, letter) in [("standard", json!([0, 1]), b'c'), ("open", json!([]), b'.')] {
        let frame = call("frame", &json!({ "rules": rules, "fen": WIN_IN_ONE }));
        assert_eq!((&frame["owners"], &frame["closed"]), (&json!("XX......."), &closed));
        assert_eq!(refusal(&frame, 0), letter);
    }
    let over = call("frame", &json!({ "fen": WIN_IN_ONE, "moves": ["g8"] }));
    assert_eq!((&over["refusals"], &over["winning"]), (&json!("o".repeat(81)), &json!([0, 1, 2])));
}

#[test]
fn an_ending_names_its_cause_and_a_fen_is_all_that_a_move_needs() {
    let mut dice = SplitMix64::seed_from_u64(1);
    for (rules, expected) in [
        ("standard", ["count", "line"]),
        ("classic", ["full", "line"]),
        ("open", ["count", "line"]),
        ("tictacku", ["count", "five"]),
    ] {
        let mut causes = std::collections::BTreeSet::new();
        for _ in 0..30 {
            let mut frame = call("frame", &json!({ "rules": rules }));
            let mut moves = Vec::new();
            while let Some(legal) = frame["legal"].as_array().filter(|legal| !legal.is_empty()) {
                moves.push(legal[pick(&mut dice, legal.len())].clone());
                let step = json!({ "rules": rules, "fen": frame["fen"], "moves": [moves.last()] });
                frame = call("frame", &step);
            }
            assert_eq!(frame, call("frame", &json!({ "rules": rules, "moves": moves })));
            let owned = ["X", "O"].map(|it| frame["owners"].as_str().unwrap().matches(it).count());
            assert_eq!(frame["result"]["boards"], json!(owned));
            causes.insert(frame["result"]["cause"].as_str().unwrap().to_owned());
        }
        assert_eq!(Vec::from_iter(causes), expected);
    }
}

#[test]
fn a_record_survives_being_opened_and_saved() {
    let moves =
        "{first} 1. e5 $1 $140 {[%eval 0.3]} ({or} 1. e6 $2 d9 (1... e9)) (1. e5) 1... d6 0-1";
    let opened = read(&format!("[X \"Zoë\"] [Odd \"tag\"] [Rules \"open\"]\n{moves}"));
    assert_eq!(opened["names"], json!(["Zoë", null]));
    assert_eq!(opened["result"], json!({ "winner": "O", "words": "O wins" }));
    let pgn = write(&opened["tree"], "pgn").replace('\n', " ");
    for part in ["[Odd \"tag\"]", "[Rules \"open\"]", &moves.replace("$2 d9", "$2 1... d9")] {
        assert_has(&pgn, part);
    }
}

#[test]
fn a_promoted_variation_keeps_its_opening_comment_on_its_own_move() {
    let nodes = json!([{ "comment": "a" }, { "parent": 0, "move": "e6", "before": "b" }]);
    assert_has(&write(&json!({ "nodes": nodes }), "pgn"), "{a} 1. e6 {b} *");
}

#[test]
fn a_tree_of_2000_moves_is_the_same_after_pgn() {
    let mut dice = SplitMix64::seed_from_u64(2);
    let (mut nodes, mut positions) = (vec![json!({})], vec![Position::new(Rules::Standard)]);
    while nodes.len() <= 2000 {
        let branches = pick(&mut dice, 10) == 0;
        let parent = if branches { pick(&mut dice, nodes.len()) } else { nodes.len() - 1 };
        let mut position = positions[parent];
        let legal: Vec<Square> = position.legal_moves().to_vec();
        let Some(&square) = legal.get(pick(&mut dice, legal.len().max(1))) else { continue };
        position.try_play(square).unwrap();
        // The comment tells which node it was.
        let comment = nodes.len().to_string();
        nodes.push(json!({ "parent": parent, "move": square.to_string(), "comment": comment }));
        positions.push(position);
    }
    let pgn = write(&json!({ "nodes": nodes }), "pgn");
    let opened = read(&pgn);
    assert_eq!((write(&opened["tree"], "pgn"), &opened["warnings"]), (pgn, &json!([])));
    let again = opened["tree"]["nodes"].as_array().unwrap();
    let old = |node: &Value| node["comment"].as_str().map_or(0, |it| it.parse::<usize>().unwrap());
    assert_eq!(again.len(), nodes.len());
    for (index, node) in again.iter().enumerate().skip(1) {
        let parent = &again[node["parent"].as_u64().unwrap() as usize];
        assert_eq!(nodes[old(node)]["parent"], old(parent));
        assert_eq!(opened["frames"][index]["fen"], positions[old(node)].fen());
    }
}

#[test]
fn a_broken_tree_is_refused() {
    for (nodes, message) in [
        (json!([]), "must begin with its start"),
        (json!([{ "parent": 0, "move": "e5" }]), "must begin with its start"),
        (json!([{}, { "parent": 1, "move": "e5" }]), "after its parent"),
        (json!([{}, { "parent": 0 }]), "has no move"),
        (json!([{}, { "parent": 0, "move": "z9" }]), "\"z9\": a square is"),
        (json!([{}, { "parent": 0, "move": "e5" }, { "parent": 1, "move": "a1" }]), "illegal"),
        (json!(vec![json!({}); 100_002]), "more than 100000 moves"),
    ] {
        assert_has(&try_call("view", &json!({ "nodes": nodes }), "").unwrap_err(), message);
    }
}

#[test]
fn every_notation_is_written_and_read() {
    let tree = &read("e5; d6; a9")["tree"];
    assert_eq!(write(tree, "moves"), "e5 d6 a9\n");
    for notation in call("setup", &json!({}))["notations"]["write"].as_array().unwrap() {
        let text = write(tree, notation.as_str().unwrap());
        let opened = try_call("read", &json!({ "notation": notation }), &text).unwrap();
        let end = opened["frames"].as_array().unwrap().last().unwrap();
        assert_eq!(end["fen"], "x8/9/9/3o5/4x4/9/9/9/9 o 2 a9", "{notation}");
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let file = "My games\n\n[X \"a\"] e5 {oops *\n\n[X \"b\"] e5 1-0\n\n[X \"c\"] e5 a1 *\n";
    let opened = read(file);
    assert_eq!((&opened["number"], &opened["games"]), (&json!(2), &json!(3)));
    assert_eq!(opened["list"][1], json!({ "names": ["b", null], "winner": "X", "plies": 1 }));
    assert_has(opened["list"][2]["error"].as_str().unwrap(), "game 3: ply 2: illegal move a1");
    assert_eq!(opened["warnings"].as_array().unwrap().len(), 3);
    for (options, text, message) in [
        (json!({ "number": 3 }), file, "illegal move a1"),
        (json!({}), "40, 36, 0", "for a list of numbers, choose its notation"),
        (json!({}), "", "there is no game in it"),
        (json!({ "notation": "morse" }), "e5", "is no notation"),
        (json!({ "encoding": "morse" }), "e5", "is no encoding"),
        (json!({}), &" ".repeat((4 << 20) + 1), "up to 4 MiB"),
    ] {
        assert_has(&try_call("read", &options, text).unwrap_err(), message);
    }
}

#[test]
fn a_move_is_judged_by_its_loss_and_by_the_proofs_around_it() {
    let score = |x, proven: Option<&str>| json!({ "x": x, "proven": proven });
    let (won, drawn, lost) = (score(100, Some("X")), score(50, Some("draw")), score(0, Some("O")));
    for (before, after, sign, threw) in [
        (&score(60, None), &score(56, None), None, None),
        (&score(60, None), &score(55, None), Some("?!"), None),
        (&score(60, None), &drawn, Some("?"), None),
        (&won, &score(80, None), Some("??"), None),
        (&won, &won, None, None),
        (&won, &drawn, Some("??"), Some("win")),
        (&drawn, &lost, Some("??"), Some("draw")),
    ] {
        let answers = [(after, "b2"), (before, "e5"), (before, "e5")];
        let verdict = &judge("a1", &answers)["judged"]["verdicts"][0];
        assert_eq!((verdict["grade"]["sign"].as_str(), verdict["threw"].as_str()), (sign, threw));
    }
}

#[test]
fn what_is_found_later_counts_earlier() {
    let (even, poor) = (json!({ "x": 50 }), json!({ "x": 20 }));
    let wins = |side, plies| json!({ "x": if side == "X" { 100.0 } else { 0.0 }, "proven": side, "plies": plies });
    let (won, lost, drawn) = (wins("X", 4), wins("O", 3), json!({ "x": 50, "proven": "draw" }));
    let first = |answers: &[(&Value, &str)]| {
        let judged = &judge("e5", answers)["judged"];
        (
            judged["best"][0]["score"].clone(),
            judged["best"][0]["moves"][0].clone(),
            judged["verdicts"][0]["loss"].clone(),
        )
    };
    let estimate = json!({ "x": 50.0, "proven": null, "plies": null });

    // A move that wins proves its position won, but one that draws proves no draw.
    assert_eq!(first(&[(&won, "d6"), (&even, "a1")]), (wins("X", 5), json!("e5"), json!(0.0)));
    assert_eq!(
        first(&[(&drawn, "d6"), (&poor, "a1")]),
        (estimate.clone(), json!("e5"), json!(0.0))
    );

    // Before an estimate blames a move that is proven to lose, it gets a second look.
    let doubted = [(&lost, "d6"), (&even, "a1")];
    assert_eq!(judge("e5", &doubted)["next"]["without"], "e5");
    assert_eq!(first(&[doubted[0], doubted[1], (&lost, "a1")]).2, 0.0);

    // In a position that seems lost already, a distant loss is no fault of the move. A quick one is.
    let distant = wins("O", 31);
    for (after, before, loss) in [(&distant, &poor, 0), (&distant, &even, 50), (&lost, &poor, 20)] {
        assert_eq!(first(&[(after, "d6"), (before, "a1"), (before, "a1")]).2, f64::from(loss));
    }

    // The engine's own choice loses, so the other moves are searched.
    let longer = wins("O", 8);
    let refuted = [(&lost, "d6"), (&even, "e5")];
    assert_eq!(judge("e5", &refuted)["next"]["without"], "e5");
    let then = |other| first(&[refuted[0], refuted[1], other]);
    assert_eq!(then((&even, "a1")), (estimate.clone(), json!("a1"), json!(50.0)));
    assert_eq!(then((&longer, "a1")), (longer.clone(), json!("a1"), json!(0.0)));
    assert_eq!(then((&even, "e5")), (estimate, Value::Null, json!(50.0)));
}

#[test]
fn the_explorer_has_the_distinct_first_moves() {
    let moves = call("explore", &json!({}));
    let moves = moves.as_array().unwrap();
    let mirrors: usize = moves.iter().map(|it| it["mirrors"].as_array().unwrap().len()).sum();
    assert_eq!((moves.len(), mirrors), (15, 81 - 15));
    assert_eq!(call("explore", &json!({ "fen": WIN_IN_ONE })), json!([]));
}

#[test]
fn every_puzzle_can_be_played() {
    let puzzles = call("puzzles", &json!({}));
    assert!(!puzzles.as_array().unwrap().is_empty());
    for puzzle in puzzles.as_array().unwrap() {
        assert_eq!(puzzle["version"], 1);
        let path =
            json!({ "rules": puzzle["rules"], "fen": puzzle["fen"], "moves": puzzle["line"] });
        assert_eq!(
            call("frame", &path)["last"],
            *puzzle["line"].as_array().unwrap().last().unwrap()
        );
    }
}
