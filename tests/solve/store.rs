//! `--store`, and those who read one.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use ninefold::{Position, Rules, Square, Verdict};
use serde_json::{json, Value};

use crate::endings::*;
use crate::model::Model;
use crate::support::{assert_has, text, wait_until, Sandbox};
use crate::{DRAWN, HARD_DRAW, HARD_WIN, WIN_IN_ONE};

/// `DRAWN` and `HARD_DRAW`, in the first version of the format.
const STORED: &[u8] = include_bytes!("version-1.store");
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

/// The snapshots of unfinished solves.
fn tables(sandbox: &Sandbox) -> Vec<PathBuf> {
    let paths = fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "table")).collect()
}

fn nodes(answer: &Value) -> u64 {
    answer["nodes"].as_u64().unwrap()
}

/// One of the eight images of a list of moves.
fn mirrored(moves: &[Square], symmetry: usize) -> Vec<Square> {
    let flip = |place: usize, bit: usize| if symmetry & bit == 0 { place } else { 8 - place };
    let image = |square: &Square| {
        let (row, column) = (flip(square.row(), 1), flip(square.column(), 2));
        let (row, column) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
        Square::from_row_column(row, column).unwrap()
    };
    moves.iter().map(image).collect()
}

fn words(moves: &[Square]) -> String {
    moves.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

/// Solves every move of each line, with these flags.
fn solve_lines(sandbox: &Sandbox, games: &[Vec<Square>], flags: &str) -> Vec<Value> {
    sandbox.write("lines", games.iter().map(|it| words(it) + "\n").collect::<String>());
    let output = sandbox.run(&format!("solve lines --all --json --hash 1 {flags}"));
    output.lines().map(|line| line.parse().unwrap()).collect()
}

/// A store with one record changed, and its checksum made right.
fn forged(store: &[u8], record: usize, change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut store = store.to_vec();
    let (content, checksum) = store[32 * record..][..32].split_at_mut(28);
    change(content);
    checksum.copy_from_slice(&crc32fast::hash(content).to_le_bytes());
    store
}

/// Reads a record as the manual describes it: the position, its bounds and its move.
fn decode(record: &[u8]) -> (Position, [Verdict; 2], Option<Square>) {
    let bits = |board: usize| {
        u64::from_le_bytes(record[board / 3 * 8..][..8].try_into().unwrap()) >> (board % 3 * 21)
    };
    let squares = || (0..81).map(|it| Square::from_row_column(it / 9, it % 9).unwrap());
    let letter = |bits: u64, x: usize, o: usize, none| match (bits >> x & 1, bits >> o & 1) {
        (1, _) => 'x',
        (_, 1) => 'o',
        _ => none,
    };
    let cells: Vec<_> =
        squares().map(|it| letter(bits(it.board()), 12 + it.cell(), 2 + it.cell(), '1')).collect();
    let rows = cells.chunks(9).map(String::from_iter).collect::<Vec<_>>().join("/");
    let side = ["x", "o"][cells.iter().filter(|&&it| it != '1').count() % 2];
    let target = match (0..9).filter(|&board| bits(board) & 1 == 1).collect::<Vec<_>>()[..] {
        [board] => format!("@{board}"),
        _ => "0000".into(),
    };
    let owners: String = (0..9).map(|board| letter(bits(board), 11, 1, '.')).collect();
    let fen = format!("{rows} {side} 1 {target} {owners}");
    let bounds = usize::from(record[25] - 1);
    (
        Position::from_fen(ALL_RULES[usize::from(record[24])], &fen).unwrap(),
        [VERDICTS[bounds / 3], VERDICTS[bounds % 3]],
        squares().find(|it| 9 * it.board() + it.cell() == usize::from(record[26])),
    )
}

#[test]
fn one_store_serves_all_rules_and_images_and_agrees_with_the_plain_model() {
    let sandbox = Sandbox::new();
    for rules in ALL_RULES {
        // The games of `standard` are legal under `classic` too, and often end otherwise.
        let source = if rules == Rules::Classic { Rules::Standard } else { rules };
        let games: Vec<_> = endings(source, 9).take(24).map(|it| it.moves().to_vec()).collect();
        let flags = format!("--rules {rules} --store s --store-nodes 0");
        let first = solve_lines(&sandbox, &games, &flags);
        let images: Vec<_> = games.iter().zip(0..).map(|(it, n)| mirrored(it, n % 8)).collect();
        let again = solve_lines(&sandbox, &images, &flags);
        assert!(3 * again.iter().map(nodes).sum::<u64>() < first.iter().map(nodes).sum());
        for (moves, answer) in images.iter().zip(&again) {
            let truth =
                results_of_moves(moves.iter().copied().fold(Model::new(rules), Model::with));
            let result = truth.iter().map(|it| it.1).max().unwrap();
            assert_eq!(answer["result"], result.name(), "{answer}");
            assert!(truth.contains(&(answer["best"].as_str().unwrap().parse().unwrap(), result)));
            for (square, result) in truth {
                let (square, mut all) =
                    (square.to_string(), answer["moves"].as_array().unwrap().iter());
                assert_eq!(all.find(|it| it["move"] == square).unwrap()["result"], result.name());
            }
        }
    }
    let store = bytes(&sandbox, "s");
    assert!(store.len() > 32 * 500);
    for (position, [lower, upper], witness) in store.chunks(32).skip(1).map(decode) {
        let truth = results_of_moves(position);
        assert!(truth.iter().all(|it| it.1 <= upper), "{}", position.fen());
        let secures = |it: &(Square, Verdict)| Some(it.0) == witness && it.1 >= lower;
        assert!(lower == Verdict::Loss || truth.iter().any(secures), "{}", position.fen());
    }
    assert_has(&sandbox.run("solve --check s --hash 1"), "verified");
}

/// These are deep enough for the store to be met in the middle of a search.
#[test]
fn the_results_of_later_positions_change_none_of_earlier_ones() {
    let sandbox = Sandbox::new();
    for rules in ALL_RULES {
        let games: Vec<_> = endings(rules, 21).take(6).map(|it| it.moves().to_vec()).collect();
        let flags = format!("--rules {rules} --store s --store-nodes 100 --threads 2");
        solve_lines(&sandbox, &games, &flags);
        let earlier: Vec<_> = games.iter().map(|it| mirrored(&it[..it.len() - 2], 5)).collect();
        let plain = solve_lines(&sandbox, &earlier, &format!("--rules {rules}"));
        for (helped, plain) in solve_lines(&sandbox, &earlier, &flags).iter().zip(plain) {
            assert_eq!([&helped["result"], &helped["moves"]], [&plain["result"], &plain["moves"]]);
        }
    }
    assert!(sandbox.json("solve --check s --hash 1")["size"].as_u64().unwrap() > 100);
}

#[test]
fn a_solve_that_is_stopped_goes_on_and_one_that_is_done_costs_nothing() {
    let sandbox = Sandbox::new();
    let solve = format!("solve {HARD_DRAW} --hash 4 --goal win");
    let whole = nodes(&sandbox.json(&solve));
    let solve = format!("{solve} --store s --store-nodes 1000");
    assert!(sandbox.json(&format!("{solve} --nodes {}", whole * 3 / 4))["answer"].is_null());
    assert_eq!(tables(&sandbox).len(), 1);
    let rest = sandbox.json(&solve);
    assert!(rest["answer"] == false && nodes(&rest) < whole / 2, "{whole} {rest}");
    assert!(tables(&sandbox).is_empty());
    let store = bytes(&sandbox, "s");
    assert_eq!(nodes(&sandbox.json(&solve)), 0);
    assert_eq!(bytes(&sandbox, "s"), store);
}

#[test]
fn a_table_outlasts_a_kill_and_is_used_only_if_it_is_whole_and_fits() {
    let (sandbox, solve) = (Sandbox::new(), "solve e5 --store s");
    let mut killed = sandbox.command(&format!("{solve} --hash 1")).spawn().unwrap();
    wait_until(|| !tables(&sandbox).is_empty());
    killed.kill().unwrap();
    killed.wait().unwrap();
    let notes = |flags| text(&sandbox.output(&format!("{solve} --nodes 1 {flags}")).stderr);
    sandbox.refuse(&format!("{solve} --hash 64"), "give --hash 1. To start anew, delete it");
    assert_has(&notes("--hash 1"), "going on from");
    let path = &tables(&sandbox)[0];
    assert_eq!(notes("--hash 1 --rules classic"), "");
    let mut table = fs::read(path).unwrap();
    table[1000] ^= 1;
    for damaged in [&table[..], &table[..500]] {
        fs::write(path, damaged).unwrap();
        assert_has(&notes("--hash 1"), "is not used: it is damaged");
    }
}

/// The store may have been thrown away for a wrong entry, which the table has taken from it.
#[test]
fn a_table_is_used_only_with_the_store_that_it_was_made_with() {
    let (sandbox, solve) = (Sandbox::new(), "solve e5 --store s --hash 1");
    sandbox.write("s", STORED);
    sandbox.run(&format!("{solve} --nodes 10000"));
    let notes = || text(&sandbox.output(&format!("{solve} --nodes 1")).stderr);
    sandbox.write("s", [STORED, STORED].concat());
    assert_has(&notes(), "going on from");
    for other in [&forged(STORED, 1, |record| record[27] += 1)[..], b""] {
        sandbox.write("s", other);
        assert_has(&notes(), "is not used: it was made with another store");
    }
}

#[test]
fn two_solves_of_one_position_both_save_and_the_drafts_of_killed_ones_are_removed() {
    let sandbox = Sandbox::new();
    sandbox.write("ninefold-killed.part", "9FOLDTBL 1");
    sandbox.write("ninefold-other.part", "9FOLDNET");
    let start = |_| sandbox.command("solve e5 --store s --hash 1 --seconds 1").spawn().unwrap();
    for mut solve in [0, 1].map(start) {
        assert!(solve.wait().unwrap().success());
    }
    assert_eq!(tables(&sandbox).len(), 1);
    assert!(!sandbox.path("ninefold-killed.part").exists());
    assert!(sandbox.path("ninefold-other.part").exists());
}

#[test]
fn two_that_write_at_once_are_read_meanwhile_and_leave_their_work_when_killed() {
    let sandbox = Sandbox::new();
    let start = |plies: usize| {
        let line = format!("solve {} --hash 1 --store s --store-nodes 0", &HARD_DRAW[..3 * plies]);
        sandbox.command(&line).spawn().unwrap()
    };
    let writers = [start(24), start(25)];
    wait_until(|| fs::metadata(sandbox.path("s")).is_ok_and(|file| file.len() > 32 * 60));
    let reader = sandbox.output("analyse e5 --nodes 1 --option StoreFile=s");
    for mut writer in writers {
        writer.kill().unwrap();
        writer.wait().unwrap();
    }
    assert!(reader.status.success());
    let check = sandbox.output("solve --check s --hash 4 --json");
    assert!(!text(&check.stderr).contains("damaged"));
    assert!(serde_json::from_slice::<Value>(&check.stdout).unwrap()["size"].as_u64() > Some(40));
}

#[test]
fn a_stored_file_opens_and_its_entries_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("s", STORED);
    let answer = sandbox.json(&format!("solve {HARD_DRAW} --hash 1 --store s --goal draw"));
    assert!(answer["answer"] == true && nodes(&answer) == 0);
    let checked = sandbox.json(&format!("solve --check s --hash 1 --fen '{DRAWN}'"));
    assert_eq!(json!([checked["result"], checked["size"]]), json!(["draw", 1]));
    sandbox.refuse(&format!("solve --check s --fen '{DRAWN}' --rules classic"), "has no entry for");
    sandbox.refuse("solve --check s --hash 1 --nodes 1", "not verified within the limits");
    assert_eq!(sandbox.json("solve --check s --hash 1 --rules open")["size"], 0);
}

