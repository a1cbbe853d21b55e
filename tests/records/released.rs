//! `released.pgn` has two games of `match` and one of `play`, as version 0.1.0 wrote them.

use std::collections::BTreeSet;

use crate::support::{tags, text, Sandbox};

const RELEASED: &str = include_str!("released.pgn");

/// All but the tags and the move numbers.
fn words(pgn: &str) -> Vec<&str> {
    let lines = pgn.lines().filter(|line| !line.starts_with('['));
    lines.flat_map(str::split_whitespace).filter(|word| !word.ends_with('.')).collect()
}

#[test]
fn every_tag_move_and_comment_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("old.pgn", RELEASED);
    let output = sandbox.output("convert old.pgn");
    assert_eq!((output.status.code(), text(&output.stderr).as_str()), (Some(0), ""));
    let new = text(&output.stdout);
    assert_eq!(words(&new), words(RELEASED));
    assert_eq!(tags(&new, "Result"), ["1-0", "1-0", "*"]);
    for (old, new) in RELEASED.split("\n\n").zip(new.split("\n\n")).step_by(2) {
        let [old, new] = [old, new].map(|head| head.lines().collect::<BTreeSet<_>>());
        assert!(old.is_subset(&new), "{:?}", old.difference(&new));
    }
    sandbox.write("new.pgn", &new);
    assert_eq!(sandbox.run("convert new.pgn"), new);
    assert_eq!(sandbox.json("report new.pgn"), sandbox.json("report old.pgn"));
}
