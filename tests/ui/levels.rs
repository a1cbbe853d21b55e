//! Node limits and seeds make these matches repeat exactly.

use std::fs::File;

use ninefold::unstable::SlicedEngine;
use ninefold::Square;
use serde_json::{json, Value};

use crate::support::{tags, Sandbox};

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

fn moves_of(pgn: &str) -> Vec<Square> {
    pgn.split_once("\n\n").unwrap().1.split_whitespace().filter_map(|it| it.parse().ok()).collect()
}

/// The move that the static site makes after `moves`.
fn site_move(site: &mut SlicedEngine, moves: &[Square], level: u8, seed: u8) -> String {
    let moves: Vec<_> = moves.iter().map(Square::to_string).collect();
    let request = json!({ "game": { "moves": moves }, "level": level, "seed": seed });
    site.start(request.to_string().as_bytes()).unwrap();
    loop {
        let message: Value = serde_json::from_str(&site.slice().unwrap()).unwrap();
        if let Some(square) = message["line"]["moves"][0].as_str() {
            return square.into();
        }
    }
}

#[test]
fn a_level_plays_the_same_game_in_a_match_in_the_terminal_with_hints_and_on_the_site() {
    let mut site = SlicedEngine::new().unwrap();
    for (level, seed) in [(4, 1), (6, 2), (7, 3)] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!(
            "match --engine name=a option.Level={level} option.Seed={seed} --engine \
             option.Search=random --each option.Hash=4 --games 1 --nodes 3000 --openings empty \
             --pgn match.pgn"
        ));
        let game = moves_of(&sandbox.read("match.pgn"));
        assert!(game.len() >= 17);

        let mut typed = Vec::new();
        for (index, reply) in game.iter().skip(1).step_by(2).enumerate() {
            typed.push(if index % 8 == 2 {
                format!("hint\n{reply}\n")
            } else {
                format!("{reply}\n")
            });
        }
        sandbox.write("typed", typed.concat());
        let flags =
            format!("--side o --level {level} --seed {seed} --movetime 500 --option Hash=4");
        let mut play = sandbox.command(&format!("play {flags} --pgn play.pgn"));
        assert!(play
            .stdin(File::open(sandbox.path("typed")).unwrap())
            .output()
            .unwrap()
            .status
            .success());
        assert_eq!(moves_of(&sandbox.read("play.pgn")), game);

        for ply in (0..game.len()).step_by(2) {
            assert_eq!(site_move(&mut site, &game[..ply], level, seed), game[ply].to_string());
        }
    }
}