#[test]
fn stores_merge_and_are_thinned() {
    let sandbox = Sandbox::new();
    sandbox.write("a", STORED);
    sandbox.write("empty", "");
    sandbox
        .run(&format!("solve --fen '{DRAWN}' --rules classic --hash 1 --store b --store-nodes 0"));
    for _ in 0..2 {
        sandbox.run("solve --store all --merge empty a b a");
        assert_eq!(bytes(&sandbox, "all"), [STORED, &bytes(&sandbox, "b")[32..]].concat());
    }
    sandbox.run("solve --store thin --merge all --store-nodes 50000");
    assert!((64..STORED.len()).contains(&bytes(&sandbox, "thin").len()));
    sandbox.refuse("solve --merge a b", "with --store");
    assert_has(
        &text(&sandbox.output("solve --store new --merge empty").stderr),
        "new has 0 positions",
    );
    sandbox.write("unknown", [b"9F-", &STORED[3..]].concat());
    sandbox.refuse("solve --store new --merge unknown", "it is not a Ninefold store");
    sandbox.refuse("solve e5 --store all --merge a", "merged whole");
}

#[test]
fn a_wrong_entry_is_named_by_a_merge_a_check_and_a_search() {
    let sandbox = Sandbox::new();
    let solve = format!("solve --fen '{DRAWN}' --hash 1 --store-nodes 0 --store");
    sandbox.run(&format!("{solve} right"));
    let right = bytes(&sandbox, "right");
    let ply = Position::from_fen(Rules::Standard, DRAWN).unwrap().ply();
    let is_root = |record: &&[u8]| decode(record).0.ply() == ply && record[26] != u8::MAX;
    let root = right[32..].chunks(32).find(is_root).unwrap();
    let (fen, alone) = (decode(root).0.fen(), [&right[..32], root].concat());
    sandbox.write("wrong", forged(&alone, 1, |record| record[25] = 9));
    for (line, cause) in [
        ("solve --store right --merge wrong", "\"win\" contradicts \"draw\" for"),
        ("solve --check wrong --hash 1", "it is wrong to say \"win\" of"),
    ] {
        sandbox.refuse(line, &format!("{cause} {fen} under standard rules"));
    }
    assert_eq!(bytes(&sandbox, "right"), right);
    sandbox.refuse(&format!("{solve} wrong"), "the store holds a wrong result");

    sandbox.write("game", format!("{DRAWN}\n"));
    sandbox.refuse("puzzles game --hash 1 --option StoreFile=wrong", "holds a wrong result");

    sandbox.write("lost", forged(&alone, 1, |record| record[25..27].copy_from_slice(&[1, 255])));
    sandbox.refuse("solve --check lost --hash 1", "a draw can be forced");
    sandbox.run(&format!("{solve} next --moves i3"));
    sandbox.refuse(
        "solve --store next --merge lost",
        &format!("{fen} under standard rules contradicts"),
    );
}

