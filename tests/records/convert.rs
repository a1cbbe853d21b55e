use std::fs::File;

use ninefold::{Game, Position, Record, Rules};

use crate::support::{assert_has, tags, text, Sandbox};

/// The exit status, standard output and standard error.
fn convert(input: impl AsRef<[u8]>, flags: &str) -> (i32, String, String) {
    let sandbox = Sandbox::new();
    sandbox.write("input", input);
    let mut command = sandbox.command(&format!("convert {flags}"));
    let output = command.stdin(File::open(sandbox.path("input")).unwrap()).output().unwrap();
    (output.status.code().unwrap(), text(&output.stdout), text(&output.stderr))
}

#[track_caller]
fn quietly(input: &str, flags: &str) -> String {
    let (status, output, errors) = convert(input, flags);
    assert_eq!((status, errors.as_str()), (0, ""), "{flags}");
    output
}

#[test]
fn any_notation_of_games_becomes_any_other() {
    let games = [
        ("moves", "e5 d6 a9 c7\n"),
        ("rowcol", "4 4\n3 3\n0 0\n2 2\n"),
        ("indices", "40, 36, 0, 8\n"),
        ("OpenSpiel", "4, 4, 0, 0, 8\n"),
        ("utttai", "https://uttt.ai/init?actions=X40O36X0O8\n"),
    ];
    for (from, input) in games {
        let pgn = quietly(input, &format!("--from {from}"));
        assert!(pgn.ends_with("\n\n1. e5 d6 2. a9 c7 *\n\n"), "{pgn}");
        for (to, output) in games {
            assert_eq!(quietly(input, &format!("--from {from} --to {to}")), output);
        }
        assert_eq!(quietly(&pgn, "--to fen"), "x8/9/2o6/3o5/4x4/9/9/9/9 x 3 c7\n");
    }
}

#[test]
fn a_position_keeps_its_board_without_a_last_move() {
    // Both stones of X are in a cell that sends O to the centre.
    let position = quietly("9/1x7/9/9/4x4/9/9/9/o8 o 2 e5", "--to ultimattt");
    let fen = quietly(&position, "--to fen");
    assert_eq!(fen, "9/1x7/9/9/4x4/9/9/9/o8 o 2 @4\n");
    assert_eq!(quietly(&fen, "--to ultimattt"), position);
    assert_eq!(quietly(&format!("{fen}d6"), "--to moves"), fen.replace('\n', " moves d6\n"));
    assert_has(&convert(format!("{fen}a9"), "").2, "illegal move a9");
}

#[test]
fn a_notation_brings_the_rules_of_its_program() {
    for (flags, rules) in [("", "classic"), ("--rules standard", "standard")] {
        assert_eq!(tags(&quietly("4 4", &format!("--from openspiel {flags}")), "Rules"), [rules]);
        assert_eq!(tags(&quietly("uttt.ai/init?actions=X40", flags), "Rules"), [rules]);
    }
}

