//! A match runs what was asked, or says why not.

use crate::support::{assert_has, text, Sandbox, PLAYERS};

const ENGINES: &str = "--engine --engine --each cmd=MOCK arg=ugi";

#[test]
fn no_setting_silently_undoes_another() {
    let sandbox = Sandbox::new();
    for (settings, message) in [
        ("nodes=10 tc=5+0.1", "more than one of tc, movetime and nodes: nodes=10 and tc=5+0.1"),
        ("movetime=5 --nodes 10", "more than one of tc, movetime and nodes"),
        ("margin=5 --margin 10", "more than one margin"),
        ("option.Hash=2 option.hash=3", "more than one option.hash: 2 and 3"),
        ("--engine cmd=./new cmd=./old", "more than one cmd: ./new and ./old"),
    ] {
        sandbox.refuse(&format!("match {ENGINES} {settings}"), message);
    }
    let output = sandbox
        .output(&format!("match {ENGINES} --engine cmd=MOCK proto=codingame --nodes 5 --games 1"));
    assert_has(&text(&output.stderr), "cannot be given nodes=5: it has movetime=100");
}

#[test]
fn a_value_that_the_engine_rules_out_is_refused() {
    let sandbox = Sandbox::new();
    for (option, message) in [
        ("option.hash=10", "cannot take hash=10: the option ends at 9"),
        ("option.Hash=0", "the option starts at 1"),
        ("option.Hash=1.5", "it takes a whole number"),
        ("option.Style=calm", "its choices are very calm, wild"),
        ("arg=strict option.Hsah=1", "No such option: Hsah"),
    ] {
        sandbox.refuse(&format!("match {ENGINES} {option}"), message);
    }
    sandbox.run(&format!(
        "match {ENGINES} option.Hash=9 'option.style=Very calm' --games 1 --movetime 60000"
    ));
    sandbox.refuse("match --engine --engine option.Threads=0", "Threads");
}

#[test]
fn an_engine_without_the_option_rules_is_asked_which_it_plays() {
    let sandbox = Sandbox::new();
    let line =
        |habit, rules| format!("match {ENGINES} arg={habit} --movetime 60000 --games 1 {rules}");
    let warnings = |line: String| {
        let output = sandbox.output(&line);
        assert!(output.status.success(), "{output:?}");
        text(&output.stderr)
    };
    sandbox.refuse(&line("classic", ""), "plays classic rules");
    assert_eq!(warnings(line("classic", "--rules classic")), "");
    assert_has(&warnings(line("classic", "--rules standard")), "is judged by standard rules");
    assert_has(&warnings(line("standard", "--rules classic")), "plays standard rules");
    assert_eq!(warnings(line("standard", "")), "");

    sandbox.refuse(&line("plain", ""), "has no option Rules");
    assert_eq!(warnings(line("plain", "--rules classic")), "");
    assert_has(&warnings(line("plain", "--rules standard")), "is judged by standard rules");
    sandbox.write("p.txt", "Hash, int, 2, 1, 9, 1, 0.002");
    sandbox.refuse("tune p.txt --engine cmd=MOCK 'args=ugi plain'", "has no option Rules");
}

#[test]
fn this_binary_as_a_bot_gets_its_options_whatever_its_arguments() {
    let sandbox = Sandbox::new();
    sandbox.run("match --engine cmd=MOCK arg=ugi --engine proto=codingame arg=codingame option.Hsah=1 --margin 60000 --games 1 --pgn g.pgn");
    assert_has(&sandbox.read("g.pgn"), "[Termination \"crash\"]");
}

#[test]
fn no_command_feeds_on_its_own_output() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("match {PLAYERS} --games 1 --pgn g.pgn"));
    let pgn = sandbox.read("g.pgn");
    let open =
        || std::fs::File::options().read(true).append(true).open(sandbox.path("g.pgn")).unwrap();
    let resume = format!("match {PLAYERS} --games 2 --pgn g.pgn --resume");
    for line in [
        "report g.pgn",
        "report -",
        "convert g.pgn",
        "convert",
        "analyse g.pgn --nodes 1",
        "solve g.pgn",
        "puzzles g.pgn",
        "review g.pgn",
        "",
        &resume,
    ] {
        let mut command = sandbox.command(line);
        if !line.contains("g.pgn") {
            command.stdin(open());
        }
        let output = command.stdout(open()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert_has(&text(&output.stderr), "output");
        assert_eq!(sandbox.read("g.pgn"), pgn);
    }
}
