//! The compiled bot in the full game.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use ninefold::{Outcome, Player, Position, Rules};

use crate::support::{build, network, Bot, BINARY, FAST, SLOW};

fn evaluation(message: &str) -> f32 {
    message.split(' ').next().unwrap().parse().unwrap_or_else(|_| panic!("{message:?}"))
}

/// Plays X against the first legal move. Returns each turn's time and message.
fn play(bot: &mut Bot, position: &mut Position, turns: usize) -> Vec<(Duration, String)> {
    let mut answers = Vec::new();
    while position.outcome().is_none() && answers.len() < turns {
        let start = Instant::now();
        let (choice, message) = bot.turn(position.last_move(), &position.legal_moves());
        answers.push((start.elapsed(), message));
        position.try_play(choice).unwrap();
        if let Some(&reply) = position.legal_moves().first() {
            position.try_play(reply).unwrap();
        }
    }
    answers
}

fn opening_turns(program: &Path, turns: usize) -> Vec<(Duration, String)> {
    let mut bot = Bot::start(program, &[]);
    let answers = play(&mut bot, &mut Position::new(Rules::Standard), turns);
    bot.finish();
    answers
}

#[test]
fn it_wins_a_game_and_says_so_with_or_without_optimisation() {
    for (program, build) in [(&FAST, ", optimised\n"), (&SLOW, ", not optimised\n")] {
        let mut bot = Bot::start(program, &[]);
        let mut position = Position::new(Rules::Standard);
        let answers = play(&mut bot, &mut position, usize::MAX);
        assert_eq!(position.outcome(), Some(Outcome::Win(Player::X)));
        let mut messages =
            answers.iter().map(|(_, text)| text).skip_while(|&text| text == "loading");
        assert!(messages.clone().all(|text| text.len() < 20 && evaluation(text).abs() <= 1.0));
        assert!(messages.any(|text| text.starts_with("+1.00 win in")), "{answers:?}");

        #[cfg(target_os = "linux")]
        {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", bot.child.id())).unwrap();
            let peak = status.split_whitespace().skip_while(|&word| word != "VmPeak:").nth(1);
            assert!(peak.unwrap().parse::<u32>().unwrap() < 700_000);
        }
        assert!(bot.finish().ends_with(build));
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn it_finds_avx2_at_run_time() {
    let says_avx2 = Bot::start(&FAST, &[]).finish().contains("avx2");
    assert_eq!(says_avx2, is_x86_feature_detected!("avx2"));
}

#[test]
fn it_keeps_its_time_on_the_first_turn_and_later() {
    // A busy machine can make any one turn late, so the best of several tries counts.
    for (program, limits) in [(&FAST, [40, 40]), (&SLOW, [1000, 100])] {
        let is_in_time = |_| {
            let answers = opening_turns(program, 2);
            answers.iter().zip(limits).all(|((time, _), limit)| time.as_millis() < limit)
        };
        assert!((0..20).any(is_in_time));
    }
}

#[test]
fn it_uses_most_of_its_movetime() {
    let answers = opening_turns(&FAST, 2);
    assert!(answers.iter().all(|(time, _)| time.as_millis() >= 15), "{answers:?}");
}

#[test]
fn it_plays_under_the_referee() {
    let bot = shell_words::quote(FAST.to_str().unwrap());
    let flags = ["referee", "--format=psyleague", "--margin=30000", "-p1", &bot, "-p2", &bot];
    let output = Command::new(BINARY).args(flags).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""errors":[0,0]"#), "{output:?}");
}

#[test]
fn it_plays_with_the_network_that_it_is_given() {
    let first_opinion = |program: &Path| {
        let is_loaded = |(_, message): &(_, String)| message != "loading";
        let answer = (0..20).find_map(|_| opening_turns(program, 1).pop().filter(is_loaded));
        evaluation(&answer.unwrap().1)
    };
    let blank = build("blank", &["--network", &network("blank", [32, 64, 128, 32, 2], || 0)], &[]);
    assert!(first_opinion(&blank).abs() < 0.1);
    assert!(first_opinion(&SLOW) > 0.1);
}
