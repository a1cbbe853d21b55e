//! The record file: never overwritten, resumed after any end, and split into shards.

use std::process::Stdio;

use crate::support::{assert_has, results, tags, text, wait_until, Sandbox, PLAYERS};

#[test]
fn an_existing_file_is_never_overwritten() {
    let sandbox = Sandbox::new();
    for contents in ["my notes", "[to do", "[White \"a\"]\n1. e5 1-0\n", "e5 d6"] {
        sandbox.write("g.pgn", contents);
        sandbox.refuse(&format!("match {PLAYERS} --pgn g.pgn"), "add --resume");
        sandbox.refuse(&format!("match {PLAYERS} --pgn g.pgn --resume"), "cannot resume g.pgn");
        assert_eq!(sandbox.read("g.pgn"), contents);
    }
}

#[test]
fn a_killed_match_resumes_to_the_same_result() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --concurrency 2 --pgn g.pgn --resume");
    let mut runner = sandbox.command(&format!("{line} --games 100000"));
    let mut runner = runner.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.path("g.pgn").metadata().is_ok_and(|file| file.len() > 0));
    let second = sandbox.output(&line);
    runner.kill().unwrap();
    runner.wait().unwrap();
    assert_has(&text(&second.stderr), "another command is writing");

    let rounds = tags(&sandbox.read("g.pgn"), "Round");
    let last = rounds.iter().map(|round| round.parse::<f64>().unwrap() as u64).max().unwrap();
    let length = format!("--rounds {}", last + 2);
    let resumed = sandbox.json(&format!("{line} {length}"));
    assert_eq!(results(&resumed), results(&sandbox.json(&format!("match {PLAYERS} {length}"))));
    assert_eq!(sandbox.json("report g.pgn"), resumed);
}

#[test]
fn a_file_cut_anywhere_resumes_with_no_game_lost_or_counted_twice() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --games 3 --pgn g.pgn");
    let whole = sandbox.json(&line);
    let pgn = sandbox.read("g.pgn");
    let second = pgn.find("\n[Event").unwrap() + 1;
    let moves = second + pgn[second..].find("\n1. ").unwrap();
    for end in
        [0, 5, second - 3, second - 2, second + 4, second + 25, second + 40, moves, moves + 9]
    {
        sandbox.write("g.pgn", &pgn[..end]);
        let resumed = sandbox.json(&format!("{line} --resume"));
        assert_eq!(results(&resumed), results(&whole), "cut at {end}");
        assert_eq!(sandbox.json("report g.pgn"), resumed);
        let after = sandbox.read("g.pgn");
        assert_eq!(tags(&after, "Round"), ["1.1", "1.2", "2.1"]);
        assert!(end < second || after.starts_with(&pgn[..second]));
    }
}

#[test]
fn other_settings_cannot_resume_a_match() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --pgn g.pgn --resume");
    sandbox.run(&format!("{line} --games 4"));
    let cut = sandbox.read("g.pgn") + "[Event \"Ninefold match\"]\n[Rou";
    sandbox.write("g.pgn", &cut);
    for (change, message) in [
        ("--seed 2", "its Seed is \"1\", and would now be \"2\""),
        ("--rules classic", "standard rules, not classic"),
        ("--openings centre", "its Openings is"),
        ("--each option.Hash=2", "would now have \"cmd="),
        ("--adjudicate", "its Adjudication is"),
        ("--public", "without --public"),
        ("--games 2", "outside these --games"),
        ("--shard 1/2", "this --shard"),
    ] {
        sandbox.refuse(&format!("{line} {change}"), message);
        assert_eq!(sandbox.read("g.pgn"), cut);
    }
}

