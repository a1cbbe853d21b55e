//! A run measures itself, and keeps its best network.

use std::fs;

use crate::{sandbox, SMALL};

#[test]
fn a_network_that_has_learnt_becomes_the_best() {
    let at = sandbox();
    // Good games that lie ready spare the test the time to learn from its own.
    at.said("train --dir run --generations 0");
    at.said("train selfplay --network trained.net --labels plies --games 1500 --nodes 8 --out run/000001.games");
    let said = at.said("train --dir run --generations 1 --passes 1 --batch 512 --threads 1");
    assert!(said.contains("Elo +") && said.contains("the new best"), "{said}");
    assert!(at.bytes("run/best.net") == at.bytes("run/latest.net"));
}

#[test]
fn a_ruined_network_never_replaces_the_start() {
    let at = sandbox();
    at.said("train --dir start --from trained.net --generations 0");
    let flags = "--games 2 --nodes 16 --batch 4 --passes 2 --rate 1 --generations 1";
    let said = at.said(&format!("train --dir run --from trained.net {flags}"));
    assert!(said.contains("weaker, so the best stays"), "{said}");
    assert!(at.bytes("run/best.net") == at.bytes("start/best.net"));
    assert!(at.bytes("run/best.net") != at.bytes("run/latest.net"));
}

#[test]
fn after_a_defeat_a_run_goes_back_to_the_best_network_at_a_lower_rate() {
    let at = sandbox();
    at.said("train --dir run --generations 0");
    fs::copy(at.path("trained.net"), at.path("run/best.net")).unwrap();
    let said = at.said(&format!("train --dir run --generations 1 {SMALL}"));
    assert!(said.contains("goes back to the best"), "{said}");
    let [best, latest] = [at.bytes("run/best.net"), at.bytes("run/latest.net")];
    assert!(best[16..best.len() - 4] == latest[22..latest.len() - 4]);

    let checkpoint = at.bytes("run/checkpoint");
    let count = |index: usize| u64::from_le_bytes(checkpoint[22..].as_chunks().0[index]);
    let (positions, experience) = (count(1), count(3));
    assert_eq!(experience, 4 * positions);
}
