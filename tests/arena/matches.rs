//! Matches in which everybody behaves.

use serde_json::{json, Value};

use crate::support::{assert_has, tags, text, Sandbox, PLAYERS};

/// This binary, playing at once and in little memory.
const QUICK: &str = "--each option.Hash=1 option.Search=random --margin 60000";

fn column(summary: &Value, key: &str) -> Value {
    summary["engines"].as_array().unwrap().iter().map(|engine| engine[key].clone()).collect()
}

#[test]
fn a_mixed_match_is_played_recorded_and_reported() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!("match {PLAYERS} --games 12 --concurrency 3 --pgn g.pgn"));
    let pgn = sandbox.read("g.pgn");
    assert_eq!(tags(&pgn, "Termination"), ["normal"; 12]);
    assert_eq!(tags(&pgn, "Rules"), ["standard"; 12]);
    assert_has(&pgn, "{+0.25/3 0.");
    assert_has(&pgn, "s good luck}");

    let games = tags(&pgn, "White").into_iter().zip(tags(&pgn, "Result"));
    let wins = games.filter(|(x, result)| result == if x == "a" { "1-0" } else { "0-1" }).count();
    let draws = tags(&pgn, "Result").iter().filter(|result| *result == "1/2-1/2").count();
    let losses = 12 - wins - draws;
    assert_eq!(column(&summary, "name"), json!(["a", "b"]));
    assert_eq!(column(&summary, "wins"), json!([wins, losses]));
    assert_eq!(column(&summary, "draws"), json!([draws, draws]));
    assert_eq!(column(&summary, "losses"), json!([losses, wins]));
    assert_eq!(column(&summary, "unpaired"), json!([0, 0]));
    assert_eq!(sandbox.json("report g.pgn"), summary);
    assert_has(&sandbox.run("report g.pgn"), &format!("a against b: +{wins} ={draws} -{losses}"));
}

#[test]
fn without_a_command_the_player_is_this_binary_under_any_rules() {
    for rules in ["standard", "classic", "open", "tictacku"] {
        let sandbox = Sandbox::new();
        let summary = sandbox.json(&format!(
            "match --engine --engine proto=codingame {QUICK} --rules {rules} --games 4 --pgn g.pgn"
        ));
        assert_eq!(column(&summary, "name"), json!(["ninefold", "ninefold-2"]));
        assert_eq!(tags(&sandbox.read("g.pgn"), "Termination"), ["normal"; 4]);
        assert_eq!(sandbox.json("report g.pgn"), summary);
    }
}

#[test]
fn each_player_has_its_own_limit_and_options_and_the_log_shows_them() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "match --rules standard --engine name=a tc=40/100+2 option.Hash=5 --engine name=b nodes=77 arg=plain \
         --engine name=c movetime=50000 arg=noisy --engine name=d --each cmd=MOCK arg=ugi \
         --tc 3:20 --games 1 --openings empty --log log",
    );
    let log = sandbox.read("log");
    let said = |name: &str, words: &str| {
        log.lines().any(|line| line.contains(&format!(" {name}[")) && line.ends_with(words))
    };
    assert!(said("a", "< go p1time 100000 p2time 200000 p1inc 2000 p2inc 0 movestogo 40"));
    assert!(said("a", " movestogo 39"));
    assert!(said("b", "< go nodes 77"));
    assert!(said("c", "< go movetime 50000"));
    assert!(said("a", "< setoption name Hash value 5") && !said("b", "Hash value 5"));
    assert!(said("a", "< setoption name rules value Standard") && !said("b", "value Standard"));
    assert!(said("a", "> ugiok") && said("a", "< quit") && said("c", "\u{fffd}"));
}

#[test]
fn tournaments_play_every_pairing_and_rate_every_player() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --engine cmd=MOCK 'args=ugi say x' name=a --rounds 2");
    let summary = sandbox.json(&line);
    assert_eq!(column(&summary, "name"), json!(["a", "b", "a-2"]));
    assert_eq!(column(&summary, "games"), json!([8, 8, 8]));
    assert_eq!(summary["pairings"].as_array().unwrap().len(), 3);
    let gauntlet = sandbox.json(&format!("{line} --tournament gauntlet"));
    assert_eq!(column(&gauntlet, "games"), json!([8, 4, 4]));

    let table = sandbox.run(&line);
    let last = table.lines().skip_while(|line| !line.starts_with("Engine")).nth(3).unwrap();
    assert!(last.starts_with("a-2 ") && last.contains("8 illegal"), "{table}");
}

