//! Node limits and seeds make these matches repeat exactly.

use crate::support::{assert_has, tags, Sandbox};

/// The share of the points that the first player takes.
fn score(first: &str, second: &str, games: u32) -> f64 {
    let sandbox = Sandbox::new();
    sandbox.run(&format!(
        "match --engine name=a option.{first} --engine name=b option.{second} --each option.Hash=4 \
         --games {games} --nodes 3000 --pgn games.pgn"
    ));
    let pgn = sandbox.read("games.pgn");
    let points =
        tags(&pgn, "White").into_iter().zip(tags(&pgn, "Result")).map(|(x, result)| {
            match (x.as_str(), result.as_str()) {
                ("a", "1-0") | ("b", "0-1") => 1.0,
                (_, "1/2-1/2") => 0.5,
                _ => 0.0,
            }
        });
    points.sum::<f64>() / f64::from(games)
}

#[test]
fn each_level_beats_the_one_below() {
    for level in 2..=8 {
        let games = if level == 8 { 20 } else { 60 };
        let score = score(&format!("Level={level}"), &format!("Level={}", level - 1), games);
        assert!(score > 0.5, "level {level} scores {score}");
    }
}

#[test]
fn the_lowest_level_is_near_random_play() {
    let score = score("Level=1", "Search=random", 200);
    assert!((0.4..0.7).contains(&score), "{score}");
}

#[test]
fn a_level_is_the_same_player_in_a_match_and_in_the_terminal() {
    let sandbox = Sandbox::new();
    for seed in 0..6 {
        sandbox.run(&format!(
            "match --engine name=a option.Level=4 option.Seed={seed} --engine option.Search=random \
             --each option.Hash=4 --games 1 --nodes 3000 --openings empty --pgn {seed}.pgn"
        ));
        let pgn = sandbox.read(&format!("{seed}.pgn"));
        let first = &pgn.split_once("\n1. ").unwrap().1[..2];
        let flags = format!("--side o --level 4 --seed {seed} --movetime 60000 --option Hash=4");
        assert_has(&sandbox.run(&format!("play {flags}")), &format!("X plays {first}."));
    }
}
