//! `ninefold solve` on one position, and on a file.

use serde_json::{json, Value};

use crate::support::{assert_has, text, Sandbox};
use crate::{DRAWN, WIN_IN_ONE};

#[test]
fn a_result_comes_with_its_move_its_line_and_the_work() {
    let (sandbox, command) = (Sandbox::new(), format!("solve --hash 4 --fen '{DRAWN}'"));
    let answer = sandbox.json(&format!("{command} --all --threads 2"));
    let keys = ["version", "rules", "fen", "result", "lower", "upper", "best"];
    let expected = json!([1, "standard", DRAWN, "draw", "draw", "draw", "i3"]);
    assert_eq!(json!(keys.map(|key| &answer[key])), expected);
    assert!(answer["line"][0] == "i3" && answer["nodes"].is_u64() && answer["seconds"].is_f64());
    let moves = answer["moves"].as_array().unwrap();
    let results = json!(moves.iter().map(|it| [&it["move"], &it["result"]]).collect::<Vec<_>>());
    assert_eq!(results, json!([["i3", "draw"], ["g2", "loss"], ["h2", "loss"]]));
    assert!(sandbox.json(&command).get("moves").is_none());

    let words = sandbox.run(&format!("{command} --all"));
    for part in
        ["result    draw for O\nbest      i3\n", "draw: i3\n", "loss: g2 h2\n", " nodes in "]
    {
        assert_has(&words, part);
    }
}

#[test]
fn a_goal_is_answered_yes_or_no() {
    for (goal, expected) in [
        ("win", json!([false, "unknown", "loss", "draw", null])),
        ("DRAW", json!([true, "unknown", "draw", "win", "i3"])),
    ] {
        let answer = Sandbox::new().json(&format!("solve --hash 1 --fen '{DRAWN}' --goal {goal}"));
        let keys = ["answer", "result", "lower", "upper", "best"];
        assert_eq!(json!(keys.map(|key| &answer[key])), expected);
    }
}

#[test]
fn a_finished_game_has_a_result_and_no_move() {
    let command = format!("solve --hash 1 --fen '{WIN_IN_ONE}' --moves G8 --all");
    let answer = Sandbox::new().json(&command);
    let keys = ["result", "best", "line", "moves"];
    assert_eq!(json!(keys.map(|key| &answer[key])), json!(["loss", null, [], []]));
    assert_has(&Sandbox::new().run(&command), "loss for O: the game is over");
}

#[test]
fn out_of_time_the_result_is_unknown() {
    for flags in ["--seconds 0.05", "--nodes 2000 --moves '1. e5 d6'", "--seconds 0 --moves ''"] {
        let answer = Sandbox::new().json(&format!("solve --hash 1 {flags}"));
        let keys = ["result", "lower", "upper", "best"];
        assert_eq!(json!(keys.map(|key| &answer[key])), json!(["unknown", "loss", "win", null]));
    }
}

#[test]
fn each_line_of_a_file_gets_its_answer_and_a_bad_one_its_error() {
    let sandbox = Sandbox::new();
    let lines = [DRAWN, "", "# a comment", "e5 a1", "e5,d6", &WIN_IN_ONE.to_uppercase()];
    sandbox.write("positions", format!("\u{feff}{}", lines.join("\r\n")));
    let output = sandbox.output("solve positions --hash 1 --nodes 50000 --json");
    let stdout = text(&output.stdout);
    let answers: Vec<Value> = stdout.lines().map(|it| it.parse().unwrap()).collect();
    let results = json!(answers.iter().map(|it| [&it["input"], &it["result"]]).collect::<Vec<_>>());
    assert_eq!(results, json!([[1, "draw"], [4, null], [5, "unknown"], [6, "win"]]));
    assert_has(answers[1]["error"].as_str().unwrap(), "illegal move a1");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_file_without_positions_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("empty", "\n# a comment\n");
    let output = sandbox.output("solve empty --hash 1");
    assert!(output.status.success() && output.stdout.is_empty());
    assert_has(&text(&output.stderr), "no position in empty");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--moves 'e5 a1'", "illegal move a1"),
        ("--fen ''", "--fen: a FEN has rows"),
        ("--fen 'e5 a1'", "--fen: ply 2: illegal move a1"),
        ("--fen '9/9/9 x 1 0000'", "9 rows"),
        ("--fen '9/9/9/9/9/9/9/9/9 o 1 0000'", "cannot be to move"),
        ("--seconds=-1", "seconds"),
        ("--hash 0", "Hash"),
        ("--threads 0", "Threads"),
        ("--goal loss", "win or draw"),
        ("--option Rules=open", "use --rules"),
        ("missing.txt", "cannot read missing.txt"),
        ("missing.txt --fen startpos", "cannot be used with"),
    ] {
        sandbox.refuse(&format!("solve --nodes 1 {flags}"), cause);
    }
}

#[cfg(unix)]
#[test]
fn an_interruption_leaves_an_answer_whether_it_comes_in_work_or_in_a_wait_for_input() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    use nix::sys::signal::{kill, Signal};
    use nix::unistd::Pid;

    let sandbox = Sandbox::new();
    let start = |line| {
        let mut command = sandbox.command(line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let interrupt = |id: u32| kill(Pid::from_raw(id as i32), Signal::SIGINT).unwrap();

    let mut working = start("solve --hash 1 --json --proof unfinished");
    BufReader::new(working.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    interrupt(working.id());
    let output = working.wait_with_output().unwrap();
    assert_has(&text(&output.stdout), r#""result":"unknown","lower":"loss","upper":"win""#);
    assert_eq!(output.status.code(), Some(130));
    assert!(!sandbox.path("unfinished").exists());

    let (mut waiting, mut answer) = (start("solve - --hash 1 --json"), String::new());
    let mut input = waiting.stdin.take().unwrap();
    writeln!(input, "{DRAWN}").unwrap();
    BufReader::new(waiting.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert_has(&answer, r#""result":"draw""#);
    interrupt(waiting.id());
    assert_eq!(waiting.wait().unwrap().code(), Some(130));
}
