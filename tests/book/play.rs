//! The options `OwnBook`, `BookFile` and `SkipMirrors`.

use std::collections::HashSet;
use std::io::Write;
use std::process::Stdio;
use std::time::{Duration, Instant};

use ninefold::{Engine, Limits, Options, Position, Report, Rules, Square};

use crate::support::Sandbox;

fn after_e5(rules: Rules) -> Position {
    let mut position = Position::new(rules);
    position.try_play("e5".parse().unwrap()).unwrap();
    position
}

fn engine(options: &[(&str, &str)]) -> Engine {
    let set = |all: Options, &(name, value): &(&str, &str)| all.with(name, value).unwrap();
    Engine::new(options.iter().fold(Options::default().with("Hash", 1).unwrap(), set)).unwrap()
}

fn search(options: &[(&str, &str)], position: Position) -> Report {
    engine(options).search(position, Limits::default().nodes(100))
}

#[test]
fn the_book_moves_only_when_asked_for_and_at_full_strength() {
    let (on, position) = (("ownbook", "true"), after_e5(Rules::Standard));
    assert_eq!(search(&[on], position).nodes, 0);
    assert_eq!(search(&[], position).nodes, 100);
    assert_eq!(search(&[on], after_e5(Rules::Classic)).nodes, 100);
    assert!(search(&[on, ("Level", "7")], position).nodes > 0);
    assert!(search(&[on, ("Search", "minimax")], position).nodes > 0);
}

#[test]
fn analysis_and_other_moves_than_the_books_are_searched() {
    let (mut engine, start) = (engine(&[("OwnBook", "true")]), Position::new(Rules::Standard));
    let job = engine.job(start, Limits::default());
    job.signals().stop();
    assert_eq!(job.run(|_| {}).lines.len(), 81);

    let shown = Sandbox::new().json("book show");
    let worst: Square = shown["moves"][14]["move"].as_str().unwrap().parse().unwrap();
    let report = engine.search(start, Limits::default().nodes(100).moves([worst]));
    assert_eq!((report.best_move(), report.nodes), (Some(worst), 100));
}

#[test]
fn the_seed_chooses_among_the_best_moves_of_the_given_file() {
    let sandbox = Sandbox::new();
    sandbox.run("book build --out a.book --rules classic --nodes 2000 --positions 6 --moves e5");
    let path = sandbox.path("a.book");
    let options =
        |seed| [("OwnBook", "true"), ("BookFile", path.to_str().unwrap()), ("Seed", seed)];
    let shown = sandbox.json("book show --book a.book e5");
    let seeds: Vec<String> = (0..20).map(|seed| seed.to_string()).collect();
    let mut chosen = HashSet::new();
    for seed in &seeds {
        let [report, again] = [0, 1].map(|_| search(&options(seed), after_e5(Rules::Classic)));
        assert_eq!((report.nodes, &report.lines), (0, &again.lines));
        let value = f64::from(report.lines[0].score.expected());
        assert!(value > shown["moves"][0]["value"].as_f64().unwrap() - 0.06);
        chosen.insert(report.best_move());
    }
    assert!(chosen.len() > 2, "{chosen:?}");
    assert_eq!(search(&options("0"), after_e5(Rules::Standard)).nodes, 100);

    let refusal = Options::default().with("BookFile", "Cargo.toml").err().unwrap().to_string();
    assert_eq!(refusal, "BookFile \"Cargo.toml\" is refused: it is not a Ninefold book");
}

#[test]
fn mirror_images_can_be_left_out() {
    let count = |skips, position| search(&[("SkipMirrors", skips)], position).lines.len();
    let positions = [Position::new(Rules::Standard), after_e5(Rules::Standard)];
    assert_eq!(positions.map(|position| count("false", position)), [81, 8]);
    assert_eq!(positions.map(|position| count("true", position)), [15, 2]);
}

#[test]
fn the_codingame_command_plays_the_books_move_and_spends_its_time() {
    let sandbox = Sandbox::new();
    sandbox.run("book build --out a.book --nodes 1 --positions 2 --moves e5");
    let mut command =
        sandbox.command("codingame --movetime 300 --option OwnBook=true --option BookFile=a.book");
    let mut bot = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let start = Instant::now();
    let turn = b"4 4\n8\n3 3\n3 4\n3 5\n4 3\n4 5\n5 3\n5 4\n5 5\n";
    bot.stdin.take().unwrap().write_all(turn).unwrap();
    let answer = bot.wait_with_output().unwrap().stdout;
    assert!(start.elapsed() > Duration::from_millis(250));

    let path = sandbox.path("a.book");
    let options = [("OwnBook", "true"), ("BookFile", path.to_str().unwrap())];
    let square = search(&options, after_e5(Rules::Standard)).best_move().unwrap();
    assert_eq!(answer, format!("{} {}\n", square.row(), square.column()).as_bytes());
}