#[test]
fn shards_merge_into_the_whole_match() {
    let sandbox = Sandbox::new();
    let line = format!("match {PLAYERS} --engine cmd=MOCK arg=ugi name=c --games 5");
    let whole = sandbox.json(&format!("{line} --pgn whole"));
    for shard in 1..=4 {
        let part = sandbox.json(&format!("{line} --shard {shard}/4 --pgn {shard}"));
        assert!((3..=5).contains(&part["games"].as_u64().unwrap()));
    }
    let merged = sandbox.json("report 4 2 3 1");
    assert_eq!(results(&merged), results(&whole));
    assert_eq!(merged["skipped"]["repeated"], 0);

    sandbox.write("all", ["1", "2", "3", "4"].map(|shard| sandbox.read(shard)).concat());
    let overlapping = sandbox.json("report 1 all 2 ./2");
    assert_eq!(results(&overlapping), results(&whole));
    assert_eq!(overlapping["skipped"]["repeated"], 5 + 4);

    sandbox.run(&format!("{line} --seed 2 --pgn more"));
    assert_eq!(sandbox.json("report whole more")["games"], 30);
}

#[test]
fn a_changed_list_of_engines_is_explained() {
    let sandbox = Sandbox::new();
    let line = |names: &str| {
        let engines: Vec<_> = names.chars().map(|name| format!("--engine name={name}")).collect();
        let engines = engines.join(" ");
        format!("match {engines} --each cmd=MOCK arg=ugi --games 1 --pgn g.pgn --resume")
    };
    sandbox.run(&line("abc"));
    for (line, message) in [
        (line("ab"), "engine 3, \"c\", is missing from the command"),
        (line("adbc"), "engine 2, \"d\", has no game in the file"),
        (line("acb"), "\"b\" was engine 2, and is now engine 3"),
        (line("abc") + " --tournament gauntlet", "another --tournament"),
    ] {
        sandbox.refuse(&line, message);
    }
}

#[test]
fn a_match_of_the_first_release_resumes() {
    let sandbox = Sandbox::new();
    let released = include_str!("released/match.pgn");
    sandbox.write("g.pgn", &released[..released.len() - 100]);
    let summary = sandbox.json(
        "match --engine name=a --engine name=b proto=codingame --margin 60000 \
         --each option.Search=random option.Hash=1 --games 4 --pgn g.pgn --resume",
    );
    let pgn = sandbox.read("g.pgn");
    assert!(pgn.starts_with(&released[..released.rfind("[Event").unwrap()]));
    assert_eq!(tags(&pgn, "Round"), ["1.1", "1.2", "2.1", "2.2"]);
    assert_eq!(sandbox.json("report g.pgn"), summary);
}

/// The release played it with the first book below, and `--plies 2`.
#[test]
fn a_released_match_on_a_file_that_now_reads_otherwise_resumes_as_the_message_says() {
    let sandbox = Sandbox::new();
    let released = include_str!("released/book.pgn");
    let line = "match --engine name=a --engine name=b --each option.Search=random option.Hash=1 \
                --nodes 10 --openings book --games 2 --pgn g.pgn --resume";
    sandbox.write("g.pgn", released);
    sandbox.write("book", "% my book\n{new}\nmoves\n# mine\ne5 d6 a9 c7\ne5;e6\n");
    sandbox.refuse(line, "put `startpos` in place of");
    sandbox.write("book", "startpos\nstartpos\nstartpos\n# mine\ne5 d6 a9 c7\ne5\n");
    sandbox.refuse(&format!("{line} --plies 2"), "drop --plies");
    assert_eq!(sandbox.json(line)["games"], 2);
    assert!(sandbox.read("g.pgn").starts_with(released));
}

#[test]
fn a_match_without_fingerprints_resumes_and_its_players_stay_the_same() {
    let sandbox = Sandbox::new();
    let released = include_str!("released/three-games.pgn");
    sandbox.write("g.pgn", released);
    let summary = sandbox.json(
        "match --engine name=a --engine name=b proto=codingame --margin 60000 \
         --each option.Search=random option.Hash=1 --games 4 --pgn g.pgn --resume",
    );
    assert!(sandbox.read("g.pgn").starts_with(released));
    assert_eq!([&summary["games"], &summary["pairings"][0]["unpaired"]], [4, 0]);
    assert_eq!(sandbox.json("report g.pgn"), summary);
    sandbox.write("copy.pgn", released);
    assert_eq!(sandbox.json("report copy.pgn g.pgn")["skipped"]["repeated"], 3);
}
