//! The state file.

use std::process::{Child, Stdio};

use crate::support::{assert_has, wait_until, Sandbox};
use crate::{sandbox, PARAMETERS, TUNE};

/// Starts a run whose engine falls silent in the sixth iteration, and waits for that.
fn stalled_run(sandbox: &Sandbox, line: &str) -> Child {
    sandbox.write("stall", "");
    let child = sandbox.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.read("p.state").contains("\n5 "));
    child
}

#[test]
fn a_killed_run_ends_as_an_unbroken_one() {
    let (sandbox, line) = (sandbox(), format!("{TUNE} --games 40 --resume"));
    let unbroken = sandbox.run(&format!("{line} --state whole"));

    let mut child = stalled_run(&sandbox, &line);
    // The state is locked.
    sandbox.refuse(&line, "cannot write p.state");
    child.kill().unwrap();
    child.wait().unwrap();
    std::fs::remove_file(sandbox.path("stall")).unwrap();
    assert_eq!(sandbox.run(&line), unbroken);
    assert_eq!(sandbox.read("p.state"), sandbox.read("whole"));
    assert_eq!(sandbox.read("p.html"), sandbox.read("whole.html"));
}

#[cfg(unix)]
#[test]
fn a_signal_prints_the_values_so_far() {
    use nix::sys::signal::{kill, Signal};

    let sandbox = sandbox();
    let child = stalled_run(&sandbox, &format!("{TUNE} --games 40 --json"));
    kill(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    let output = child.wait_with_output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!([&result["games"], &result["faults"]], [10, 0]);
    assert_eq!(result["interrupted"], true);
}

#[test]
fn what_a_power_cut_leaves_resumes() {
    let (sandbox, line) = (sandbox(), format!("{TUNE} --games 6 --resume"));
    let (result, state) = (sandbox.run(&line), sandbox.read("p.state"));
    for kept in [0, 5, 18, 60, state.len() - 31, state.len() - 30, state.len() - 1] {
        for zeros in [0, 300] {
            sandbox.write("p.state", state[..kept].to_owned() + &"\0".repeat(zeros * kept.min(1)));
            assert_eq!(sandbox.run(&line), result, "{kept}");
            assert_eq!(sandbox.read("p.state"), state);
        }
    }
    sandbox.write("p.state", state.replace("\n2 ", "\n\0\0"));
    assert_has(&sandbox.run(&line), "Games: 6 of 6");
}

#[test]
fn other_settings_and_other_files_are_left_alone() {
    let (sandbox, line) = (sandbox(), format!("{TUNE} --games 2"));
    sandbox.run(&line);
    let state = sandbox.read("p.state");
    sandbox.write("notes", "mine");
    for (flags, message) in [
        ("", "add --resume"),
        ("--resume --seed 2", "This command has: seed 2"),
        ("--resume --openings centre", "openings centre"),
        ("--resume --adjudicate", "played without --adjudicate"),
        ("--resume --gamma 0.2", "gamma 0.2"),
        ("--resume --option Ponder=true", "option.Ponder=true"),
        ("--resume --state notes", "is not the state"),
        ("--resume --plot notes", "is not a Ninefold tuning plot"),
        ("--state ./p.txt", "same file"),
        ("--resume --plot p.state", "same file"),
        ("--resume --log p.state", "same file"),
    ] {
        sandbox.refuse(&format!("{line} {flags}"), message);
    }
    sandbox.write("p.txt", PARAMETERS.lines().next().unwrap());
    sandbox.refuse(&format!("{line} --resume"), "This command has: no more parameters");
    assert_eq!([sandbox.read("p.state"), sandbox.read("notes")], [state.as_str(), "mine"]);
    sandbox.write("p.state", state.replacen("tuning 1", "tuning 2", 1));
    sandbox.refuse(&format!("{line} --resume"), "later release");
}

/// The values follow from the seed's draws, so those must never change.
#[test]
fn a_state_of_version_1_gives_its_values() {
    let sandbox = sandbox();
    sandbox.write("p.state", include_str!("version-1.state"));
    let line = "tune p.txt --engine cmd=./gone --movetime 10 --games 8 --resume --format openbench";
    assert_eq!(sandbox.run(line), "Bias, 0.7152\nDepth, 4\n");
}

#[test]
fn a_state_without_a_fingerprint_resumes_and_gains_one() {
    let sandbox = Sandbox::new();
    let released = include_str!("unfingerprinted.state");
    let unfinished = released.strip_suffix("4 1 0 1 0\n").unwrap();
    sandbox.write("p.txt", "Exploration, float, 1.25, 0.5, 3, 0.25, 0.02");
    sandbox.write("p.state", unfinished);
    assert_has(&sandbox.run("tune p.txt --option Hash=1 --nodes 5 --games 8 --resume"), "8 of 8");
    assert!(sandbox.read("p.state").strip_prefix(unfinished).unwrap().starts_with("fingerprint "));
}

#[test]
fn an_engine_whose_file_has_changed_cannot_resume() {
    let (sandbox, line) = (sandbox(), format!("{TUNE} arg=plain arg=weights --games 4 --resume"));
    sandbox.write("weights", "1");
    let result = sandbox.run(&line);
    let state = sandbox.read("p.state");
    sandbox.write("weights", "2");
    assert_eq!(sandbox.run(&line), result, "a finished run still gives its values");
    sandbox.write("p.state", &state[..state.len() - 3]);
    sandbox.refuse(&line, "weights has changed since");
    sandbox.write("weights", "1");
    assert_eq!(sandbox.run(&line), result);
}
