//! Resuming from what a crash, a power cut or an editor has left.

use crate::support::{assert_has, results, tags, text, Sandbox, PLAYERS};

/// The command of a match of three games, and the games.
fn play(sandbox: &Sandbox, flags: &str) -> (String, [String; 3]) {
    let line = format!("match {PLAYERS} --games 3 --pgn g.pgn --resume {flags}");
    sandbox.write("g.pgn", "");
    sandbox.run(&line);
    let pgn = sandbox.read("g.pgn");
    let games: Vec<_> = pgn.split("[Event ").skip(1).map(|game| format!("[Event {game}")).collect();
    (line, games.try_into().unwrap())
}

#[test]
fn a_torn_end_is_taken_off() {
    let sandbox = Sandbox::new();
    let (line, [first, second, _]) = play(&sandbox, "--each option.Ж=1");
    let whole = sandbox.json(&line);
    let inside = |part: &str| second.find(part).unwrap() + 1;
    for end in [0, 3, inside("Ж"), inside("[Match"), inside("{"), second.len() - 3] {
        for (before, zeros) in [(&*first, 0), (&*first, 2 << 20), ("", 100)] {
            let torn = [before.as_bytes(), &second.as_bytes()[..end], &vec![0; zeros]].concat();
            sandbox.write("g.pgn", torn);
            assert_eq!(results(&sandbox.json(&line)), results(&whole), "{end} {zeros}");
            let after = sandbox.read("g.pgn");
            assert!(after.starts_with(before) && !after.contains(['\0', '\u{fffd}']));
            assert_eq!(tags(&after, "Round"), ["1.1", "1.2", "2.1"]);
        }
    }
}

#[test]
fn other_damage_stays_and_its_game_is_played_again() {
    let sandbox = Sandbox::new();
    let (line, [first, second, third]) = play(&sandbox, "");
    let whole = sandbox.json(&line);
    for damaged in [
        format!("{}{}{}", &second[..100], "\0".repeat(500), &second[600..]),
        second[..second.find('{').unwrap() + 3].to_owned() + "\n",
        second.replacen("\n1. ", "\n1. e5 e5 ", 1),
        "\u{1}\u{2}old blocks\n".into(),
    ] {
        for pgn in [format!("{first}{damaged}{third}"), format!("{damaged}{first}")] {
            sandbox.write("g.pgn", &pgn);
            let output = sandbox.output(&format!("{line} --json"));
            assert_has(&text(&output.stderr), "it stays in the file");
            assert_eq!(results(&serde_json::from_slice(&output.stdout).unwrap()), results(&whole));
            assert!(sandbox.read("g.pgn").starts_with(&pgn));
        }
    }
}

#[test]
fn a_file_that_an_editor_has_saved_resumes() {
    let sandbox = Sandbox::new();
    let (line, [first, second, _]) = play(&sandbox, "");
    let pgn = format!("\u{feff}{first}; a note\n\n{}", second.trim_end()).replace('\n', "\r\n");
    sandbox.write("g.pgn", &pgn);
    assert_eq!(sandbox.json(&line), sandbox.json("report g.pgn"));
    assert!(sandbox.read("g.pgn").starts_with(&pgn));
    assert_eq!(tags(&sandbox.read("g.pgn"), "Round").len(), 3);
}

#[test]
fn other_peoples_games_are_never_taken_for_a_torn_end() {
    let sandbox = Sandbox::new();
    let (_, others) = play(&sandbox, "--seed 2");
    let (line, [first, ..]) = play(&sandbox, "");
    let unclosed = others.concat().replace('}', "");
    let foreign = "[Ninefold \"1\"]\n[White \"a\"]\n\n1. e5 {oops\n\n[White \"b\"]\n\n1. e5 1-0\n";
    for pgn in [
        unclosed.trim_end().to_owned(),
        unclosed[..700].to_owned(),
        foreign.into(),
        format!("{first}{foreign}"),
        format!("{first}my notes"),
        format!("{}\n\n{foreign}", &first[..700]),
        "\u{1}\u{2}\0 a program".into(),
    ] {
        sandbox.write("g.pgn", &pgn);
        sandbox.refuse(&line, "cannot resume g.pgn: line ");
        assert_eq!(sandbox.read("g.pgn"), pgn);
    }
}

#[test]
fn zeros_in_the_tags_of_the_only_game_cost_only_that_game() {
    let sandbox = Sandbox::new();
    let (line, [first, ..]) = play(&sandbox, "");
    let [id, moves] = ["[Match", "\n1. "].map(|part| first.find(part).unwrap());
    for hole in [40..moves + 5, 0..moves + 5, id + 9..id + 13] {
        let mut damaged = first.clone();
        damaged.replace_range(hole.clone(), &"\0".repeat(hole.len()));
        sandbox.write("g.pgn", &damaged);
        assert_eq!(sandbox.json(&line)["games"], 3, "{hole:?}");
        assert!(sandbox.read("g.pgn").starts_with(&damaged));
    }
}

#[test]
fn nothing_that_a_person_added_goes_with_a_torn_end() {
    let sandbox = Sandbox::new();
    let (line, [first, second, _]) = play(&sandbox, "");
    let tags = &second[..second.find("[Opening").unwrap()];
    for (kept, torn) in [
        ("; my match\n\n".to_owned(), tags),
        ("; my match\n".to_owned(), ""),
        (format!("{first}{tags}\n[Annotator \"me\"]\n\n1. e5 d6\n"), ""),
    ] {
        sandbox.write("g.pgn", format!("{kept}{torn}"));
        assert_eq!(sandbox.json(&line)["games"], 3);
        assert!(sandbox.read("g.pgn").starts_with(&kept), "{kept}");
    }
}
