//! An event: its file of settings, late entrants, adjudication, and what is shown and published.

use std::process::Stdio;

use crate::support::{assert_has, results, tags, text, wait_until, Sandbox, MOCK, PLAYERS};

fn entrant(name: &str) -> String {
    format!("[[engine]]\nname = '{name}'\nargs = ['codingame']\n")
}

fn config() -> String {
    let each = format!("[each]\ncmd = '{}'\nproto = 'codingame'\nenv.LEVEL = 3\n", *MOCK);
    format!(
        "event = 'Club \"night\"'\npgn = 'g.pgn'\ngames = 3\nmovetime = 60000\n{each}{}{}",
        entrant("a"),
        entrant("b")
    )
}

#[test]
fn late_entrants_play_what_they_would_have_played_from_the_start() {
    let sandbox = Sandbox::new();
    let mut toml = format!("\u{feff}{}", config()).replace('\n', "\r\n");
    for (late, games) in [("", 3), ("c", 9), ("d", 18)] {
        toml += &if late.is_empty() { String::new() } else { entrant(late) };
        sandbox.write("event.toml", &toml);
        let before = sandbox.read("g.pgn");
        assert_eq!(sandbox.json("match --config event.toml --resume")["games"], games);
        assert!(sandbox.read("g.pgn").starts_with(&before));
    }
    let summary = sandbox.json("match --config event.toml --resume --games 4");
    assert_eq!(sandbox.json("report g.pgn"), summary);
    let whole = sandbox.json("match --config event.toml --pgn whole --games 4");
    for pairings in [&summary, &whole].map(|it| it["pairings"].as_array().unwrap()) {
        assert!(
            pairings.len() == 6
                && pairings.iter().all(|it| it["games"] == 4 && it["unpaired"] == 0)
        );
    }
    let games = |name| {
        let pgn = sandbox.read(name);
        let [x, o, opening] = ["White", "Black", "Opening"].map(|tag| tags(&pgn, tag));
        let mut games: Vec<_> = x.into_iter().zip(o).zip(opening).collect();
        games.sort();
        games
    };
    assert_eq!(games("g.pgn"), games("whole"));
}

#[test]
fn records_carry_the_event_and_its_date_and_a_torn_one_resumes() {
    let sandbox = Sandbox::new();
    sandbox.write("event.toml", config());
    let whole = sandbox.json("match --config event.toml");
    let pgn = sandbox.read("g.pgn");
    assert_eq!(tags(&pgn, "Event"), [r#"Club \"night\""#; 3]);
    assert_has(&pgn, "env.LEVEL=3");
    let date: Vec<u32> = tags(&pgn, "Date")[0].split('.').map(|it| it.parse().unwrap()).collect();
    assert!(matches!(date[..], [2024..=9999, 1..=12, 1..=31]), "{date:?}");
    let points = [0, 1].map(|engine| whole["engines"][engine]["points"].as_f64().unwrap());
    assert!((points[0] + points[1] - 3.0).abs() < 1e-9);
    for kept in [12, 80] {
        sandbox.write("g.pgn", &pgn[..pgn.rfind("[Event").unwrap() + kept]);
        assert_eq!(results(&sandbox.json("match --config event.toml --resume")), results(&whole));
        assert_eq!(sandbox.read("g.pgn").matches("[Event").count(), 3);
    }
}

#[test]
fn the_command_line_replaces_a_key_and_adds_players() {
    let sandbox = Sandbox::new();
    sandbox.write("event.toml", config());
    let line =
        "match --config event.toml --games 1 --engine name=c arg=codingame --each env.MORE=1";
    assert_eq!(sandbox.json(line)["games"], 3);
    let pgn = sandbox.read("g.pgn");
    assert_eq!(pgn.matches("env.LEVEL=3 env.MORE=1").count(), 6);
}

#[test]
fn a_mistake_in_the_file_is_named() {
    let sandbox = Sandbox::new();
    for (line, message) in [
        ("gmaes = 4", "event.toml: unexpected argument '--gmaes'"),
        ("tc = 'fast'", "a time control"),
        ("tc = 10+0.1", "line 1"),
        ("[[engine]]\ncommand = 'x'", "the keys are"),
    ] {
        sandbox.write("event.toml", line);
        sandbox.refuse("match --config event.toml", message);
    }
}

#[test]
fn a_tournament_shows_its_whole_standing_and_keeps_its_page_fresh() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --engine cmd=MOCK name=c --html page");
    let output = sandbox.output(&format!(
        "match {PLAYERS} --engine cmd=MOCK name=c arg=ugi --games 1 --progress 0.000001"
    ));
    let shown = text(&output.stderr);
    let standing = shown.split("3/3 games:").nth(1).unwrap();
    assert!([" a ", " b ", " c "].iter().all(|name| standing.contains(name)), "{shown}");

    // The third game never ends.
    let mut command = sandbox.command(&line.replace("name=c", "name=c 'args=ugi hang'"));
    let mut runner = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.read("page").contains("\"count\":2"));
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert_has(&sandbox.read("page"), "http-equiv=\"refresh\"");
    sandbox.run(&format!("match {PLAYERS} --games 1 --html page"));
    assert!(!sandbox.read("page").contains("http-equiv=\"refresh\""));
}

#[test]
fn what_is_public_has_no_command_line_and_no_standard_error() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --engine \"cmd='MOCK' ugi crash secret\" env.KEY=secret");
    sandbox.refuse(&format!("{line} --public"), "needs a name=");
    let public = format!("{line} name=c --public --pgn public --html page --resume");
    sandbox.run(&format!("{public} --games 1"));
    assert_eq!(sandbox.json(&format!("{public} --games 2")), sandbox.json("report public"));
    sandbox.run(&format!("{line} --games 1 --pgn private"));
    assert!(
        sandbox.read("private").contains("secret") && sandbox.read("private").contains("words")
    );
    for shown in [sandbox.read("public"), sandbox.run("convert private --public")] {
        assert_has(&shown, "crash");
        assert!(["secret", "words", "mock-player"].iter().all(|it| !shown.contains(it)), "{shown}");
    }
    assert!(!sandbox.read("page").contains("secret"));
}

#[test]
fn an_adjudicated_game_ends_early_with_its_proven_result() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!("match {PLAYERS} --games 4 --adjudicate --pgn g.pgn"));
    assert_eq!(sandbox.json("report g.pgn"), summary);
    let pgn = sandbox.read("g.pgn");
    assert_eq!(tags(&pgn, "Termination"), ["adjudication"; 4]);
    for record in ninefold::Record::read_all(pgn.as_bytes(), None) {
        let record = record.unwrap();
        let end = *record.game().position();
        let options = ninefold::Options::default().with("Hash", 16).unwrap();
        let mover = end.side_to_move();
        let proven = match ninefold::Solver::new(options).unwrap().solve(end).result().unwrap() {
            ninefold::Verdict::Win => ninefold::Outcome::Win(mover),
            ninefold::Verdict::Draw => ninefold::Outcome::Draw,
            ninefold::Verdict::Loss => ninefold::Outcome::Win(!mover),
        };
        assert!(end.outcome().is_none());
        assert_eq!(record.result(), Some(proven));
    }
}
