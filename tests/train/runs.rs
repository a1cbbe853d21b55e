//! The loop and its two halves.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use tempfile::tempdir;

use crate::{command, read, refuse, succeed, SMALL};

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
    for file in ["best.net", "latest.net", "checkpoint", "000006.games"] {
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
            &format!("train --dir {rules} --rules {rules} --from TRAINED --generations 1 {SMALL}"),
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
            &format!("train selfplay --network TRAINED --games 10 --nodes 16 {flags} --out {out}"),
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
                "train fit {files} --passes 1 --batch 256 --rate 1 --from TRAINED --out {out}"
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

#[test]
fn a_new_network_takes_the_shape_that_is_asked_for() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    let shape = "--shape Image=128,hidden=32,phases=2";
    succeed(at, &format!("train --dir run {shape} --generations 1 {SMALL}"));
    succeed(at, &format!("train --dir run --generations 2 {SMALL}"));
    succeed(at, &format!("train fit run/000001.games {shape} --out fit.net"));
    for file in ["run/latest.net", "fit.net"] {
        assert_eq!(read(at, file)[10..22], [44, 0, 96, 0, 32, 0, 128, 0, 32, 0, 8, 0]);
        succeed(at, &format!("bench --nodes 20 --option EvalFile={file}"));
    }
    refuse(at, "train --dir run --shape image=64", "has the shape encoder=96,code=32,image=128");
    refuse(at, "train --dir new --shape image=100", "image 64, 128, 192 or 256");
    refuse(at, "train --dir new --shape depth=3", "none of encoder");
    refuse(at, "train --dir new --shape 96,32", "a name and a number");
    refuse(at, "train --dir new --shape code=64 --from builtin", "cannot be used with");
}

#[test]
fn a_fit_says_when_it_has_too_few_games() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, "train selfplay --network TRAINED --games 10 --nodes 16 --out few.games");
    let said = succeed(at, "train fit few.games --from TRAINED --out same.net");
    assert!(said.contains("weights changed: 0 of") && said.contains("too few"), "{said}");
    assert!(succeed(at, "train fit few.games --out young.net").contains("too few"));
    let flags = "--passes 3 --batch 16 --rate 0.01";
    let said = succeed(at, &format!("train fit few.games --from TRAINED {flags} --out new.net"));
    assert!(!said.contains("warning"), "{said}");
}