#[test]
fn files_links_and_standard_input_are_read_in_order() {
    let sandbox = Sandbox::new();
    let frames = r#"[{"agentId": -1}, {"agentId": 0, "stdout": "0 0\n"}, {"agentId": 1}]"#;
    sandbox.write("replay.json", format!(r#"{{"success": {{"frames": {frames}}}}}"#));
    sandbox.write("game.json", "e6 *");
    let line = "convert replay.json https://uttt.ai/init?actions=X40 game.json --to moves";
    assert_eq!(sandbox.run(line), "a9\n\ne5\n\ne6\n");
    assert_eq!(tags(&sandbox.run("convert --from codingame replay.json"), "Result"), ["1-0"]);
    sandbox.refuse("convert --to codingame game.json", "possible values");
    sandbox.refuse("convert missing.pgn", "cannot read missing.pgn");
}

#[test]
fn what_is_left_out_is_named_and_fails_the_command() {
    for (input, flags, output, message) in [
        ("e5 {oops *\ne5 d6 *", "--to moves", "e5 d6\n", "input: line 1, game 1: a comment is"),
        ("40, 36, 0, 8", "", "", "`ninefold convert --from indices`"),
        ("% nothing", "", "", "there is no game in it"),
        (
            "e5 d6\n9/9/9/9/4x4/9/9/9/9 o 1 e5",
            "--to indices",
            "40, 36\n",
            "line 2, game 2: the game starts from a position",
        ),
        (
            "[Rules \"open\"] [FEN \"xxx6/ooo6/9/9/9/9/9/9/9 x 4 0000 x........\"] *",
            "--to utttai",
            "",
            "classic rules, which the game breaks",
        ),
    ] {
        let (status, written, errors) = convert(input, flags);
        assert_eq!((status, written.as_str()), (1, output));
        assert_has(&errors, message);
    }
}

#[test]
fn an_encoding_is_never_guessed() {
    let game = b"[White \"\xc8\xe2\xe0\xed\"] e5 *";
    let (status, pgn, errors) = convert(game, "");
    assert_eq!((status, tags(&pgn, "White")), (0, vec!["<C8><E2><E0><ED>".into()]));
    assert_has(&errors, "line 1: the text is not UTF-8");
    let (_, pgn, errors) = convert(game, "--encoding windows-1251");
    assert_eq!((tags(&pgn, "White"), errors), (vec!["Иван".into()], String::new()));
    assert_eq!(convert(b"e\x005\x00", "--encoding utf-16le --to moves").1, "e5\n");
    assert_has(&convert(game, "--encoding russian").2, "such as windows-1251");
}

#[test]
fn an_input_is_not_added_to() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", "e5 *");
    let file = File::options().append(true).open(sandbox.path("g.pgn")).unwrap();
    let output = sandbox.command("convert ./g.pgn").stdout(file).output().unwrap();
    assert_has(&text(&output.stderr), "is also the output");
    assert_eq!(sandbox.read("g.pgn"), "e5 *");
}

/// Whole games that differ in how they choose among the legal moves.
fn games(rules: Rules) -> String {
    let game = |step: usize| {
        let mut game = Game::new(Position::new(rules));
        while game.position().outcome().is_none() {
            let (moves, ply) = (game.position().legal_moves(), game.moves().len());
            game.try_play(moves[(step * ply + step + ply * ply) % moves.len()]).unwrap();
        }
        Record::new(game).to_string()
    };
    (0..30).map(game).collect()
}

#[test]
fn no_notation_changes_a_result_by_dropping_the_rules() {
    let mut refusals = 0;
    for rules in [Rules::Standard, Rules::Classic, Rules::Open, Rules::Tictacku] {
        let pgn = games(rules);
        assert_eq!(quietly(&quietly(&pgn, "--to moves"), ""), pgn);
        assert!(!quietly(&pgn, &format!("--to moves --rules {rules}")).contains('['));
        for to in ["fen", "rowcol", "indices", "openspiel", "utttai", "ultimattt"] {
            let (status, written, errors) = convert(&pgn, &format!("--to {to}"));
            let mut expected = tags(&pgn, "Result");
            for line in errors.lines().rev().filter(|line| line.ends_with("skipped.")) {
                let number = line.split(", game ").nth(1).unwrap().split(':').next().unwrap();
                expected.remove(number.parse::<usize>().unwrap() - 1);
            }
            assert_eq!(status, i32::from(expected.len() < 30), "{rules} {to}");
            let read = convert(written, &format!("--from {to}")).1;
            assert_eq!(tags(&read, "Result"), expected, "{rules} {to}");
            refusals += errors.matches(&format!("give --rules {rules}")).count();
        }
        let flag = format!("--rules {rules}");
        let indices = quietly(&pgn, &format!("--to indices {flag}"));
        assert_eq!(quietly(&indices, &format!("--from indices {flag}")), pgn);
    }
    assert!(refusals > 30, "{refusals}");
}
