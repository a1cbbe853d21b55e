//! `convert --to input`: what a bot was sent.

use crate::support::{assert_has, text, Sandbox, PLAYERS};

/// What each process of a player was sent, by the log. The check before the match sends nothing.
fn sent_to(log: &str, name: &str) -> Vec<String> {
    let lines =
        log.lines().filter_map(|line| line.split_once(&format!(" {name}["))?.1.split_once("] < "));
    let mut processes = std::collections::BTreeMap::<_, String>::new();
    for (process, line) in lines {
        processes.entry(process).or_default().extend([line, "\n"]);
    }
    let mut inputs: Vec<_> = processes.into_values().collect();
    inputs.sort();
    inputs
}

#[test]
fn a_faults_message_gives_the_command_that_writes_the_bots_input() {
    for (rival, turn) in [("ugi", 9), ("codingame", 9), ("codingame", 2)] {
        let sandbox = Sandbox::new();
        let line = format!(
            "match --engine name='my bot' 'args=codingame crash-at {turn}' proto=codingame \
             --engine arg={rival} proto={rival} --each cmd=MOCK --movetime 60000 --concurrency 2 \
             --pgn g.pgn --log log --resume --public"
        );
        let messages = [1, 4]
            .map(|games| text(&sandbox.output(&format!("{line} --games {games}")).stderr))
            .concat();
        assert_has(&messages, "game 4: my bot ended");
        let commands = messages.lines().filter_map(|line| line.split_once("sent: ninefold "));
        let mut inputs: Vec<_> = commands.map(|(_, command)| sandbox.run(command)).collect();
        inputs.sort();
        assert_eq!(inputs.len(), 4);
        assert_eq!(inputs, sent_to(&sandbox.read("log"), "my bot"));
    }
}

#[test]
fn without_a_record_a_faults_message_says_how_to_get_one() {
    let line = format!("match {PLAYERS} --games 1")
        .replace("arg=codingame", "'args=codingame crash-at 2'");
    assert_has(&text(&Sandbox::new().output(&line).stderr), "sent: kept only with --pgn FILE");
}

#[test]
fn a_whole_game_has_its_input_too_and_a_wrong_request_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("match {PLAYERS} --games 2 --pgn g.pgn --log log"));
    let mut inputs = [1, 2]
        .map(|game| sandbox.run(&format!("convert g.pgn --game {game} --to input --player b")));
    inputs.sort();
    assert_eq!(inputs[..], sent_to(&sandbox.read("log"), "b"));
    for (flags, message) in [
        ("--game 1 --player a", "spoke UGI"),
        ("--game 1 --player c", "its players are"),
        ("--game 3 --player b", "there is no game 3"),
        ("--game 1", "--player"),
        ("--player b", "--game"),
    ] {
        sandbox.refuse(&format!("convert g.pgn --to input {flags}"), message);
    }
}
