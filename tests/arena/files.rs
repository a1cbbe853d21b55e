//! What a match writes besides its record.

use crate::support::{assert_has, text, Sandbox, PLAYERS};

#[test]
fn no_output_may_be_an_input_or_another_output() {
    let sandbox = Sandbox::new();
    sandbox.write("book", "e5\n");
    sandbox.write("old.pgn", "[White \"a\"]\n\n1. e5 *\n");
    for (flags, message) in [
        ("--openings book --log ./book", "which this command reads"),
        ("--openings book --pgn ./book --resume", "which this command reads"),
        ("--engine 'cmd=sh book' --log book", "which this command reads"),
        ("--pgn g.pgn --log ./g.pgn", "which this command also writes"),
        ("--log old.pgn", "is not a log"),
        ("--log book", "is not a log"),
        ("--pgn g.pgn --csv ./g.pgn", "which this command also writes"),
        ("--csv old.pgn", "it exists, and is not"),
        ("--anchor nobody=0 --pgn g.pgn", "nobody"),
        ("--pgn nowhere/g.pgn", "there is no folder"),
    ] {
        sandbox.refuse(&format!("match {PLAYERS} {flags}"), message);
    }
    assert_eq!(sandbox.read("book"), "e5\n");
    assert!(!sandbox.path("g.pgn").exists());
}

#[test]
fn a_log_grows_after_any_heading() {
    let sandbox = Sandbox::new();
    for heading in ["\n", "# first try\n", "=== 26 December ===\n"] {
        sandbox.write("log", heading);
        for _ in 0..2 {
            sandbox.run(&format!("match {PLAYERS} --games 1 --log log"));
        }
        assert!(sandbox.read("log").starts_with(heading));
        assert_eq!(sandbox.read("log").matches("> ugiok").count(), 4);
    }
}

#[test]
fn a_bots_message_stays_a_comment_whatever_it_says() {
    let sandbox = Sandbox::new();
    let message = format!("took 99s }} 0-1 [White \"x\"] {{ {}", "and [so] on 1-0 ".repeat(3000));
    sandbox.write("message", format!("{message}\n"));
    let line = "match --engine arg=ugi --engine 'args=codingame chat message' proto=codingame \
                --each cmd=MOCK --movetime 60000 --games 2 --pgn g.pgn --resume";
    let summary = sandbox.json(line);
    let pgn = sandbox.read("g.pgn");
    assert!(pgn.contains("99s") && pgn.len() < 100_000);
    assert!(summary["engines"][1]["slowest_later_reply_ms"].as_f64().unwrap() < 60_000.0);
    assert_eq!([sandbox.json(line), sandbox.json("report g.pgn")], [summary.clone(), summary]);
    assert_eq!(sandbox.read("g.pgn"), pgn);
}

#[test]
fn the_log_stops_at_its_limit_and_the_match_does_not() {
    let sandbox = Sandbox::new();
    let output = sandbox.output(&format!(
        "match {PLAYERS} --engine cmd=MOCK 'args=ugi noisy' --games 1 --log log --log-limit 1"
    ));
    assert_has(&text(&output.stdout), "Games: 3 ");
    assert_has(&text(&output.stderr), "log has reached its --log-limit");
    assert!(sandbox.path("log").metadata().unwrap().len() <= 1 << 20);
    assert!(sandbox.read("log").ends_with("at its --log-limit.\n"));
}

#[test]
fn without_a_terminal_the_standing_comes_in_lines() {
    let line = format!("match {PLAYERS} --games 4 --json --progress");
    let output = Sandbox::new().output(&format!("{line} 0.000001"));
    assert_has(&text(&output.stderr), "3/4 games: a +");
    assert!(serde_json::from_slice::<serde_json::Value>(&output.stdout).is_ok());
    assert_eq!(text(&Sandbox::new().output(&format!("{line} 0")).stderr), "");
}

#[cfg(target_os = "linux")]
#[test]
fn streams_serve_as_files_and_a_full_one_loses_no_result() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --games 2");
    let shown = sandbox.run(&format!("{line} --pgn /dev/stdout --log /dev/null"));
    assert!(shown.starts_with("[Event") && shown.contains("Games: 2 "));

    let mut command = sandbox.command(&format!("{line} --pgn /dev/full --log /dev/full"));
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = command.stderr(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&text(&output.stdout), "Games: 1 ");
}

#[cfg(target_os = "linux")]
#[test]
fn a_volume_that_cannot_sync_still_gets_the_work() {
    let sandbox = Sandbox::new();
    sandbox.write("nosync.c", "#include <errno.h>\nint fdatasync(int file) { errno = ENOTSUP; return -1; }\nint fsync(int file) { errno = EINVAL; return -1; }\n");
    let mut compiler = std::process::Command::new("cc");
    compiler
        .args(["-shared", "-fPIC", "-o", "nosync.so", "nosync.c"])
        .current_dir(sandbox.path(""));
    assert!(compiler.status().unwrap().success());
    let mut command =
        sandbox.command(&format!("match {PLAYERS} --games 2 --pgn g.pgn --csv t.csv"));
    let output = command.env("LD_PRELOAD", sandbox.path("nosync.so")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(sandbox.read("t.csv").lines().count(), 3);
    assert_eq!(sandbox.json("report g.pgn")["games"], 2);
}
