//! Which program a command means, and what happens when its file changes.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{assert_has, tags, text, wait_until, Sandbox, MOCK, PLAYERS};

#[test]
fn a_mistyped_path_with_a_space_runs_no_other_program() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("engine v3")).unwrap();
    for name in ["engine", "engine v3/run"] {
        std::os::unix::fs::symlink(&*MOCK, sandbox.path(name)).unwrap();
    }
    let line = |command| format!("match {PLAYERS} --games 1 --engine \"cmd={command}\" arg=ugi");
    for (command, message) in [
        ("./engine v3/rnu", "there is a folder \"./engine v3\""),
        ("./engine v3", "there is a folder \"./engine v3\""),
        ("./engine v4/run", "no folder \"v4\""),
        ("engine (old)/run", "no folder \"(old)\""),
        ("./engine v3/run ugi", "has a space in its name"),
    ] {
        sandbox.refuse(&line(command), message);
    }
    for command in ["./engine v3/run", "'./engine v3/run' ugi", "./engine ugi v4/run"] {
        sandbox.run(&line(command));
    }
    let output = sandbox.output(&line("./engine ugi 2>/dev/null"));
    assert_has(&text(&output.stderr), "gets 2>/dev/null as an argument");
}

#[test]
fn a_windows_path_reaches_the_player_whole() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --games 1 --log log");
    sandbox.run(&format!(r"{line} --engine cmd=MOCK 'args=ugi tell C:\nets\a.net'"));
    assert_has(&sandbox.read("log"), r"! C:\nets\a.net");
    sandbox.refuse(&format!(r"{line} --engine 'cmd=.\bots\a.exe'"), r"cannot start: .\bots\a.exe");
}

#[test]
fn a_command_that_cannot_start_says_why() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    for (contents, mode, message) in [
        ("#!/bin/sh\n", 0o644, "chmod +x"),
        ("#!/bin/sh\r\n", 0o755, "carriage return"),
        ("#!/no/such/python\n", 0o755, "the interpreter of its #! line is missing"),
    ] {
        sandbox.write("bot", contents);
        fs::set_permissions(sandbox.path("bot"), fs::Permissions::from_mode(mode)).unwrap();
        sandbox.refuse(&format!("match {PLAYERS} --engine cmd=./bot"), message);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_match_outlives_a_rebuild_of_its_own_binary() {
    let sandbox = Sandbox::new();
    let binary = sandbox.path("ninefold");
    // A copy made by this process could still be open in a child that another test has forked.
    assert!(Command::new("cp")
        .arg(env!("CARGO_BIN_EXE_ninefold"))
        .arg(&binary)
        .status()
        .unwrap()
        .success());
    let line = "match --engine option.Search=random option.Hash=1 \
                --engine cmd=./ninefold arg=codingame arg=--option=Search=random \
                --each proto=codingame --margin 60000 --games 20 --pgn g.pgn";
    let mut command = Command::new(&binary);
    command.args(line.split_whitespace()).current_dir(sandbox.path("")).stdout(Stdio::null());
    let mut runner = command.spawn().unwrap();
    wait_until(|| !sandbox.read("g.pgn").is_empty());
    fs::remove_file(&binary).unwrap();
    sandbox.write("ninefold", "half of a new build");
    assert!(runner.wait().unwrap().success());
    assert_eq!(tags(&sandbox.read("g.pgn"), "Termination"), ["normal"; 20]);
}

#[test]
fn a_fen_is_sent_with_a_capital_x() {
    let sandbox = Sandbox::new();
    sandbox.write("book", "9/9/9/3o5/4x4/9/9/9/9 x 2 d6\n");
    sandbox
        .run("match --engine --engine --each cmd=MOCK arg=ugi --games 1 --openings book --log log");
    assert_has(&sandbox.read("log"), "< position fen 9/9/9/3o5/4x4/9/9/9/9 X 2 d6\n");
}
