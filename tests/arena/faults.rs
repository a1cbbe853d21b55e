//! Players that misbehave.

use crate::support::{assert_has, tags, Sandbox};

/// Plays a mock with these settings against one that behaves. Returns the summary's entry for it,
/// and the record.
fn play(protocol: &str, habit: &str, settings: &str) -> (serde_json::Value, String) {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!(
        "match --engine name=bad proto={protocol} \"args={protocol} {habit}\" {settings} \
         --engine name=good arg=ugi --each cmd=MOCK --movetime 60000 --node-timeout 0.5 \
         --games 2 --pgn g.pgn"
    ));
    (summary["engines"][0].clone(), sandbox.read("g.pgn"))
}

/// Both games are lost in the same way, which shows that the player was restarted.
#[track_caller]
fn assert_forfeits((engine, pgn): &(serde_json::Value, String), kind: &str, reason: &str) {
    assert_eq!((&engine["losses"], &engine["faults"][kind]), (&2.into(), &2.into()), "{pgn}");
    let reasons: [String; 2] = tags(pgn, "Reason").try_into().unwrap();
    for given in reasons {
        assert_has(&given, reason);
    }
}

#[track_caller]
fn assert_no_fault((_, pgn): &(serde_json::Value, String)) {
    assert_eq!(tags(pgn, "Termination"), ["normal"; 2], "{pgn}");
}

#[test]
fn a_crash_loses_and_its_last_words_are_kept() {
    for protocol in ["ugi", "codingame"] {
        let played = play(protocol, "crash", "");
        assert_forfeits(&played, "crash", ": 3)");
        assert_eq!(tags(&played.1, "Stderr"), [r#"last \"words\""#; 2]);
    }
}

#[test]
fn a_crash_is_seen_though_a_grandchild_holds_the_pipes() {
    assert_forfeits(&play("ugi", "parent-crash lock", ""), "crash", ": 3)");
}

#[test]
fn a_hang_loses_under_every_limit() {
    for (limit, allowed) in [("tc=0.2", 250), ("movetime=100 margin=7", 107), ("nodes=1", 550)] {
        assert_forfeits(&play("ugi", "hang", limit), "time", &format!("within {allowed} ms"));
    }
    assert_forfeits(&play("ugi", "no-newline", "movetime=50"), "time", "within 100 ms");
    assert_forfeits(&play("codingame", "mute", "movetime=50"), "time", "within 1050 ms");
}

#[test]
fn only_a_player_that_has_never_been_heard_is_told_to_flush() {
    assert_forfeits(&play("codingame", "mute", "movetime=50"), "time", "flush its output?");
    assert!(!play("ugi", "hang", "movetime=50").1.contains("flush"));
}

#[test]
fn a_hung_player_is_killed_within_two_seconds() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "match --engine 'args=ugi hang' movetime=100 --engine arg=ugi --each cmd=MOCK \
         --games 1 --log log",
    );
    let log = sandbox.read("log");
    let time_of = |words: &str| -> f64 {
        let line = log.lines().rfind(|line| line.ends_with(words)).unwrap();
        line.split(' ').next().unwrap().parse().unwrap()
    };
    // The other player is told to quit only once the hung one is dead.
    assert!((0.1..2.1).contains(&(time_of("< quit") - time_of("< go movetime 100"))), "{log}");
}

#[test]
fn an_engine_that_hangs_between_games_loses_the_next_and_is_restarted() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "match --engine 'args=ugi hang-between-games' --engine arg=ugi --each cmd=MOCK \
         --movetime 60000 --startup-timeout 2 --games 3 --pgn g.pgn",
    );
    assert_eq!(tags(&sandbox.read("g.pgn"), "Termination"), ["normal", "time forfeit", "normal"]);
}

#[test]
fn the_clock_runs_down_over_the_moves() {
    assert_forfeits(&play("ugi", "slow 100", "tc=0.3 margin=0"), "time", "no answer");
}

#[test]
fn the_margin_forgives_a_late_move_and_the_slowest_reply_shows_it() {
    let played = play("ugi", "slow-start 200", "movetime=1 margin=60000");
    assert_no_fault(&played);
    assert!(played.0["slowest_first_reply_ms"].as_f64().unwrap() >= 200.0);
}

#[test]
fn only_a_bots_first_turn_has_a_second() {
    let played = play("codingame", "slow 200", "movetime=50");
    assert_forfeits(&played, "time", "within 100 ms");
}

#[test]
fn a_flood_loses() {
    assert_forfeits(&play("ugi", "flood", ""), "flood", "flooded its output");
    for protocol in ["ugi", "codingame"] {
        assert_forfeits(&play(protocol, "endless-line", ""), "flood", "a line of over 64 KiB");
    }
}

#[test]
fn standard_error_is_never_a_flood() {
    for protocol in ["ugi", "codingame"] {
        assert_no_fault(&play(protocol, "noisy", ""));
    }
}

#[test]
fn an_illegal_move_loses() {
    assert_forfeits(&play("ugi", "say e5", ""), "illegal", "played e5, but");
    assert_forfeits(&play("ugi", "say 0000", ""), "illegal", "not a square");
    assert_forfeits(&play("codingame", "say '9 9'", ""), "illegal", "not `row col`");
    assert_forfeits(&play("codingame", "say ' 4 4'", ""), "illegal", "a space before the row");
}

#[test]
fn a_bot_that_never_reads_cannot_block_the_runner() {
    let summary = Sandbox::new().json(
        "match --engine 'args=codingame deaf' proto=codingame --engine arg=ugi --each cmd=MOCK \
         --movetime 60000 --openings empty --games 2",
    );
    assert_eq!(summary["engines"][0]["faults"]["illegal"], 2);
}

#[test]
fn chatter_capitals_and_a_second_bestmove_do_no_harm() {
    assert_no_fault(&play("ugi", "sloppy", ""));
}

#[test]
fn a_player_that_cannot_start_fails_the_match_at_once() {
    let sandbox = Sandbox::new();
    for (player, message) in [
        ("cmd=./missing", "missing cannot start: ./missing: "),
        ("cmd=./missing proto=codingame", "missing cannot start: ./missing: "),
        ("cmd=MOCK dir=nowhere", " in nowhere: "),
        ("cmd=MOCK 'args=ugi stillborn'", "Its standard error:\nno weights file"),
        (
            "cmd=MOCK 'args=ugi mute' --startup-timeout 0.2",
            "handshake it gave no answer within 200 ms",
        ),
    ] {
        sandbox.refuse(&format!("match --engine {player} --engine --pgn g.pgn"), message);
        assert!(!sandbox.path("g.pgn").exists());
    }
}
