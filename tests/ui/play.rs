use std::fs::File;
use std::process::Command;

use crate::support::{assert_has, tags, text, Sandbox};
use crate::WIN_IN_ONE;

fn typing(sandbox: &Sandbox, flags: &str, input: &str) -> Command {
    sandbox.write("typed", input);
    let mut command = sandbox.command(&format!("play --movetime 20 --option Hash=4 {flags}"));
    command.stdin(File::open(sandbox.path("typed")).unwrap());
    command
}

fn play(sandbox: &Sandbox, flags: &str, input: &str) -> String {
    let output = typing(sandbox, flags, input).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout)
}

#[test]
fn a_game_is_played_to_its_end_under_every_rule_set_and_can_be_reviewed() {
    let squares =
        ('a'..='i').flat_map(|file| (1..=9).map(move |rank| [file, char::from(b'0' + rank), '\n']));
    let every_square: String = squares.flatten().collect();
    for (rules, side) in [("standard", "x"), ("classic", "O"), ("open", "o"), ("tictacku", "x")] {
        let sandbox = Sandbox::new();
        let flags = format!("--rules {rules} --side {side} --level 5 --pgn game.pgn");
        let output = play(&sandbox, &flags, &every_square.repeat(41));
        let result = output.lines().last().unwrap().trim_end_matches('.');
        assert!(result.contains(" wins") || result.contains("drawn"), "{result}");
        let review = sandbox.run("review game.pgn --nodes 10 --option Hash=4");
        assert_has(&review, &format!("{result} under {rules} rules"));
        assert_has(&review, &format!("{}: You", side.to_uppercase()));
    }
}

#[test]
fn a_mistyped_move_is_explained_and_asked_for_again() {
    let output = play(
        &Sandbox::new(),
        "--engine 'MOCK ugi' --level 8",
        "\u{feff} E 5 \r\nz\x1b9\ne5\na1\n\n",
    );
    assert_has(&output, "O plays d6.");
    assert_has(&output, r#""z\u{1b}9" is no move: a square is a file from a to i"#);
    assert_has(&output, "You cannot play e5: the square is taken.");
    assert_has(&output, "another board. You can play a7 a8 a9 b7 b8 b9 c7 c8 c9.");
    assert_eq!(output.matches("Your move (X)").count(), 6);
}

#[test]
fn undo_takes_back_both_moves() {
    let sandbox = Sandbox::new();
    let output = play(&sandbox, "--pgn game.pgn", "undo\ne5\nUNDO\na1\nquit\nundo\n");
    assert_eq!(output.matches("no move to take back").count(), 1);
    assert_has(&sandbox.read("game.pgn"), "\n1. a1 ");
    assert_eq!(tags(&sandbox.read("game.pgn"), "Result"), ["*"]);
}

#[test]
fn a_hint_is_at_full_strength_whatever_the_level() {
    let output = play(&Sandbox::new(), &format!("--level 1 --fen '{WIN_IN_ONE}'"), "hint\ng8\n");
    assert_has(&output, "Hint: g8.");
    assert!(output.ends_with("You win!\nX wins.\n"), "{output}");
}

#[test]
fn a_game_starts_from_a_position_in_any_form() {
    for (position, rules) in
        [("e5 d6", "standard"), ("https://uttt.ai/init?actions=X40O36", "classic")]
    {
        let sandbox = Sandbox::new();
        assert_has(
            &play(&sandbox, &format!("{position} --pgn game.pgn"), "a9\n"),
            &format!("{rules} rules"),
        );
        assert_has(&sandbox.read("game.pgn"), "1. e5 d6 2. a9 ");
    }
}

#[test]
fn colour_is_for_terminals_and_gives_way_to_no_color() {
    let has_colour = |variables: &[&str]| {
        let sandbox = Sandbox::new();
        let mut command = typing(&sandbox, "", "");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_failing_engine_is_reported_and_tried_again_and_the_game_is_kept() {
    for (habit, message) in [("crash", "last \"words\""), ("say a1", "played the illegal move a1")]
    {
        let sandbox = Sandbox::new();
        let flags = format!("--engine 'MOCK ugi {habit}' --level 8 --pgn game.pgn");
        assert_eq!(play(&sandbox, &flags, "e5\n\n").matches(message).count(), 2);
        assert_has(&sandbox.read("game.pgn"), "1. e5 *");
    }
}

#[test]
fn a_saved_game_follows_what_the_file_holds_and_an_empty_one_is_not_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", "1. e5 d6 *\n# no end of line");
    play(&sandbox, "--pgn game.pgn", "quit\n");
    play(&sandbox, "--pgn game.pgn", "e5\nquit\n");
    assert_has(&sandbox.run("review game.pgn --game 2 --nodes 10 --option Hash=4"), "X: You");

    sandbox.write("wide.pgn", b"\xff\xfee\x005\x00");
    sandbox.refuse("play --pgn wide.pgn", "UTF-16");
    for other in ["Try e5 first", "{\"frames\": []}", "<!doctype html>"] {
        sandbox.write("other", other);
        sandbox.refuse("play --pgn other", "is not a file of games");
    }

    sandbox.write("damaged.pgn", "[White \"a\"]\n\n1. e5 {oops");
    play(&sandbox, "--pgn damaged.pgn", "e5\nquit\n");
    assert_has(&sandbox.run("review damaged.pgn --game 2 --nodes 10 --option Hash=4"), "X: You");
}

#[test]
fn bad_flags_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.refuse("play --level 9", "the levels run from 1 to 8");
    sandbox.refuse("play --fen 9/9", "a FEN has");
    sandbox.refuse("play --engine ./missing", "the engine cannot start");
    sandbox.refuse("play --option Book=1", "Book");
    sandbox.refuse("play --option Level=1", "cannot set Level");
    sandbox.refuse("play --option Rules=open", "cannot set Rules");
    sandbox.refuse("play --option 'Hash=1\nquit'", "on one line");
    sandbox.refuse("play --engine 'MOCK ugi' --rules open", "does not offer open rules");
}

#[cfg(unix)]
#[test]
fn ctrl_c_at_the_prompt_saves_the_game_and_ends_the_engine() {
    use std::process::Stdio;

    use crate::spy;

    let sandbox = spy::sandbox();
    let mut command = sandbox.command(&format!("play --side o --pgn game.pgn {}", spy::FLAG));
    command.stdin(Stdio::piped()).stdout(File::create(sandbox.path("shown")).unwrap());
    let mut child = command.spawn().unwrap();
    crate::support::wait_until(|| sandbox.read("shown").contains("Your move"));
    assert_eq!(spy::interrupt(&mut child), Some(130));
    assert_eq!(tags(&sandbox.read("game.pgn"), "Black"), ["You"]);
    assert!(!spy::is_alive(&sandbox));
}
