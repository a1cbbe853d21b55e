//! Which games count, and which make a pair.

use ninefold::{Outcome, Player, Square};
use serde_json::json;

use super::league::League;
use crate::support::{assert_has, text, Sandbox};

/// As the referee of version 0.1 wrote them: each game is round 1.1 of a match of its own.
fn referee_tags(seed: u32, id: &str) -> String {
    format!("[Event \"Ninefold match\"]\n[Round \"1.1\"]\n[Seed \"{seed}\"]\n[Match \"{id}\"]\n")
}

fn ended(league: &League) -> String {
    league.pgn.replace(" \n\n", " *\n\n")
}

#[test]
fn different_games_in_one_place_of_a_schedule_all_count() {
    let (sandbox, mut league) = (Sandbox::new(), League::new());
    for _ in 0..3 {
        league.game(&referee_tags(7, "1234abcd"), ["a", "b"], Outcome::Draw);
    }
    sandbox.write("g.pgn", ended(&league));
    sandbox.write("copy.pgn", ended(&league));
    let summary = sandbox.json("report g.pgn copy.pgn ./g.pgn");
    assert_eq!([&summary["games"], &summary["skipped"]["repeated"]], [3, 3]);
}

#[test]
fn referee_games_pair_by_their_seed_in_whatever_order_they_come() {
    let (sandbox, mut league) = (Sandbox::new(), League::new());
    let [x_wins, o_wins] = [Player::X, Player::O].map(Outcome::Win);
    league.game(&referee_tags(1, "a1"), ["a", "b"], x_wins);
    league.game(&referee_tags(2, "b2"), ["b", "a"], x_wins);
    league.game(&referee_tags(2, "a2"), ["a", "b"], o_wins);
    league.game(&referee_tags(3, "b3"), ["b", "a"], x_wins);
    league.game(&referee_tags(1, "b1"), ["b", "a"], o_wins);
    sandbox.write("game1.json", ended(&league));
    let pairing = &sandbox.json("report game1.json")["pairings"][0];
    assert_eq!([&pairing["pairs"], &pairing["unpaired"]], [&json!([1, 0, 0, 0, 1]), &json!(1)]);
}

#[test]
fn the_games_of_cg_brutaltester_with_swapped_sides_are_paired() {
    let sandbox = Sandbox::new();
    let (a, b) = ("\"'MOCK' codingame\"", "\"'MOCK'  codingame\"");
    for (game, (seed, [x, o])) in
        [(5, [a, b]), (5, [b, a]), (9, [a, b]), (9, [b, a])].iter().enumerate()
    {
        let bots = format!("-p1 {x} -p2 {o} --margin 60000");
        sandbox.run(&format!(
            "referee --format brutaltester {bots} -d seed={seed} -l game{game}.json"
        ));
    }
    let summary = sandbox.json("report game0.json game2.json game3.json game1.json");
    assert_eq!([&summary["games"], &summary["pairings"][0]["unpaired"]], [4, 0]);
}

#[test]
fn names_in_another_encoding_stay_apart_and_read_right_when_it_is_named() {
    let sandbox = Sandbox::new();
    let pgn = League::new().meet(["Иван", "Пётр"], [2, 0, 0]).pgn.clone();
    sandbox.write("g.pgn", encoding_rs::WINDOWS_1251.encode(&pgn).0);
    assert_has(&text(&sandbox.output("report g.pgn").stderr), "--encoding");
    assert_eq!(sandbox.json("report g.pgn")["engines"][0]["wins"], 2);
    let summary = sandbox.json("report g.pgn --encoding windows-1251");
    assert_eq!([0, 1].map(|engine| &summary["engines"][engine]["name"]), ["Иван", "Пётр"]);
}

#[test]
fn codingame_replays_and_links_to_uttt_ai_open_as_they_are() {
    let sandbox = Sandbox::new();
    // So short a game is won by a line, under CodinGame's rules and uttt.ai's alike.
    let mut league = League::new();
    let mut wins = std::iter::repeat_with(|| league.moves(Outcome::Win(Player::O)));
    let moves = wins.find(|moves| moves.split_whitespace().count() < 45).unwrap();
    let squares: Vec<Square> = moves.split_whitespace().map(|at| at.parse().unwrap()).collect();
    let frames = squares.iter().zip([0, 1].iter().cycle()).map(|(at, agent)| {
        json!({ "agentId": agent, "stdout": format!("{} {}\n", at.row(), at.column()) })
    });
    let agents = json!([
        { "index": 0, "codingamer": { "pseudo": "me" } },
        { "index": 1, "arenaboss": { "nickname": "Boss" } },
    ]);
    let replay = json!({ "frames": frames.collect::<Vec<_>>(), "agents": agents, "ranks": [1, 0] });
    sandbox.write("replay.json", json!({ "success": replay }).to_string());
    let boss = &sandbox.json("report replay.json")["engines"][1];
    assert_eq!([&boss["name"], &boss["wins"]], [&json!("Boss"), &json!(1)]);

    let actions = squares.iter().zip(["X", "O"].iter().cycle());
    let actions: Vec<_> =
        actions.map(|(at, side)| format!("{side}{}", 9 * at.board() + at.cell())).collect();
    let link = format!("https://www.uttt.ai/init?actions={}", actions.concat());
    assert_eq!(sandbox.json(&format!("report {link}"))["o_wins"], 1);
}

#[test]
fn report_and_review_count_a_match_once_and_name_an_empty_file() {
    let sandbox = Sandbox::new();
    let played = sandbox.json(
        "match --engine name=a --engine name=? --each option.Search=random option.Hash=1 \
         --nodes 10 --games 2 --pgn g.pgn",
    );
    assert_eq!(played["engines"].as_array().unwrap().len(), 2);
    assert_eq!(sandbox.json("report g.pgn"), played);
    sandbox.write("copy.pgn", sandbox.read("g.pgn"));
    sandbox.write("empty.pgn", "");
    let review = "review --player ? --nodes 1 --option Hash=1";
    for (command, games) in [("report", "Games: 2"), (review, "?, games: 2.")] {
        let output = sandbox.output(&format!("{command} empty.pgn g.pgn g.pgn copy.pgn"));
        assert_has(&text(&output.stdout), games);
        assert_has(&text(&output.stderr), "empty.pgn: there is no game in it");
    }
}
