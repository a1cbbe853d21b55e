//! No training command destroys or poisons what it reads.

use std::fs;
use std::process::Stdio;

use tempfile::tempdir;

use crate::{command, read, refuse, succeed, SMALL};

#[test]
fn of_two_jobs_with_one_output_only_one_gets_it() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    let job = |seed, out: &str| {
        let flags = format!("--games 40 --nodes 50 --threads 1 --seed {seed} --out {out}");
        format!("train selfplay --network TRAINED {flags}")
    };
    let jobs = [1, 2].map(|seed| command(at, &job(seed, "both")).stderr(Stdio::null()).spawn());
    let succeeded = jobs.map(|job| job.unwrap().wait().unwrap().success());
    assert_ne!(succeeded[0], succeeded[1]);
    succeed(at, &job(if succeeded[0] { 1 } else { 2 }, "alone"));
    assert!(read(at, "both") == read(at, "alone"));
}

#[test]
fn a_run_does_not_start_from_a_file_that_it_writes() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, "train --dir run --generations 0");
    let before = read(at, "run/latest.net");
    fs::hard_link(at.join("run/latest.net"), at.join("link.net")).unwrap();
    for from in ["run/latest.net", "./run/../run/best.net", "link.net"] {
        refuse(at, &format!("train --dir run --from {from} {SMALL}"), "which this command reads");
    }
    assert!(read(at, "run/latest.net") == before);

    fs::create_dir(at.join("mine")).unwrap();
    fs::write(at.join("mine/best.net"), &before).unwrap();
    refuse(at, "train --dir mine", "no checkpoint");
}

#[test]
fn a_run_takes_in_nothing_of_other_rules() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, &format!("train --dir run --generations 1 {SMALL}"));
    succeed(at, &format!("train --dir open --rules open --generations 1 {SMALL}"));
    let checkpoint = read(at, "run/checkpoint");
    for (foreign, name) in [
        ("000001.games", "000002.games"),
        ("000001.games", "000001.games"),
        ("best.net", "best.net"),
    ] {
        fs::copy(at.join("open").join(foreign), at.join("run").join(name)).unwrap();
        let cause = format!("{name} has open rules, and the run standard");
        refuse(at, &format!("train --dir run --generations 2 {SMALL}"), &cause);
        assert!(read(at, "run/checkpoint") == checkpoint);
    }
}

#[test]
fn numbers_that_would_ruin_the_weights_are_refused() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    for flag in ["--rate=1e39", "--rate=1.5", "--rate=0", "--rate=inf", "--passes=1e300"] {
        refuse(at, &format!("train --dir run {flag}"), "above zero, and at most");
    }

    succeed(at, "train --dir run --generations 0");
    let mut bytes = read(at, "run/checkpoint");
    bytes.truncate(bytes.len() - 8);
    bytes.extend(f32::NAN.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    fs::write(at.join("run/checkpoint"), bytes).unwrap();
    let network = read(at, "run/latest.net");
    refuse(at, "train --dir run", "NaNs");
    assert!(read(at, "run/latest.net") == network);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_stops_no_work() {
    let folder = tempdir().unwrap();
    for words in [
        &format!("train --dir run --generations 1 {SMALL}"),
        &format!("train --dir run --generations 2 {SMALL}"),
        "train fit run/000002.games --out fit.net",
        "train selfplay --network fit.net --games 1 --nodes 8 --out new.games",
        "train network --out built-in.net",
    ] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        assert!(command(folder.path(), words).stderr(full).status().unwrap().success(), "{words}");
    }
}
