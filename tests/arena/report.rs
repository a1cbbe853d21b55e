//! `ninefold report` on records from anywhere.

mod files;
mod league;
mod merging;
mod ratings;

use serde_json::json;

use crate::support::{assert_has, results, tags, text, Sandbox, PLAYERS};

const CUTEGAMES: &str = include_str!("../vectors/cutegames.pgn");

#[test]
fn the_records_of_cutegames_are_read_and_paired() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", CUTEGAMES);
    let summary = sandbox.json("report g.pgn");
    assert_eq!(summary["engines"][0]["name"], "A");
    assert_eq!(summary["engines"][0]["pairs"], json!([0, 0, 1, 0, 0]));
    assert_eq!(summary["x_wins"], 2);

    sandbox.write("g.pgn", "[white \"A\"][black \"B\"][Adjudicated \"Out of time\"] 1. e5 1-0");
    let engine = &sandbox.json("report g.pgn")["engines"][1];
    assert_eq!((&engine["faults"]["time"], &engine["unpaired"]), (&json!(1), &json!(1)));
}

#[test]
fn records_as_people_keep_them_read_like_clean_ones() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("match {PLAYERS} --games 4 --pgn g.pgn"));
    let (clean, pgn) = (sandbox.json("report g.pgn"), sandbox.read("g.pgn"));
    let utf16 = "\u{feff}".encode_utf16().chain(pgn.encode_utf16()).flat_map(u16::to_le_bytes);
    let words = pgn.split_inclusive([' ', '\n']);
    let unnumbered: String = words.filter(|word| !word.ends_with(". ")).collect();
    let capitals = pgn.to_uppercase().replace("\"A\"", "\"a\"").replace("\"B\"", "\"b\"");
    for variant in [
        format!("\u{feff}{}", pgn.replace('\n', "\r\n")).into_bytes(),
        pgn.replace("\n1. ", "\n; a remark\n{and\nanother} 1.").into_bytes(),
        pgn.replace("\n\n", "\n").trim_end().into(),
        unnumbered.into_bytes(),
        capitals.into_bytes(),
        utf16.collect(),
    ] {
        sandbox.write("variant", variant);
        assert_eq!(sandbox.json("report variant"), clean);
    }
}

#[test]
fn bare_moves_and_rows_and_columns_are_judged_by_the_rules() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("match {PLAYERS} --games 1 --pgn g.pgn"));
    let (clean, pgn) = (sandbox.json("report g.pgn"), sandbox.read("g.pgn"));
    let words = pgn.split_once("\n\n").unwrap().1.split_whitespace();
    let squares: Vec<ninefold::Square> = words.filter_map(|word| word.parse().ok()).collect();
    let list: Vec<_> = squares.iter().map(ToString::to_string).collect();
    let lines: Vec<_> = squares.iter().map(|at| format!("{} {}", at.row(), at.column())).collect();
    for variant in [list.join(" "), list.join("\n"), lines.join("\r\n")] {
        sandbox.write("variant", variant);
        assert_eq!(results(&sandbox.json("report variant"))[..3], results(&clean)[..3]);
    }
}

#[test]
fn a_draw_that_only_classic_rules_explain_needs_no_flag() {
    let sandbox = Sandbox::new();
    let clean = sandbox.json(
        "match --engine option.Seed=1 --engine option.Seed=2 --nodes 1 --rules classic \
         --each option.Search=random option.Hash=1 --games 40 --pgn g.pgn",
    );
    sandbox.write("bare", sandbox.read("g.pgn").replace("[Rules \"classic\"]\n", ""));
    assert_eq!(sandbox.json("report bare"), clean);
    let warnings = text(&sandbox.output("report bare --rules standard").stderr);
    assert_has(&warnings, "but under standard rules the moves end");
}

#[test]
fn an_illegal_or_damaged_game_is_skipped_and_named() {
    let sandbox = Sandbox::new();
    for (damage, message) in
        [("a9 d3", "ply 3: illegal move a9"), ("h1 {d3", "never closed"), ("h1 z0", "z0")]
    {
        sandbox
            .write("bad.pgn", CUTEGAMES.replace("2. h1 d3", &format!("2. {damage}")) + CUTEGAMES);
        let summary = sandbox.json("report bad.pgn");
        assert_eq!([&summary["games"], &summary["skipped"]["damaged"]], [3, 1]);
        let warnings = text(&sandbox.output("report bad.pgn").stderr);
        assert_has(&warnings, "bad.pgn: line 28, game 2: ");
        assert_has(&warnings, message);
        assert_has(&warnings, "left out illegal or damaged games: 1");
    }
    sandbox.refuse("report missing.pgn", "cannot read missing.pgn");
    sandbox.write("empty.pgn", "");
    sandbox.refuse("report empty.pgn", "no games");
}

#[test]
fn unfinished_and_cut_games_are_left_out_and_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", format!("{CUTEGAMES}e5 d6 *\n[Ninefold \"1\"]\n\n1. e5 {{0.1"));
    let summary = sandbox.json("report g.pgn");
    assert_eq!(summary["games"], 2);
    assert_eq!(summary["skipped"], json!({ "repeated": 0, "unfinished": 1, "cut_short": 1 }));
}

#[test]
fn names_with_quotes_and_line_breaks_survive_the_round_trip() {
    let sandbox = Sandbox::new();
    let name = "say \"hi\"]\r\n[Result \"0-1\"] \\n {é}";
    let line =
        format!("match --engine 'name={name}' --engine --each cmd=MOCK arg=ugi margin=60000");
    sandbox.run(&format!("{line} --games 1 --pgn g.pgn"));
    sandbox.run(&format!("{line} --games 2 --pgn g.pgn --resume"));
    assert_eq!(tags(&sandbox.read("g.pgn"), "Result").len(), 2);
    assert_eq!(sandbox.json("report g.pgn")["engines"][0]["name"], name);
    assert_has(&sandbox.run("report g.pgn"), "say \"hi\"]\\r\\n[Result");
}
