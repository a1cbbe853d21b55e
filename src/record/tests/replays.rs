//! CodinGame's JSON.

use serde_json::{json, Value};

use super::*;

fn replay(outputs: &[impl AsRef<str>], ranks: [u8; 2]) -> Value {
    let turns = outputs.iter().enumerate().map(|(turn, output)| match output.as_ref() {
        "" => json!({ "agentId": turn % 2, "summary": "timeout!" }),
        output => json!({ "agentId": turn % 2, "stdout": format!("{output}\n") }),
    });
    let frames: Vec<_> = [json!({ "agentId": -1, "view": "{" })].into_iter().chain(turns).collect();
    let agents = json!([
        { "index": 1, "arenaboss": { "nickname": "Boss" } },
        { "index": 0, "codingamer": { "pseudo": "me" } },
    ]);
    json!({ "frames": frames, "agents": agents, "ranks": ranks, "gameId": 7 })
}

#[test]
fn whole_games_are_judged_by_their_moves() {
    let mut dice = Dice::new(10);
    for _ in 0..40 {
        let game = dice.whole_game();
        let outputs: Vec<_> =
            game.moves().iter().map(|it| format!("{} {}", it.row(), it.column())).collect();
        let outcome = game.position().outcome();
        let [right, wrong] = if outcome == Some(Outcome::Win(Player::O)) {
            [[1, 0], [0, 1]]
        } else {
            [[0, 1], [1, 0]]
        };
        let record = records(&replay(&outputs, right).to_string()).remove(0);
        assert_eq!((record.game, record.result), (game, outcome));
        let is_refused = read(&replay(&outputs, wrong).to_string())[0].contains("the result says");
        assert_eq!(is_refused, outcome != Some(Outcome::Draw));
    }
}

#[test]
fn a_fault_in_the_last_turn_loses() {
    for (last, termination) in [
        ("", "time forfeit"),
        ("4 4", "illegal move"),
        ("oops", "illegal move"),
        ("0 0 ", "illegal move"),
    ] {
        let record = records(&replay(&["4 4 hi {x}", "3 3", last], [1, 0]).to_string()).remove(0);
        assert_eq!(record.result, Some(Outcome::Win(Player::O)));
        assert_eq!(record.tags.get("Termination"), Some(termination));
        assert_eq!(
            (Square::list(record.game.moves()).as_str(), record.comment(1)),
            ("e5 d6", "hi {x}")
        );
        assert_eq!(Player::BOTH.map(|side| record.name(side)), [Some("me"), Some("Boss")]);
    }
}

#[test]
fn whoever_moves_first_is_x() {
    let mut json = replay(&["4 4", "3 3"], [1, 0]);
    (json["frames"][1]["agentId"], json["frames"][2]["agentId"]) = (json!(1), json!(0));
    let record = records(&json.to_string()).remove(0);
    assert_eq!(
        (record.name(Player::X), record.result),
        (Some("Boss"), Some(Outcome::Win(Player::X)))
    );
}

#[test]
fn replays_may_be_wrapped_spread_out_or_joined() {
    let mut one = replay(&["4 4", "3 3"], [0, 1]);
    one["frames"][0]["view"] = "x".repeat(2 << 20).into();
    let wrapped = json!({ "success": one });
    for text in [
        format!("{one}{wrapped}"),
        format!("\n{wrapped:#}\r\n{one:#}\r\n"),
        format!("{:#}", json!([one, wrapped])),
        format!("[\n{one},\n{one}\n]"),
    ] {
        assert_eq!(read(&text), ["e5 d6"; 2]);
    }
    assert_eq!(read("{\"quoted\" words} e5"), ["e5"]);
}

#[test]
fn a_replay_under_game_result_is_read_whole() {
    let whole = replay(&["4 4", "3 3"], [1, 0]);
    let mut rest = whole.clone();
    let frames = rest.as_object_mut().unwrap().remove("frames");
    for json in [
        json!({ "gameResult": whole }),
        json!({ "success": { "gameResult": whole, "viewer": "" } }),
        json!({ "frames": frames, "agents": null, "gameResult": rest }),
    ] {
        assert_eq!(records(&json.to_string()), records(&whole.to_string()));
    }
}

#[test]
fn a_bad_replay_is_named_and_the_next_is_read() {
    let good = replay(&["4 4", "3 3"], [0, 1]).to_string();
    for (bad, message) in [
        (good[..40].into(), "the replay is bad JSON"),
        (json!({ "error": { "message": "no such game" } }).to_string(), "but \"no such game\""),
        (json!({ "ranks": [0, 1] }).to_string(), "missing field `frames`"),
        (replay(&["4 4", "0 0", "1 1"], [0, 1]).to_string(), "ply 2: illegal move a9"),
        (replay(&["1 1", "0 0", "0 1", "2 2", "2 1"], [0, 1]).to_string(), "first league"),
        (replay(&["4 4", "", "3 3"], [0, 1]).to_string(), "X moves twice"),
    ] {
        let games = read(&format!("{good}\n{bad}\n{good}"));
        assert_has(&games[1], "line 2, game 2: ");
        assert_has(&games[1], message);
        assert_eq!(games[2..], ["e5 d6"]);
    }
}
