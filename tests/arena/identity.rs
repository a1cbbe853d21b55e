//! A player is a program with its settings, and a game counts once for each time that it was played.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::{assert_has, tags, text, Sandbox, PLAYERS};

/// Scripts for `sh SCRIPT MOCK`: a bot that plays, and one that loses every game by a crash.
const GOOD: &str = "exec \"$1\" codingame\n";
const BAD: &str = "exec \"$1\" codingame crash\n";
const RIVAL: &str = "--engine cmd=MOCK arg=ugi name=rival --movetime 60000";

fn names(summary: &Value) -> Vec<&str> {
    let engines = summary["engines"].as_array().unwrap();
    engines.iter().map(|engine| engine["name"].as_str().unwrap()).collect()
}

fn play_script(sandbox: &Sandbox, path: &str, script: &str, pgn: &str) {
    fs::create_dir_all(sandbox.path(path).parent().unwrap()).unwrap();
    sandbox.write(path, format!("#!/bin/sh\n{script}"));
    fs::set_permissions(sandbox.path(path), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.run(&format!(
        "match --engine cmd={path} arg=MOCK proto=codingame {RIVAL} --games 2 --pgn {pgn}"
    ));
}

#[test]
fn programs_of_one_name_stay_apart_until_the_user_joins_them() {
    let sandbox = Sandbox::new();
    play_script(&sandbox, "a/bot", GOOD, "1");
    play_script(&sandbox, "b/bot", BAD, "2");
    play_script(&sandbox, "c/copy", GOOD, "3");
    let summary = sandbox.json("report 1 2 3");
    let [good, bad, "rival"] = names(&summary)[..] else { panic!("{summary}") };
    assert!(good.starts_with("bot#") && bad.starts_with("bot#") && good != bad);
    assert_eq!([0, 1].map(|it| &summary["engines"][it]["games"]), [4, 2]);
    assert_eq!([0, 1].map(|it| &summary["engines"][it]["faults"]["crash"]), [0, 2]);
    assert_has(&text(&sandbox.output("report 1 2").stderr), &format!("{bad}: cmd=b/bot"));

    let report = |flags: &str| sandbox.json(&format!("report 1 2 3 {flags}"));
    assert_eq!(names(&report("--rename bot=bot")), ["bot", "rival"]);
    assert_eq!(names(&report(&format!("--rename '{bad}=broken'"))), ["bot", "broken", "rival"]);
    assert_eq!(report(&format!("--drop '{bad}'"))["games"], 4);
    assert_eq!(report(&format!("--rename '{bad}=rival'"))["games"], 4);
    let review = "review 1 2 --nodes 1 --option Hash=1 --option Evaluator=playouts --player";
    sandbox.refuse(&format!("{review} bot"), bad);
    assert_has(&sandbox.run(&format!("{review} '{good}'")), "games: 2.");
    assert_has(&sandbox.run(&format!("{review} bot#")), "games: 4.");
    sandbox.refuse("report 1 2 --drop bto", "no player is named \"bto\"");
}

#[test]
fn equal_scripts_that_start_different_programs_are_two_players() {
    let sandbox = Sandbox::new();
    let launcher = ". \"$(dirname \"$0\")/module\"\n";
    for (folder, module) in [("a", GOOD), ("b", BAD)] {
        fs::create_dir(sandbox.path(folder)).unwrap();
        sandbox.write(&format!("{folder}/module"), module);
        play_script(&sandbox, &format!("{folder}/run"), launcher, &format!("{folder}.pgn"));
    }
    play_script(&sandbox, "./b/../a/copy", launcher, "copy.pgn");
    let summary = sandbox.json("report a.pgn b.pgn copy.pgn");
    assert_eq!(names(&summary).len(), 3, "{summary}");
    assert_eq!([0, 1].map(|it| &summary["engines"][it]["games"]), [4, 2]);
    assert_eq!([0, 1].map(|it| &summary["engines"][it]["faults"]["crash"]), [0, 2]);
}

#[test]
fn limits_make_the_player_and_seats_do_not() {
    let sandbox = Sandbox::new();
    for (pgn, first, second) in [("1", 200, 2), ("2", 2, 200), ("3", 2, 2)] {
        sandbox.run(&format!("match --engine nodes={first} --engine nodes={second} --each cmd=MOCK arg=ugi --games 2 --pgn {pgn}"));
    }
    let summary = sandbox.json("report 1 2");
    assert_eq!(names(&summary), ["mock-player", "mock-player-2"]);
    assert_eq!(summary["pairings"][0]["games"], 4);
    assert_eq!(sandbox.json("report 3")["engines"].as_array().unwrap().len(), 2);
    assert_eq!(sandbox.json("report 1 2 3")["games"], 6);

    // The settings tell the players of records without fingerprints apart too.
    let old = sandbox.read("1") + &sandbox.read("2").replace("nodes=200", "nodes=300");
    let old: Vec<_> = old.lines().filter(|line| !line.contains("Fingerprint")).collect();
    sandbox.write("old", old.join("\n"));
    assert_eq!(names(&sandbox.json("report old")).len(), 3);
}

#[test]
fn rule_sets_are_never_pooled() {
    let sandbox = Sandbox::new();
    for rules in ["standard", "classic"] {
        sandbox.run(&format!("match {PLAYERS} --games 2 --rules {rules} --pgn {rules}"));
    }
    sandbox.write("both", sandbox.read("standard") + &sandbox.read("classic"));
    sandbox.refuse("report standard classic", "classic rules: classic: line 1");
    sandbox.refuse("report both", "different rules");
    sandbox.refuse("review both --player a", "different rules");
    assert_eq!(sandbox.json("report both --only-rules classic")["games"], 2);
}

#[test]
fn a_second_run_counts_in_the_score_and_not_in_the_interval() {
    for players in [PLAYERS.into(), format!("--engine cmd=MOCK 'args=ugi crash-at 1' {RIVAL}")] {
        let sandbox = Sandbox::new();
        let once = sandbox.json(&format!("match {players} --games 4 --pgn 1"));
        sandbox.run(&format!("match {players} --games 4 --pgn 2"));
        sandbox.write("copy", sandbox.read("2"));
        let twice = sandbox.json("report 1 2 copy");
        let pairing = &twice["pairings"][0];
        assert_eq!(
            [&twice["games"], &pairing["repeats"], &twice["skipped"]["repeated"]],
            [8, 4, 4]
        );
        assert_eq!(pairing["elo"], once["pairings"][0]["elo"]);
    }
}

#[test]
fn a_changed_program_or_data_file_cannot_resume() {
    let sandbox = Sandbox::new();
    let line = format!("match --engine 'cmd=sh bot' arg=MOCK arg=--net=weights env.BOOK=book proto=codingame {RIVAL} --pgn g.pgn --resume");
    let files = [("bot", GOOD), ("weights", "1 2 3"), ("book", "e5")];
    for (name, contents) in files {
        sandbox.write(name, contents);
    }
    sandbox.run(&format!("{line} --games 1"));
    for (name, contents) in files {
        sandbox.write(name, format!("{contents} "));
        sandbox.refuse(&format!("{line} --games 2"), &format!("{name} has changed since"));
        sandbox.write(name, contents);
    }
    assert_eq!(sandbox.json(&format!("{line} --games 2"))["games"], 2);
}

#[test]
fn a_player_that_is_rebuilt_or_deleted_plays_on_as_it_was() {
    for change in ["cp bad bot", "cp bad new; mv new bot", "rm bot"] {
        let sandbox = Sandbox::new();
        sandbox.write("bad", BAD);
        // It needs a file beside it, as a script needs its modules.
        sandbox.write("bot", ". \"$(dirname \"$0\")/module\"\n");
        sandbox.write("module", GOOD);
        sandbox.write(
            "rival",
            format!("grep -qs Event g.pgn && mkdir done && {{ {change}; }}\n{GOOD}"),
        );
        let output = sandbox.output(
            "match --engine 'cmd=sh bot' --engine 'cmd=sh rival' --each arg=MOCK proto=codingame \
             --movetime 60000 --games 6 --pgn g.pgn",
        );
        assert!(output.status.success(), "{output:?}");
        assert_eq!(text(&output.stderr).matches("bot has changed").count(), 1, "{output:?}");
        assert_eq!(tags(&sandbox.read("g.pgn"), "Termination"), ["normal"; 6]);
        let mut left = fs::read_dir(sandbox.path("")).unwrap().map(|it| it.unwrap().file_name());
        assert!(left.all(|name| !name.to_string_lossy().starts_with("ninefold-")));
    }
}

#[test]
fn what_a_player_writes_is_no_part_of_it() {
    let sandbox = Sandbox::new();
    sandbox.write("bot", format!("echo started >> \"$2\"\n{GOOD}"));
    let line = |file: &str, pgn: &str| {
        format!("match --engine 'cmd=sh bot' arg=MOCK arg={file} proto=codingame {RIVAL} --pgn {pgn} --resume")
    };
    for (file, is_there) in
        [("new.txt", false), ("old.log", true), ("old.txt output=old.txt", true)]
    {
        let name = file.split(' ').next().unwrap();
        if is_there {
            sandbox.write(name, "earlier\n");
        }
        for games in [2, 4] {
            let output =
                sandbox.output(&format!("{} --games {games}", line(file, &format!("{name}.pgn"))));
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        }
        assert!(sandbox.read(name).matches("started").count() >= 4);
        assert_eq!(names(&sandbox.json(&format!("report {name}.pgn"))).len(), 2);
    }
    // Undeclared, it is found out, and given back to the player.
    let output = sandbox.output(&format!("{} --games 4", line("old.txt", "other.pgn")));
    assert_has(&text(&output.stderr), "a player writes");
    assert_eq!(
        sandbox.json(&format!("{} --games 6", line("old.txt output=old.txt", "other.pgn")))
            ["games"],
        6
    );
}
