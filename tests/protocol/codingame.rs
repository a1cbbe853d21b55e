//! `ninefold codingame`, with this test as its referee.

use std::time::Instant;

use ninefold::{Position, Rules, Square};

use crate::process::Process;

fn coordinates(square: Square) -> String {
    format!("{} {}", square.row(), square.column())
}

fn take_turn(bot: &mut Process, position: &Position, actions: &[Square]) -> Square {
    let last = position.last_move().map_or("-1 -1".into(), coordinates);
    let listed: Vec<String> = actions.iter().copied().map(coordinates).collect();
    bot.send(format!("{last}\n{}\n{}", actions.len(), listed.join("\n")));
    let answer = bot.next_line().unwrap();
    actions[listed.iter().position(|action| *action == answer).expect("a listed action")]
}

/// Two bots play, and are offered the moves that `narrow` leaves.
fn play(rules: Rules, movetime: &str, narrow: fn(&Position, &mut Vec<Square>)) {
    let option = format!("rules={rules}");
    let args = ["codingame", "--movetime", movetime, "--option", &option, "--option", "Hash=2"];
    let mut bots = [(); 2].map(|()| Process::with_args(&args));
    let mut position = Position::new(rules);
    while position.outcome().is_none() {
        let mut actions: Vec<Square> = position.legal_moves().iter().rev().copied().collect();
        narrow(&position, &mut actions);
        let square = take_turn(&mut bots[position.ply() % 2], &position, &actions);
        position.try_play(square).unwrap();
    }
    for bot in bots {
        assert_eq!(bot.finish(), [""; 0]);
    }
}

#[test]
fn plays_whole_games_after_being_led_through_an_opening() {
    for rules in [Rules::Standard, Rules::Open] {
        play(rules, "2", |position, actions| {
            actions.truncate(if position.ply() < 4 { 1 } else { 81 });
        });
    }
}

#[test]
fn chooses_among_the_listed_actions() {
    for rules in [Rules::Standard, Rules::Open] {
        play(rules, "2", |_, actions| actions.truncate(2));
    }
}

#[test]
fn plays_a_lone_action_at_once() {
    play(Rules::Standard, "100000000", |_, actions| actions.truncate(1));
}

#[test]
fn thinks_longer_on_the_first_turn_by_default() {
    let mut bot = Process::with_args(&["codingame"]);
    let mut position = Position::new(Rules::Standard);
    for at_least in [700, 60] {
        let start = Instant::now();
        let square = take_turn(&mut bot, &position, &position.legal_moves());
        assert!(start.elapsed().as_millis() >= at_least);
        position.try_play(square).unwrap();
        position.try_play(position.legal_moves()[0]).unwrap();
    }
}

#[test]
fn reads_untidy_turns() {
    let mut bot = Process::with_args(&["codingame"]);
    bot.send_raw("\u{feff} -1\t-1 \r\n\r\n1 \r\n4  4\r\n3 3\n1\n1 1".as_bytes());
    assert_eq!(bot.finish(), ["4 4", "1 1"]);
}

#[test]
fn plays_on_with_a_warning_when_the_referee_has_other_rules() {
    let mut bot = Process::with_args(&["codingame"]);
    bot.send("-1 -1\n1\n4 4\n0 0\n2\n8 8\n7 7\n0 1\n1\n2 2");
    let (status, lines, complaints) = bot.close();
    assert!(status.success() && complaints.starts_with("warning: 0 0 breaks the rules"));
    assert_eq!(lines, ["4 4", "8 8", "2 2"]);
}

#[test]
fn bad_turns_and_options_fail_with_their_cause() {
    let turns =
        [("9 9", "\"9 9\""), ("4 4\n0", "from 1 to 81"), ("4 4\n2\n3 3", "ends within a turn")];
    let options =
        [("Hash", "NAME=VALUE"), ("Hash=0", "Hash must be"), ("Book=1", "unknown option")];
    let turns = turns.map(|(turn, cause)| {
        let mut bot = Process::with_args(&["codingame"]);
        bot.send(turn);
        (bot, cause)
    });
    let options =
        options.map(|(it, cause)| (Process::with_args(&["codingame", "--option", it]), cause));
    for (bot, cause) in turns.into_iter().chain(options) {
        let (status, lines, complaints) = bot.close();
        assert!(
            !status.success() && lines.is_empty() && complaints.contains(cause),
            "{complaints}"
        );
    }
}
