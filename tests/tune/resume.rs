//! The state file.

use std::process::Stdio;

use crate::support::{assert_has, wait_until};
use crate::{sandbox, PARAMETERS, TUNE};

#[test]
fn a_killed_run_ends_as_an_unbroken_one() {
    let (sandbox, line) = (sandbox(), format!("{TUNE} --games 100"));
    let unbroken = sandbox.run(&format!("{line} --state whole"));

    let mut command = sandbox.command(&format!("{line} --resume"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.read("p.state").lines().count() > 15);
    sandbox.refuse(&format!("{line} --resume"), "p.state");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.run(&format!("{line} --resume")), unbroken);
    assert_eq!(sandbox.read("p.state"), sandbox.read("whole"));
    assert_eq!(sandbox.read("p.html"), sandbox.read("whole.html"));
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
