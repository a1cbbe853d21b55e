use crate::support::{assert_has, text, Sandbox};

const FLAGS: &str = "--nodes 200 --option Hash=4";
/// X can win with g8. It plays b2 instead, which frees O to win with i5.
const THROWN_AWAY: &str = "[FEN \"9/xxxxxx1xx/9/9/oooooooo1/9/9/9/9 x 9 0000\"]";

fn review(record: &str, flags: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", record);
    let report = sandbox.run(&format!("review game.pgn {flags}"));
    (sandbox, report)
}

#[test]
fn a_blunder_is_listed_with_the_better_move() {
    let record = format!("{THROWN_AWAY} b2 i5");
    for flags in [FLAGS, "--movetime 20 --option Hash=4"] {
        let (_, report) = review(&record, flags);
        assert_has(&report, "blunder by X: X wins in 1 to O wins in 1. Better was g8");
        assert_has(&report, "O in all: blunder 0, mistake 0, inaccuracy 0");
        assert!(report.ends_with("X lost the game at 9. b2??\n"), "{report}");
    }
}

#[test]
fn every_move_is_scored_alike_in_every_form_of_record() {
    let (_, report) = review("1. e5 d6 2. a9 b8 *", FLAGS);
    for label in ["\n1. e5", "\n1... d6", "\n2. a9", "\n2... b8"] {
        assert_has(&report, label);
    }
    for record in ["\u{feff}E5, D6,\r\nA9, B8\r\n", "-1 -1\n4 4\n3 3\n0 0\n1 1\n"] {
        assert_eq!(review(record, FLAGS).1, report);
    }
}

#[test]
fn a_game_is_picked_by_its_number() {
    let (sandbox, report) =
        review("[X \"one\"] e5 *\n[X \"two\"] a1 1-0\n", &format!("{FLAGS} --game 2"));
    assert_has(&report, "X: two\n");
    let first = sandbox.output(&format!("review game.pgn {FLAGS}"));
    assert_has(&text(&first.stdout), "X: one\n");
    assert_has(&text(&first.stderr), "--game N");
    sandbox.refuse("review game.pgn --game 3", "there is no game 3: the last is game 2");
}

#[test]
fn names_and_comments_stay_text() {
    let record =
        "[X \"</script><b>\\x1b[2J\"] [O \"/* SCRIPT */ \\\"DATA\\\"\"] e5 {<!--<script>} *";
    let (sandbox, report) = review(record, &format!("{FLAGS} --html page.html"));
    assert!(!report.contains('\x1b'));
    let page = sandbox.read("page.html");
    assert_eq!([page.matches("<script").count(), page.matches("</script").count()], [2, 2]);
    let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    let view = &serde_json::from_str::<serde_json::Value>(data).unwrap()["view"];
    assert_eq!(view["names"], serde_json::json!(["</script><b>\x1b[2J", "/* SCRIPT */ \"DATA\""]));
    assert_eq!(view["game"]["comments"][1], "<!--<script>");
}

#[test]
fn bad_input_is_refused_and_nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    for (record, flags, message) in [
        ("", "", "there is no game in it"),
        ("[X \"a\"] *", "", "no moves"),
        ("e5 a1", "", "game.pgn: line 1, game 1: ply 2: illegal move a1"),
        ("e5", "--html ./game.pgn", "which this command reads"),
        ("e5", "--html missing/page.html", "there is no folder"),
        ("e5", "--engine 'MOCK ugi crash' --html page.html", "the engine ended"),
        ("e5", "--engine 'MOCK ugi hang' --movetime 1", "the engine stopped answering"),
    ] {
        sandbox.write("game.pgn", record);
        sandbox.refuse(&format!("review game.pgn {flags}"), message);
        assert_eq!(sandbox.read("game.pgn"), record);
    }
    assert!(!sandbox.path("page.html").exists());
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_the_progress() {
    use std::io::Read;

    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", "e5 d6");
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut command = sandbox.command(&format!("review game.pgn {FLAGS}"));
    assert!(command.env("TERM", "xterm").stderr(terminal.slave).output().unwrap().status.success());
    drop(command);
    let mut shown = [0; 4096];
    let length = std::fs::File::from(terminal.master).read(&mut shown).unwrap();
    assert_has(&text(&shown[..length]), "/3 positions");
}
