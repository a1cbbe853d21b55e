//! The loop and its two halves.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::{sandbox, text, SMALL};

fn wait_for_a_generation(child: &mut Child) {
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().starts_with("generation"));
}

#[test]
fn a_killed_run_resumes_and_ends_as_if_nothing_had_happened() {
    let at = sandbox();
    at.said(&format!("train --dir whole --generations 6 {SMALL}"));

    let resume = format!("train --dir killed --generations 6 {SMALL}");
    for _ in 0..2 {
        let mut child = at.command(&resume).stderr(Stdio::piped()).spawn().unwrap();
        wait_for_a_generation(&mut child);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(at.said(&resume).contains("resuming from generation"));
    for file in ["best.net", "latest.net", "checkpoint", "000006.games"] {
        let [whole, killed] =
            ["whole", "killed"].map(|run| fs::read(at.path(run).join(file)).unwrap());
        assert!(whole == killed, "{file}");
    }
}

#[test]
fn every_rule_set_trains_a_network_that_the_engine_plays() {
    let at = sandbox();
    for rules in ["classic", "open", "tictacku"] {
        at.said(&format!(
            "train --dir {rules} --rules {rules} --from trained.net --generations 1 {SMALL}"
        ));
        let options = format!("--option Rules={rules} --option EvalFile={rules}/latest.net");
        assert!(at.said(&format!("bench --nodes 100 {options}")).contains(" nodes "));
        at.refuse(
            &format!("train --dir {rules} --rules standard"),
            &format!("is for {rules} rules"),
        );
    }
}

#[test]
fn a_run_keeps_to_its_time_and_to_itself() {
    let at = sandbox();
    assert!(at.said(&format!("train --dir run --minutes 0.005 {SMALL}")).contains("latest.net"));

    let mut first =
        at.command(&format!("train --dir run {SMALL}")).stderr(Stdio::piped()).spawn().unwrap();
    wait_for_a_generation(&mut first);
    let second = at.output("train --dir run --generations 0");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(!second.status.success() && text(&second.stderr).contains("another run"), "{second:?}");

    fs::remove_file(at.path("run/checkpoint")).unwrap();
    at.refuse("train --dir run", "no checkpoint");
}

#[test]
fn self_play_follows_its_seed_and_fitting_reads_the_files_together() {
    let at = sandbox();
    let play = |flags: &str, out: &str| {
        at.said(&format!(
            "train selfplay --network trained.net --games 10 --nodes 16 {flags} --out {out}"
        ));
        at.bytes(out)
    };
    let first = play("--seed 1 --threads 1", "1.games");
    assert!(first == play("--seed 1 --threads 3", "same.games"));
    assert!(first != play("--seed 2", "2.games"));
    play("--rules open", "open.games");

    let fit = |files: &str, out: &str| {
        at.said(&format!(
            "train fit {files} --passes 1 --batch 256 --rate 1 --from trained.net --out {out}"
        ));
        at.bytes(out)
    };
    assert!(fit("1.games", "one.net") != fit("1.games 2.games", "both.net"));
    at.refuse("train fit 1.games open.games --out mixed.net", "open.games has open rules");
    at.refuse("train fit 1.games --out one.net", "one.net: it exists");
    at.refuse("train fit one.net --out new.net", "not a Ninefold self-play file");
    at.refuse("train fit 1.games --out nowhere/new.net", "cannot write nowhere/new.net");
    at.refuse("train fit 1.games --out new/", "names a folder");
    at.refuse("train fit 1.games --rate nan --out new.net", "above zero");
}

#[test]
fn a_new_network_takes_the_shape_that_is_asked_for() {
    let at = sandbox();
    let shape = "--shape Image=128,hidden=32,phases=2";
    at.said(&format!("train --dir run {shape} --generations 1 {SMALL}"));
    at.said(&format!("train --dir run --generations 2 {SMALL}"));
    at.said(&format!("train fit run/000001.games {shape} --out fit.net"));
    for file in ["run/latest.net", "fit.net"] {
        assert_eq!(at.bytes(file)[10..22], [44, 0, 96, 0, 32, 0, 128, 0, 32, 0, 8, 0]);
        at.said(&format!("bench --nodes 20 --option EvalFile={file}"));
    }
    at.refuse("train --dir run --shape image=64", "has the shape encoder=96,code=32,image=128");
    at.refuse("train --dir new --shape image=100", "image 64, 128, 192 or 256");
    at.refuse("train --dir new --shape depth=3", "none of encoder");
    at.refuse("train --dir new --shape 96,32", "a name and a number");
    at.refuse("train --dir new --shape code=64 --from builtin", "cannot be used with");
}

#[test]
fn a_fit_says_when_it_has_too_few_games() {
    let at = sandbox();
    at.said("train selfplay --network trained.net --games 10 --nodes 16 --out few.games");
    let said = at.said("train fit few.games --from trained.net --out same.net");
    assert!(said.contains("weights changed: 0 of") && said.contains("too few"), "{said}");
    assert!(at.said("train fit few.games --out young.net").contains("too few"));
    let flags = "--passes 3 --batch 16 --rate 0.01";
    let said = at.said(&format!("train fit few.games --from trained.net {flags} --out new.net"));
    assert!(!said.contains("warning"), "{said}");
}
