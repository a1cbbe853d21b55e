//! Nothing outlives the runner.

use std::fs::File;

use crate::support::{wait_until, Sandbox};

/// Each of the mock's children holds a lock on this file for as long as it lives.
fn assert_children_end(sandbox: &Sandbox) {
    assert!(!sandbox.read("children").is_empty(), "no child started");
    let file = File::open(sandbox.path("lock")).unwrap();
    wait_until(|| file.try_lock().is_ok());
}

fn line(habit: &str, limit: &str) -> String {
    format!(
        "match --engine 'args=ugi {habit} lock' {limit} --engine 'args=ugi stubborn' \
         --each cmd=MOCK --movetime 60000 --games 2 --pgn g.pgn --log log --json"
    )
}

#[test]
fn grandchildren_end_with_the_match() {
    let mut players = vec![("parent", ""), ("parent-crash", ""), ("parent-hang", "movetime=50")];
    if cfg!(target_os = "linux") {
        players.push(("parent-daemon", ""));
    }
    for (habit, limit) in players {
        let sandbox = Sandbox::new();
        sandbox.run(&line(habit, limit));
        assert_children_end(&sandbox);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_every_process_and_holds_nothing_against_a_player() {
    use nix::sys::signal::{kill, Signal};
    use nix::unistd::Pid;
    use std::process::Stdio;

    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&line("parent-hang", ""));
        let runner = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| sandbox.read("log").contains("! thinking"));
        kill(Pid::from_raw(runner.id() as i32), signal).unwrap();
        let output = runner.wait_with_output().unwrap();

        assert_eq!(output.status.code(), Some(130));
        let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((&summary["games"], &summary["interrupted"]), (&0.into(), &true.into()));
        assert_children_end(&sandbox);
        for line in sandbox.read("log").lines() {
            let id = line.split(['[', ']']).nth(1).unwrap().parse().unwrap();
            assert!(kill(Pid::from_raw(id), None).is_err(), "{line}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bots_behind_timeout_leave_neither_zombies_nor_strays() {
    let sandbox = Sandbox::new();
    // The last player notes the runner's children at each of its starts.
    let mut line = String::from("match --each proto=codingame --movetime 60000 --games 6");
    for script in [
        "exec timeout 60 $0 codingame",
        "timeout 60 $0 codingame stubborn; true",
        "cat /proc/$PPID/task/*/children >> seen; echo >> seen; exec $0 codingame",
    ] {
        line.extend([" --engine cmd=sh arg=-c 'arg=", script, "' arg=MOCK"]);
    }
    sandbox.run(&line);
    let most = sandbox.read("seen").lines().map(|ids| ids.split_whitespace().count()).max();
    assert!(most.unwrap() <= 6, "{}", sandbox.read("seen"));
}