#[test]
fn a_check_keeps_what_is_right_of_a_store_with_a_wrong_entry() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("solve --fen '{DRAWN}' --all --hash 1 --store-nodes 0 --store right"));
    let right = bytes(&sandbox, "right");
    let size = sandbox.json("solve --check right --hash 1")["size"].as_u64().unwrap();
    // X wins at once here, and the entry says that X loses.
    sandbox.run(&format!(
        "solve --fen '{WIN_IN_ONE}' --goal win --hash 1 --store-nodes 0 --store win"
    ));
    let win = bytes(&sandbox, "win");
    let wrong = forged(&win[..64], 1, |record| record[25..27].copy_from_slice(&[1, 255]));
    sandbox.write("mixed", [right, wrong].concat());
    sandbox.refuse("solve --check mixed --hash 1", "Add --store NEW to keep what is right");
    sandbox.refuse("solve --check mixed --hash 1 --store mixed", "which this command reads");
    let cause = format!("1 of {} positions are wrong", size + 1);
    sandbox.refuse("solve --check mixed --hash 1 --store sound", &cause);
    assert_eq!(sandbox.json("solve --check sound --hash 1")["size"], size);
}

#[test]
fn damage_costs_only_its_records_and_other_files_are_left_alone() {
    let sandbox = Sandbox::new();
    let mut flipped = STORED.to_vec();
    flipped[32 + 25] ^= 2;
    let illegal = forged(STORED, 1, |record| record[..24].fill(7));
    for store in [&flipped, &illegal, &STORED[..STORED.len() - 5]] {
        sandbox.write("s", store);
        let solve =
            format!("solve --fen '{DRAWN}' --rules classic --hash 1 --store s --store-nodes 0");
        assert_has(&text(&sandbox.output(&solve).stderr), "left out: 1\n");
        assert_eq!(nodes(&sandbox.json(&format!("{solve} --goal win"))), 0);
    }
    for (content, cause) in [
        (&b"my notes"[..], "it is not a Ninefold store"),
        (include_bytes!("version-1.proof"), "it is a Ninefold proof, not a Ninefold store"),
        (&STORED[..20], "header is damaged"),
        (&forged(STORED, 0, |header| header[8] = 2), "has version 2; this program reads 1"),
    ] {
        sandbox.write("s", content);
        sandbox.refuse("solve e5 --nodes 1 --hash 1 --store s", cause);
        sandbox.refuse("analyse e5 --option StoreFile=s", cause);
        assert_eq!(bytes(&sandbox, "s"), content);
    }
    sandbox.write("s", STORED);
    sandbox.refuse("solve s", "it is a Ninefold store");
    sandbox.refuse("solve e5 --nodes 1 --store new --option StoreFile=s", "not both");
    sandbox.refuse("solve e5 --nodes 1 --store new --proof new", "also writes");
    fs::File::options().write(true).open(sandbox.path("s")).unwrap().set_len(3 << 30).unwrap();
    sandbox.refuse("solve e5 --nodes 1 --store s", "too large for a store");
}

