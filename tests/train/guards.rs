//! No training command destroys or poisons what it reads.

use std::fs;
use std::process::Stdio;

use crate::{sandbox, SMALL};

#[test]
fn of_two_jobs_with_one_output_only_one_gets_it() {
    let at = sandbox();
    let job = |seed, out: &str| {
        let flags = format!("--games 40 --nodes 50 --threads 1 --seed {seed} --out {out}");
        format!("train selfplay --network trained.net {flags}")
    };
    let jobs = [1, 2].map(|seed| at.command(&job(seed, "both")).stderr(Stdio::null()).spawn());
    let succeeded = jobs.map(|job| job.unwrap().wait().unwrap().success());
    assert_ne!(succeeded[0], succeeded[1]);
    at.said(&job(if succeeded[0] { 1 } else { 2 }, "alone"));
    assert!(at.bytes("both") == at.bytes("alone"));
}

#[test]
fn a_run_does_not_start_from_a_file_that_it_writes() {
    let at = sandbox();
    at.said("train --dir run --generations 0");
    let before = at.bytes("run/latest.net");
    fs::hard_link(at.path("run/latest.net"), at.path("link.net")).unwrap();
    for from in ["run/latest.net", "./run/../run/best.net", "link.net"] {
        at.refuse(&format!("train --dir run --from {from} {SMALL}"), "which this command reads");
    }
    assert!(at.bytes("run/latest.net") == before);

    fs::create_dir(at.path("mine")).unwrap();
    at.write("mine/best.net", &before);
    at.refuse("train --dir mine", "no checkpoint");
}

#[test]
fn a_run_takes_in_nothing_of_other_rules() {
    let at = sandbox();
    at.said(&format!("train --dir run --generations 1 {SMALL}"));
    at.said(&format!("train --dir open --rules open --generations 1 {SMALL}"));
    let checkpoint = at.bytes("run/checkpoint");
    for (foreign, name) in [
        ("000001.games", "000002.games"),
        ("000001.games", "000001.games"),
        ("best.net", "best.net"),
    ] {
        fs::copy(at.path("open").join(foreign), at.path("run").join(name)).unwrap();
        let cause = format!("{name} has open rules, and the run standard");
        at.refuse(&format!("train --dir run --generations 2 {SMALL}"), &cause);
        assert!(at.bytes("run/checkpoint") == checkpoint);
    }
}

#[test]
fn numbers_that_would_ruin_the_weights_are_refused() {
    let at = sandbox();
    for flag in ["--rate=1e39", "--rate=1.5", "--rate=0", "--rate=inf", "--passes=1e300"] {
        at.refuse(&format!("train --dir run {flag}"), "above zero, and at most");
    }

    at.said("train --dir run --generations 0");
    let mut bytes = at.bytes("run/checkpoint");
    bytes.truncate(bytes.len() - 8);
    bytes.extend(f32::NAN.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    at.write("run/checkpoint", bytes);
    let network = at.bytes("run/latest.net");
    at.refuse("train --dir run", "NaNs");
    assert!(at.bytes("run/latest.net") == network);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_stops_no_work() {
    let at = sandbox();
    for words in [
        &format!("train --dir run --generations 1 {SMALL}"),
        &format!("train --dir run --generations 2 {SMALL}"),
        "train fit run/000002.games --out fit.net",
        "train selfplay --network fit.net --games 1 --nodes 8 --out new.games",
        "train network --out built-in.net",
    ] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        assert!(at.command(words).stderr(full).status().unwrap().success(), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn self_play_that_is_told_to_end_keeps_its_games() {
    use nix::sys::signal::{kill, Signal};
    use nix::unistd::Pid;

    let at = sandbox();
    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        // Nothing shows when the first game is over, so it gets ever longer.
        let kept = (0..8).find_map(|attempt| {
            let name = format!("{signal}-{attempt}");
            let flags =
                format!("--labels plies --games 1000000 --nodes 8 --threads 1 --out {name}");
            let mut command = at.command(&format!("train selfplay --network trained.net {flags}"));
            let child = command.stderr(Stdio::piped()).spawn().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(400 << attempt));
            kill(Pid::from_raw(child.id() as i32), signal).unwrap();
            let output = child.wait_with_output().unwrap();
            let mut games = 0;
            ninefold::unstable::Games::read(&at.path(&name)).ok()?.for_each(|_| games += 1);
            Some((games, output))
        });
        let (games, output) = kept.unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(crate::text(&output.stderr).contains(&format!(" {games} of the 1000000 games")));
    }
}
