//! The compiled bot in the full game.
//!
//! A busy machine can make any turn late and any search short. So these tests judge what the bot
//! reports and the processor time that it takes.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use ninefold::{Engine, Limits, Options, Outcome, Player, Position, Rules, Square};
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::support::{build, network, Bot, BINARY, BUILT_IN_NETWORK, FAST, SLOW};

#[derive(Debug)]
struct Turn {
    position: Position,
    choice: Square,
    message: String,
    time: Duration,
    /// Zero where the system does not tell.
    processor_time: Duration,
}

impl Turn {
    fn nodes(&self) -> Option<u64> {
        Some(self.message.split_once(" n=")?.1.parse().unwrap())
    }
}

/// Of all its threads, those that have ended too. The system counts hundredths of a second.
fn processor_time(bot: &Bot) -> Duration {
    let figures = fs::read_to_string(format!("/proc/{}/stat", bot.child.id())).unwrap_or_default();
    let ticks = figures.split(' ').skip(13).take(2).map(|word| word.parse::<u64>().unwrap());
    Duration::from_millis(10 * ticks.sum::<u64>())
}

/// Plays X against the first legal move, until the game ends or the bot has made so many searches.
/// For the `imposed` plies, the bot too must play the first legal move.
fn play(bot: &mut Bot, imposed: usize, searches: usize) -> (Vec<Turn>, Option<Outcome>) {
    let (mut turns, mut position) = (Vec::new(), Position::new(Rules::Standard));
    while position.outcome().is_none() && turns.iter().filter_map(Turn::nodes).count() < searches {
        let (start, spent) = (Instant::now(), processor_time(bot));
        let legal = position.legal_moves();
        let actions = if position.ply() < imposed { &legal[..1] } else { &legal };
        let (choice, message) = bot.turn(position.last_move(), actions);
        let (time, processor_time) = (start.elapsed(), processor_time(bot).saturating_sub(spent));
        turns.push(Turn { position, choice, message, time, processor_time });
        position.try_play(choice).unwrap();
        if let Some(&reply) = position.legal_moves().first() {
            position.try_play(reply).unwrap();
        }
    }
    (turns, position.outcome())
}

/// The first searches after an opening that no book would hold.
fn opening(program: &Path) -> Vec<Turn> {
    let mut bot = Bot::start(program, &[]);
    bot.wait_until_loaded();
    let (turns, _) = play(&mut bot, 6, 6);
    bot.finish();
    assert!(turns.iter().any(|turn| turn.nodes().is_some()), "{turns:?}");
    turns
}

/// Given the nodes that the bot reports, the engine must give its move the same value, and find it
/// the best or, for a bot that `varies`, as good.
fn assert_searches_as_the_engine(program: &Path, varies: bool, options: &[(&str, &str)]) {
    let set = |all: Options, &(name, value): &(&str, &str)| all.with(name, value).unwrap();
    let mut engine = Engine::new(options.iter().fold(Options::default(), set)).unwrap();
    for turn in opening(program) {
        let Some(nodes) = turn.nodes() else { continue };
        let report = engine.search(turn.position, Limits::default().nodes(nodes));
        let line = report.lines.iter().find(|line| line.moves[0] == turn.choice).unwrap();
        let (value, best) = (line.score.expected(), report.lines[0].score.expected());
        assert_eq!(format!("{value:+.2} n={}", report.nodes), turn.message);
        assert!(
            report.best_move() == Some(turn.choice) || varies && value > best - 0.02,
            "{turn:?}"
        );
    }
}

#[test]
fn it_searches_as_the_engine_does() {
    for (program, varies) in [(&FAST, true), (&SLOW, false)] {
        assert_searches_as_the_engine(program, varies, &[("EvalFile", BUILT_IN_NETWORK)]);
    }
}

#[test]
fn it_plays_with_the_network_and_the_constants_that_it_is_given() {
    let mut random = SplitMix64::seed_from_u64(1);
    let weight = || ((random.next_u32() % 5) as u8).wrapping_sub(2).wrapping_mul(9);
    let noise = network("given", [32, 64, 128, 32, 1], weight);
    let flags = ["--network", &noise, "--option=Exploration=3", "--option=Seed=0"];
    let program = build("given", &flags, &["--edition=2021"]);
    assert_searches_as_the_engine(&program, false, &[("EvalFile", &noise), ("Exploration", "3")]);
}

#[test]
fn it_keeps_to_its_time_with_or_without_optimisation() {
    for (program, first_limit, limit) in [(&FAST, 50, 50), (&SLOW, 1000, 100)] {
        let is_in_time = |turn: &Turn| {
            let limit = if turn.position.ply() == 0 { first_limit } else { limit };
            turn.processor_time < Duration::from_millis(limit)
        };
        let game_is_in_time = |_| {
            let mut bot = Bot::start(program, &[]);
            bot.wait_until_loaded();
            play(&mut bot, 0, usize::MAX).0.iter().all(is_in_time)
        };
        // A virtual machine charges its own stalls to the process. A fault would recur.
        assert!((0..3).any(game_is_in_time), "a turn took {limit} ms in each game");
    }
}

