//! What every command takes for a position, and what it says of a file that is not for it.

use serde_json::Value;

use crate::support::{assert_has, text, Sandbox};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const DRAWN: &str =
    "xxooooxx1/xxo1o3x/o1xxx1oxx/o1oo2x2/o1ox1ox2/o2x1xx2/o1o1xxox1/xxoxo3o/xoo1oxoox o 27 i7";

#[test]
fn every_command_takes_every_form_of_a_position() {
    let sandbox = Sandbox::new();
    sandbox.write("line", "1. e5 d6\r\n");
    sandbox.write("first.pgn", "[White \"a\"]\n\n1. e5 *\n");
    for command in [
        "analyse --nodes 1 --option Hash=1 --option Evaluator=playouts",
        "solve --nodes 1 --hash 1 --json",
    ] {
        for form in [
            "e5 d6",
            "'1. E5 D6'",
            "--moves 'e5 d6'",
            "e5 --moves d6",
            "9/9/9/3o5/4x4/9/9/9/9 x 2 d6",
            "'9/9/9/9/4x4/9/9/9/9 o 1 e5 moves d6'",
            "--fen '9/9/9/9/4x4/9/9/9/9 o 1 e5' --moves d6",
            "--fen startpos --moves e5,d6",
            "https://uttt.ai/init?actions=X40O36 --rules standard",
            "line",
            "first.pgn --moves d6",
        ] {
            let answer: Value = sandbox.run(&format!("{command} {form}")).parse().unwrap();
            assert_eq!(answer["fen"], "9/9/9/3o5/4x4/9/9/9/9 x 2 d6", "{command} {form}");
        }
        sandbox.refuse(&format!("{command} e5 a1"), "illegal move a1");
        sandbox.refuse(&format!("{command} missing"), "as a position or a file");
        sandbox.refuse(&format!("{command} missing.txt"), "cannot read missing.txt");
    }
    sandbox.write("two", "e5 *\ne6 *");
    sandbox.refuse("solve two --split 1", "two holds 2 games");
}

#[test]
fn every_reader_names_a_file_of_ours_that_is_not_for_it_in_one_line() {
    let sandbox = Sandbox::new();
    sandbox.write("moves", "e5 d6");
    sandbox.write("games", sandbox.run("convert moves"));
    sandbox.write("results", sandbox.run(&format!("solve --hash 1 --json --proof proof {DRAWN}")));
    sandbox.write(
        "analysis",
        sandbox.run("analyse moves --nodes 1 --option Hash=1 --option Evaluator=playouts"),
    );
    sandbox.write("page", "<!doctype html>\n<title>Ninefold report</title>\n");
    let files = [
        (format!("{ROOT}/books/standard.book"), "a Ninefold book"),
        (format!("{ROOT}/tests/released/standard.net"), "a Ninefold network"),
        (format!("{ROOT}/tests/released/checkpoint"), "a Ninefold checkpoint"),
        (format!("{ROOT}/tests/released/000001.games"), "a Ninefold self-play file"),
        (format!("{ROOT}/puzzles/standard.jsonl"), "a file of puzzles"),
        (format!("{ROOT}/tests/tune/version-1.state"), "the state of a tuning run"),
        ("games".into(), "a file of games"),
        ("proof".into(), "a Ninefold proof"),
        ("results".into(), "a file of solver results"),
        ("analysis".into(), "the output of `ninefold analyse`"),
        ("page".into(), "a web page"),
    ];
    let rows = ["puzzles", "results", "analyse"].as_slice();
    for (command, takes) in [
        ("convert ", ["games"].as_slice()),
        ("report ", &["games"]),
        ("review ", &["games"]),
        ("puzzles ", &["games"]),
        ("match --engine nodes=1 --engine nodes=2 --openings ", &["games"]),
        ("analyse --option Hash=1 --option Evaluator=playouts ", rows),
        ("solve --hash 1 ", rows),
        ("solve --merge ", &["results"]),
        ("solve --check ", &["proof"]),
        ("book show --book ", &["book"]),
        ("bench --option EvalFile=", &["network"]),
    ] {
        for (file, name) in files.iter().filter(|it| !takes.iter().any(|word| it.1.contains(word)))
        {
            let output = sandbox.output(&format!("{command}'{file}'"));
            let errors = text(&output.stderr);
            assert_has(&errors, &format!("it is {name}"));
            assert_eq!((output.status.code(), errors.lines().count()), (Some(1), 1), "{errors}");
        }
    }
}

#[test]
fn a_merge_counts_the_lines_that_it_cannot_read() {
    let sandbox = Sandbox::new();
    sandbox.write("parts", sandbox.run("solve --split 2"));
    let errors = text(&sandbox.output("solve --merge parts").stderr);
    assert_has(&errors, "so are 101 more lines of parts");
    assert_eq!(errors.lines().count(), 3, "{errors}");
}
