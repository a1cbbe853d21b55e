//! The loop and its two halves.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use tempfile::tempdir;

use crate::{command, refuse, succeed};

const SMALL: &str = "--games 20 --nodes 16 --passes 1 --batch 512 --threads 1";

fn wait_for_a_generation(child: &mut Child) {
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().starts_with("generation"));
}

#[test]
fn a_killed_run_resumes_and_ends_as_if_nothing_had_happened() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, &format!("train --dir whole --generations 6 {SMALL}"));

    let resume = format!("train --dir killed --generations 6 {SMALL}");
    for _ in 0..2 {
        let mut child = command(at, &resume).stderr(Stdio::piped()).spawn().unwrap();
        wait_for_a_generation(&mut child);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(succeed(at, &resume).contains("resuming from generation"));
    for file in ["latest.net", "checkpoint", "000006.games"] {
        let [whole, killed] =
            ["whole", "killed"].map(|run| fs::read(at.join(run).join(file)).unwrap());
        assert!(whole == killed, "{file}");
    }
}

#[test]
fn every_rule_set_trains_a_network_that_the_engine_plays() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    for rules in ["classic", "open", "tictacku"] {
        succeed(
            at,
            &format!("train --dir {rules} --rules {rules} --from SHIPPED --generations 1 {SMALL}"),
        );
        let options = format!("--option Rules={rules} --option EvalFile={rules}/latest.net");
        assert!(succeed(at, &format!("bench --nodes 100 {options}")).contains(" nodes "));
        refuse(
            at,
            &format!("train --dir {rules} --rules standard"),
            &format!("is for {rules} rules"),
        );
    }
}

#[test]
fn a_run_keeps_to_its_time_and_to_itself() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    assert!(succeed(at, &format!("train --dir run --minutes 0.005 {SMALL}")).contains("latest.net"));

    let mut first =
        command(at, &format!("train --dir run {SMALL}")).stderr(Stdio::piped()).spawn().unwrap();
    wait_for_a_generation(&mut first);
    let second = crate::run(at, "train --dir run --generations 0");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(!second.0 && second.1.contains("another run"), "{second:?}");

    fs::remove_file(at.join("run/checkpoint")).unwrap();
    refuse(at, "train --dir run", "no checkpoint");
}

#[test]
fn self_play_follows_its_seed_and_fitting_reads_the_files_together() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    let play = |flags: &str, out: &str| {
        succeed(
            at,
            &format!("train selfplay --network SHIPPED --games 10 --nodes 16 {flags} --out {out}"),
        );
        fs::read(at.join(out)).unwrap()
    };
    let first = play("--seed 1 --threads 1", "1.games");
    assert!(first == play("--seed 1 --threads 3", "same.games"));
    assert!(first != play("--seed 2", "2.games"));
    play("--rules open", "open.games");

    let fit = |files: &str, out: &str| {
        succeed(
            at,
            &format!(
                "train fit {files} --passes 1 --batch 256 --rate 1 --from SHIPPED --out {out}"
            ),
        );
        fs::read(at.join(out)).unwrap()
    };
    assert!(fit("1.games", "one.net") != fit("1.games 2.games", "both.net"));
    refuse(at, "train fit 1.games open.games --out mixed.net", "open.games has open rules");
    refuse(at, "train fit 1.games --out one.net", "one.net: it exists");
    refuse(at, "train fit one.net --out new.net", "not a Ninefold self-play file");
    refuse(at, "train fit 1.games --out nowhere/new.net", "cannot write nowhere/new.net");
    refuse(at, "train fit 1.games --out new/", "names a folder");
    refuse(at, "train fit 1.games --rate nan --out new.net", "above zero");
}
