//! Files of earlier releases.

use std::fs;
use std::path::Path;

use ninefold::unstable::{Choice, Games};
use ninefold::Rules;

use crate::{sandbox, Sandbox, RELEASED};

fn copy_released(at: &Sandbox) {
    for file in ["standard.net", "checkpoint", "000001.games"] {
        fs::copy(Path::new(RELEASED).join(file), at.path(file)).unwrap();
    }
}

#[test]
fn a_network_of_version_2_keeps_every_weight() {
    let at = sandbox();
    copy_released(&at);
    at.said("train --dir run --from standard.net --generations 0");
    let [old, new] = ["standard.net", "run/latest.net"].map(|it| at.bytes(it));
    assert_eq!(new[8..22], [3, 0, 44, 0, 96, 0, 32, 0, 64, 0, 64, 0, 4, 0]);
    assert!(new[22..new.len() - 4] == old[16..old.len() - 4]);
    let nodes = |file: &str| {
        let said = at.said(&format!("bench --nodes 50 --option EvalFile={file}"));
        said.lines().find_map(|line| Some(line.split_once(" nodes ")?.0.to_owned())).unwrap()
    };
    assert_eq!(nodes("standard.net"), nodes("run/latest.net"));
}

#[test]
fn a_run_of_the_first_release_resumes_with_its_games() {
    let at = sandbox();
    copy_released(&at);
    let said = at.said("train --dir . --generations 2 --games 2 --nodes 8 --threads 1");
    assert!(
        said.contains("resuming from generation 1") && said.contains("generation 2:"),
        "{said}"
    );
}

#[test]
fn the_library_reads_self_play_files() {
    let games = Games::read(&Path::new(RELEASED).join("000001.games")).unwrap();
    let mut count = 0;
    games.for_each(|plies| {
        count += 1;
        for ply in plies.iter().filter(|ply| ply.choice != Choice::Opening) {
            assert_eq!(ply.policy.len(), ply.position.legal_moves().len());
        }
    });
    assert_eq!((games.rules, count), (Rules::Standard, 4));
}
