//! What players use of the machine.

use serde_json::Value;

use crate::support::{assert_has, tags, text, Sandbox, PLAYERS};

/// The two entries of a short match against a bot that sleeps through its turns, and its warnings.
fn play(sandbox: &Sandbox, player: &str) -> ([Value; 2], String) {
    let output = sandbox.output(&format!(
        "match --engine {player} name=tested --engine cmd=MOCK 'args=codingame slow 20' \
         proto=codingame --movetime 60000 --games 1 --json"
    ));
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    ([0, 1].map(|engine| summary["engines"][engine].clone()), text(&output.stderr))
}

#[test]
fn too_much_memory_is_a_fault_even_if_it_was_brief_or_a_childs() {
    let sandbox = Sandbox::new();
    let behind_a_shell = "cmd=sh arg=-c 'arg=$0 codingame hog 60; true' arg=MOCK proto=codingame";
    for player in ["cmd=MOCK 'args=ugi hog 60'", behind_a_shell] {
        let ([hog, _], messages) = play(&sandbox, &format!("{player} memory=40"));
        assert_eq!([&hog["losses"], &hog["faults"]["memory"]], [1, 1]);
        assert_has(&messages, "over its limit of 40");
        let ([hog, rival], _) = play(&sandbox, &format!("{player} memory=100"));
        assert_eq!(hog["faults"]["memory"], 0);
        assert!((60.0..100.0).contains(&hog["peak_mib"].as_f64().unwrap()), "{hog}");
        assert!((0.1..30.0).contains(&rival["peak_mib"].as_f64().unwrap()), "{rival}");
    }
}

#[test]
fn processor_time_is_measured_and_thinking_in_the_rivals_time_is_pointed_out() {
    let sandbox = Sandbox::new();
    let seconds = |engine: &Value| engine["cpu_seconds"].as_f64().unwrap();
    let ([busy, rival], warnings) = play(&sandbox, "cmd=MOCK 'args=ugi busy 20'");
    assert!(seconds(&busy) > 3.0 * seconds(&rival), "{busy} {rival}");
    assert_eq!(warnings, "");

    let ([ponderer, rival], warnings) = play(&sandbox, "cmd=MOCK 'args=ugi ponder'");
    assert_eq!(
        [&ponderer["thinks_in_rivals_time"], &rival["thinks_in_rivals_time"]],
        [true, false]
    );
    assert_has(&warnings, "tested thinks in its rival's time");
}

/// A busy machine may not give a player two cores, so the figures are written into the record.
#[test]
fn a_player_on_several_cores_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("match {PLAYERS} --games 1 --pgn g.pgn"));
    let pgn = sandbox.read("g.pgn");
    sandbox.write(
        "g.pgn",
        pgn.replace(&tags(&pgn, "WhiteUsage")[0], "cpu=6 mib=9 own=5.8/3 rival=0/3"),
    );
    let engines = &sandbox.json("report g.pgn")["engines"];
    assert_eq!([0, 1].map(|engine| &engines[engine]["uses_several_cores"]), [true, false]);
    assert_has(&text(&sandbox.output("report g.pgn").stderr), "a uses several cores: 1.9");
}

#[test]
fn a_player_gets_its_variables_and_its_core() {
    let sandbox = Sandbox::new();
    sandbox.write("bot", "echo \"$MOOD $(grep Cpus_allowed_list /proc/$$/status | cut -f2)\" >> seen\nexec \"$1\" codingame");
    let line = "match --engine 'env.MOOD=very good' --engine --each 'cmd=sh bot' arg=MOCK env.MOOD=bad proto=codingame --movetime 60000 --games 1 --affinity";
    sandbox.run(line);
    let seen = sandbox.read("seen");
    let mut last_game: Vec<_> =
        seen.lines().rev().take(2).map(|it| it.rsplit_once(' ').unwrap()).collect();
    last_game.sort_unstable();
    let [("bad", core), ("very good", same_core)] = last_game[..] else { panic!("{seen}") };
    assert!(core == same_core && core.parse::<u32>().is_ok(), "{seen}");
    sandbox.refuse(&format!("{line} {core} --concurrency 2"), "needs a core, and there are 1");
    sandbox.refuse(&format!("{line} 99999"), "core 99999 is not among");
}
