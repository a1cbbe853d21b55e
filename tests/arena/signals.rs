//! A signal is held against no player.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::{kill, Signal};
use nix::unistd::Pid;

use crate::support::{tags, wait_until, Sandbox};

/// Starts a game, and returns the runner and its first player once the log shows `sign`.
fn start(sandbox: &Sandbox, player: &str, sign: &str) -> (Child, Pid, Pid) {
    let mut command = sandbox.command(&format!(
        "match --engine {player} --engine arg=ugi --each cmd=MOCK --movetime 60000 \
         --games 1 --pgn g.pgn --log log"
    ));
    let runner = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.read("log").contains(sign));
    let log = sandbox.read("log");
    let line = log.lines().find(|line| line.contains(sign)).unwrap();
    let player = line.split(['[', ']']).nth(1).unwrap().parse().unwrap();
    let id = runner.id() as i32;
    (runner, Pid::from_raw(id), Pid::from_raw(player))
}

#[test]
fn a_signal_that_reaches_a_player_first_is_no_crash() {
    for (player, sign) in [("'args=ugi hang'", "! thinking"), ("'args=ugi mute'", "< ugi")] {
        let sandbox = Sandbox::new();
        let (mut runner, runner_id, player_id) = start(&sandbox, player, sign);
        kill(player_id, Signal::SIGTERM).unwrap();
        sleep(Duration::from_millis(400));
        kill(runner_id, Signal::SIGTERM).unwrap();
        assert_eq!(runner.wait().unwrap().code(), Some(130));
        assert!(!sandbox.path("g.pgn").exists(), "{}", sandbox.read("g.pgn"));
    }
}

#[test]
fn a_signal_to_a_player_alone_is_a_crash() {
    let sandbox = Sandbox::new();
    let (mut runner, _, player_id) = start(&sandbox, "'args=ugi hang'", "! thinking");
    kill(player_id, Signal::SIGTERM).unwrap();
    assert!(runner.wait().unwrap().success());
    assert_eq!(tags(&sandbox.read("g.pgn"), "Termination"), ["crash"]);
}

#[test]
fn the_time_that_a_match_is_suspended_is_charged_to_nobody() {
    let sandbox = Sandbox::new();
    let player = "'args=ugi slow-start 500' movetime=1500";
    let (mut runner, runner_id, _) = start(&sandbox, player, "< go movetime 1500");
    kill(runner_id, Signal::SIGSTOP).unwrap();
    sleep(Duration::from_secs(2));
    kill(runner_id, Signal::SIGCONT).unwrap();
    assert!(runner.wait().unwrap().success());
    assert_eq!(tags(&sandbox.read("g.pgn"), "Termination"), ["normal"]);
}

#[test]
fn signals_that_nohup_and_psyleague_ignore_stay_ignored() {
    let bot = r#"'sh -c "kill -INT $PPID; sleep 0.2"'"#;
    let engine = "cmd=sh arg=-c 'arg=kill -HUP $PPID; sleep 0.2' proto=codingame";
    for (signal, line) in [
        ("INT", format!("referee --format psyleague -p1 {bot} -p2 {bot}")),
        ("HUP", format!("match --engine --engine --each {engine} --games 1")),
    ] {
        let script = format!("trap '' {signal}; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_ninefold")]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}