#[test]
fn a_sequential_test_stops_at_its_verdict_and_stays_stopped() {
    let sandbox = Sandbox::new();
    let (good, bad) = ("--engine cmd=MOCK arg=ugi", "--engine cmd=MOCK 'args=ugi say x'");
    for (players, verdict) in [([good, bad], "H1"), ([bad, good], "H0")] {
        let line = format!(
            "match {} --movetime 60000 --sprt elo0=0 elo1=100 --pgn {verdict}.pgn",
            players.join(" ")
        );
        let summary = sandbox.json(&line);
        assert_eq!(summary["sprt"]["accepted"], verdict);
        assert!(summary["games"].as_u64().unwrap() < 40);
        assert_eq!(summary["engines"][0]["elo"]["value"], Value::Null, "an infinite Elo");
        assert_eq!(sandbox.json(&format!("{line} --resume")), summary);
        assert_eq!(sandbox.json(&format!("report {verdict}.pgn --sprt elo0=0 elo1=100")), summary);
    }
}

#[test]
fn an_option_that_is_not_offered_draws_a_warning() {
    let output = Sandbox::new().output(&format!("match {PLAYERS} --each option.Hsah=2 --games 1"));
    assert!(output.status.success());
    assert_eq!(text(&output.stderr), "warning: a does not offer the option Hsah\n");
}

#[test]
fn wrong_settings_are_refused_before_any_game() {
    let sandbox = Sandbox::new();
    for (settings, message) in [
        ("--engine colour=red", "the keys are"),
        ("--engine proto=uci", "the protocols are"),
        ("--engine tc=fast", "a time control"),
        ("--engine tc=1 nodes=5", "more than one of"),
        ("--engine cmd=MOCK proto=codingame tc=1", "only limit is movetime"),
        ("--engine cmd=MOCK proto=codingame option.A=1", "takes args"),
        ("--engine 'option.A=1\nquit'", "on one line"),
        ("--engine option.Hash=lots", "refused an option"),
        ("--engine --sprt elo0=0 elo1=5", "exactly two"),
        ("--rules open", "a does not offer open rules"),
        ("--shard 3/2", "K from 1 to N"),
        ("--resume --log g.pgn", "the same file as g.pgn"),
    ] {
        sandbox.refuse(&format!("match {PLAYERS} --pgn g.pgn {settings}"), message);
        assert!(!sandbox.path("g.pgn").exists());
    }
    sandbox.refuse("match --engine", "two players");
}

#[test]
fn every_help_has_an_example() {
    for command in ["match", "openings", "report", "referee", "tune"] {
        let help = Sandbox::new().run(&format!("{command} --help"));
        assert_has(&help, &format!("Example:\n  ninefold {command} "));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_the_running_score() {
    use std::io::Read;

    let size = nix::pty::Winsize { ws_row: 24, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
    let terminal = nix::pty::openpty(&size, None).unwrap();
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("match {PLAYERS} --games 2"));
    assert!(command.env("TERM", "xterm").stderr(terminal.slave).output().unwrap().status.success());
    drop(command);
    let (mut screen, mut shown) = (std::fs::File::from(terminal.master), Vec::new());
    while !text(&shown).contains("Elo") {
        let mut chunk = [0; 4096];
        let length = screen.read(&mut chunk).unwrap();
        shown.extend_from_slice(&chunk[..length]);
    }
    assert_has(&text(&shown), "0/2");
    assert_has(&text(&shown), " a +");
}

#[test]
fn games_that_repeat_draw_a_warning() {
    let sandbox = Sandbox::new();
    let players = "--engine nodes=5 --engine nodes=9 --each option.Hash=1 tc=inf --games 8";
    let complaints = |openings| {
        let output = sandbox.output(&format!("match {players} --openings {openings} --progress 0"));
        assert!(output.status.success());
        text(&output.stderr)
    };
    assert_has(&complaints("empty"), "6 of 8 games repeat");
    assert_eq!(complaints("random"), "");
}

#[test]
fn a_player_may_not_be_given_other_rules_than_the_judge() {
    Sandbox::new().refuse("match --engine --engine option.rules=Open", "give --rules Open");
}
