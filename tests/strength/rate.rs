use serde_json::Value;

use crate::own_bot;
use crate::support::{assert_has, Sandbox};

fn interval(rated: &Value) -> std::ops::RangeInclusive<f64> {
    let [low, value, high] =
        ["low", "value", "high"].map(|key| rated["rating"][key].as_f64().unwrap());
    assert!(low < value && value < high, "{rated}");
    low..=high
}

/// If this fails, ratings no longer mean what they did. Mend the cause, not the checksum.
#[test]
fn the_opponents_play_as_they_always_have() {
    let sandbox = Sandbox::new();
    let mut moves = String::new();
    for (x, o) in [(0, 1), (2, 3), (4, 5), (6, 7), (8, 9), (10, 0)] {
        let [x, o] = [x, o].map(|rung| own_bot(&format!("yardstick {rung}")));
        sandbox.run(&format!("match {x} {o} --openings empty --games 1 --pgn games.pgn"));
        moves += &sandbox.run("convert games.pgn --to indices");
        std::fs::remove_file(sandbox.path("games.pgn")).unwrap();
    }
    assert_eq!(crc32fast::hash(moves.as_bytes()), 0xb306_275e, "{moves}");
}

#[test]
fn random_play_is_near_zero_and_the_same_seed_gives_the_same_rating() {
    let rate = || {
        Sandbox::new().json("rate --engine option.Search=random option.Hash=1 nodes=1 --games 100")
    };
    let rated = rate();
    assert!(interval(&rated).contains(&0.0) && *interval(&rated).end() < 150.0, "{rated}");
    assert_eq!([&rated["games"], &rated["faults"], &rated["equal"]["level"]], [100, 0, 1]);
    assert_eq!(rated["above_scale"], false);
    assert_eq!(rate(), rated);
}

#[test]
fn a_bot_is_matched_with_its_equals() {
    let rated =
        Sandbox::new().json(&format!("rate {} --games 60 --concurrency 2", own_bot("yardstick 5")));
    let opponents = rated["opponents"].as_array().unwrap();
    let own_rating =
        &opponents.iter().find(|it| it["rung"] == 5).expect("it meets itself")["rating"];
    let (own_rating, rating) =
        (own_rating.as_f64().unwrap(), rated["rating"]["value"].as_f64().unwrap());
    assert!((own_rating - rating).abs() < 200.0, "{rated}");
}

#[test]
fn a_fault_is_a_loss_and_is_named() {
    let sandbox = Sandbox::new();
    let report = sandbox.run(&format!("rate {} name=broken --games 4", own_bot("--version")));
    assert_has(&report, "It lost 4 games by a fault. The first: broken ");
    assert!(report.contains("[-1000, ") && !report.contains("as strong as"), "{report}");
    sandbox.refuse("rate --engine cmd=./no-such-bot", "no-such-bot");
    sandbox.refuse("rate", "--engine");
}
