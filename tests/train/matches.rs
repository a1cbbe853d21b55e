//! A run measures itself, and keeps its best network.

use std::fs;

use tempfile::tempdir;

use crate::{read, succeed, SMALL, TRAINED};

#[test]
fn a_network_that_has_learnt_becomes_the_best() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    // Good games that lie ready spare the test the time to learn from its own.
    succeed(at, "train --dir run --generations 0");
    succeed(at, "train selfplay --network TRAINED --games 1500 --nodes 8 --out run/000001.games");
    let said = succeed(at, "train --dir run --generations 1 --passes 1 --batch 512 --threads 1");
    assert!(said.contains("Elo +") && said.contains("the new best"), "{said}");
    assert!(read(at, "run/best.net") == read(at, "run/latest.net"));
}

#[test]
fn a_ruined_network_never_replaces_the_start() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, "train --dir start --from TRAINED --generations 0");
    let flags = "--games 2 --nodes 16 --batch 4 --passes 2 --rate 1 --generations 1";
    let said = succeed(at, &format!("train --dir run --from TRAINED {flags}"));
    assert!(said.contains("weaker, so the best stays"), "{said}");
    assert!(read(at, "run/best.net") == read(at, "start/best.net"));
    assert!(read(at, "run/best.net") != read(at, "run/latest.net"));
}

#[test]
fn after_a_defeat_a_run_goes_back_to_the_best_network_at_a_lower_rate() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, "train --dir run --generations 0");
    fs::copy(TRAINED, at.join("run/best.net")).unwrap();
    let said = succeed(at, &format!("train --dir run --generations 1 {SMALL}"));
    assert!(said.contains("goes back to the best"), "{said}");
    let [best, latest] = [read(at, "run/best.net"), read(at, "run/latest.net")];
    assert!(best[16..best.len() - 4] == latest[22..latest.len() - 4]);

    let checkpoint = read(at, "run/checkpoint");
    let count = |index: usize| u64::from_le_bytes(checkpoint[22..].as_chunks().0[index]);
    let (positions, experience) = (count(1), count(3));
    assert_eq!(experience, 4 * positions);
}