#[test]
fn the_engine_and_the_commands_around_it_read_a_store() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json(&format!("solve {HARD_WIN} --hash 16 --store s --store-nodes 1000"));
    let store = bytes(&sandbox, "s");
    let analyse = |flags: &str| -> Value {
        let line = format!("analyse {HARD_WIN} --nodes 10 --option Solver=off {flags}");
        sandbox.run(&line).parse().unwrap()
    };
    let proven = analyse("--option StoreFile=s");
    assert_eq!([&proven["moves"][0]["proof"], &solved["result"]], ["win", "win"], "{proven}");
    for flags in
        ["", "--option StoreFile=s --rules classic", "--option StoreFile=s --option Level=7"]
    {
        assert!(analyse(flags)["moves"][0]["proof"].is_null(), "{flags}");
    }

    let best = proven["moves"][0]["move"].as_str().unwrap();
    sandbox.write("game", format!("{HARD_WIN} {best}"));
    let review = |flags: &str| sandbox.run(&format!("review game --nodes 10 --json {flags}"));
    assert_ne!(review("--option StoreFile=s"), review(""));
    assert_eq!(bytes(&sandbox, "s"), store);
}

#[test]
fn a_suite_and_a_book_take_their_proofs_from_a_store() {
    let sandbox = Sandbox::new();
    let solved =
        sandbox.json(&format!("solve {HARD_DRAW} --all --hash 16 --store s --store-nodes 0"));
    sandbox.write("game", HARD_DRAW);
    sandbox.refuse("suite game --solver-nodes 10 --save suite", "no position was proven");
    sandbox.run("suite game --solver-nodes 10 --save suite --store s");
    assert_has(&sandbox.read("suite"), r#""result":"draw","good":["h6","h5","g4","h4"]"#);

    let flags = "--nodes 100 --positions 33 --option StoreFile=s";
    sandbox.run(&format!("book build {HARD_DRAW} --out book {flags}"));
    let shown = sandbox.json(&format!("book show {HARD_DRAW} --book book"));
    let results = |answer: &Value, key: &str| {
        let moves = answer["moves"].as_array().unwrap().iter();
        moves.map(|it| format!("{} {}", it["move"], it[key])).collect::<BTreeSet<_>>()
    };
    assert_eq!(results(&shown, "proven"), results(&solved, "result"));
}

#[test]
fn a_merge_of_parts_goes_into_the_store() {
    let (sandbox, solve) = (Sandbox::new(), format!("solve --fen '{DRAWN}' --hash 1"));
    sandbox.write("parts", sandbox.run(&format!("{solve} --split 2")));
    sandbox.write("results", sandbox.run("solve parts --hash 1 --json"));
    sandbox.run(&format!("{solve} --merge results --store s"));
    let answer = sandbox.json(&format!("{solve} --store s --goal draw"));
    assert!(answer["best"] == "i3" && nodes(&answer) == 0);
    assert!(sandbox.json("solve --check s --hash 1")["size"].as_u64() > Some(4));
}