#[test]
fn it_wins_a_game_and_says_so_with_or_without_optimisation() {
    for (program, build) in [(&FAST, ", optimised\n"), (&SLOW, ", not optimised\n")] {
        let mut bot = Bot::start(program, &[]);
        bot.wait_until_loaded();
        let (turns, outcome) = play(&mut bot, 0, usize::MAX);
        assert_eq!(outcome, Some(Outcome::Win(Player::X)), "{turns:?}");
        let messages = turns.iter().map(|turn| turn.message.as_str());
        let mut messages = messages.filter(|text| !["forced", "in book"].contains(text));
        for text in messages.clone() {
            let value: f32 = text.split(' ').next().unwrap().parse().unwrap();
            assert!(text.len() < 20 && value.abs() <= 1.0, "{text}");
        }
        assert!(messages.any(|text| text.starts_with("+1.00 win in")), "{turns:?}");

        #[cfg(target_os = "linux")]
        {
            let status = fs::read_to_string(format!("/proc/{}/status", bot.child.id())).unwrap();
            let peak = status.split_whitespace().skip_while(|&word| word != "VmPeak:").nth(1);
            assert!(peak.unwrap().parse::<u32>().unwrap() < 700_000);
        }
        assert!(bot.finish().ends_with(build));
    }
}

#[test]
fn a_move_that_is_asked_for_while_it_loads_is_the_networks() {
    let mut position = Position::new(Rules::Standard);
    position.try_play("e5".parse().unwrap()).unwrap();
    let mut bot = Bot::start(&FAST, &[]);
    bot.turn(None, &["e5".parse().unwrap()]);
    position.try_play("d6".parse().unwrap()).unwrap();
    let (choice, message) = bot.turn(position.last_move(), &position.legal_moves());
    let options = Options::default().with("EvalFile", BUILT_IN_NETWORK).unwrap();
    let nodes = message.split_once(" n=").map(|(_, nodes)| nodes.parse::<u64>().unwrap());
    assert!(nodes.is_some() || message == "in book", "{message}");
    if nodes == Some(0) {
        let priors = Engine::new(options).unwrap().evaluate(&position).priors;
        let prior = priors.iter().find(|it| it.0 == choice).unwrap().1;
        assert!(prior * priors.len() as f32 >= 1.0, "{choice} {priors:?}");
    }
}

#[test]
fn games_differ_unless_a_seed_is_given() {
    let build = |name, flags: &[&str]| {
        // Every move of the book is as good as the others, as each has had one node.
        let sandbox = tempfile::tempdir().unwrap();
        let book = sandbox.path().join("even.book");
        let mut bytes = [&b"9FOLDBOK\x01\x00\x0f\x00\x00\x00\x01"[..], &[0; 3 * 15]].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        fs::write(&book, bytes).unwrap();
        let book = format!("--option=BookFile={}", book.display());
        build(name, &[&["--first-turn=10", &book], flags].concat(), &["--edition=2021"])
    };
    let first_moves = |program: &Path| -> HashSet<Square> {
        let mut bots: Vec<_> = (0..6).map(|_| Bot::start(program, &[])).collect();
        bots.iter().for_each(Bot::wait_until_loaded);
        let all = Position::new(Rules::Standard).legal_moves();
        bots.iter_mut().map(|bot| bot.turn(None, &all).0).collect()
    };
    assert!(first_moves(&build("varied", &[])).len() > 1);
    assert_eq!(first_moves(&build("seeded", &["--option=Seed=7"])).len(), 1);
}

#[test]
fn it_uses_most_of_its_movetime() {
    for turn in opening(&FAST).iter().filter(|turn| turn.nodes().is_some()) {
        assert!(turn.time >= Duration::from_millis(15), "{turn:?}");
    }
}

#[test]
fn it_plays_from_its_book_on_both_sides_and_searches_ahead_before_it_ends() {
    for side in [Player::X, Player::O] {
        let (mut bot, mut position) = (Bot::start(&FAST, &[]), Position::new(Rules::Standard));
        if side == Player::O {
            position.try_play("e5".parse().unwrap()).unwrap();
        }
        bot.wait_until_loaded();
        let mut last_book_time = None;
        loop {
            let start = Instant::now();
            let (choice, message) = bot.turn(position.last_move(), &position.legal_moves());
            if message != "in book" {
                break;
            }
            last_book_time = Some(start.elapsed());
            position.try_play(choice).unwrap();
            position.try_play(position.legal_moves()[0]).unwrap();
        }
        assert!(last_book_time >= Some(Duration::from_millis(15)), "{last_book_time:?}");
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn it_finds_avx2_at_run_time() {
    let says_avx2 = Bot::start(&FAST, &[]).finish().contains("avx2");
    assert_eq!(says_avx2, is_x86_feature_detected!("avx2"));
}

#[test]
fn it_plays_under_the_referee() {
    let bot = shell_words::quote(FAST.to_str().unwrap());
    let flags = ["referee", "--format=psyleague", "--margin=30000", "-p1", &bot, "-p2", &bot];
    let output = Command::new(BINARY).args(flags).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""errors":[0,0]"#), "{output:?}");
}
