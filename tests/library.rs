//! The public Rust API, as a program outside the crate uses it.

use std::sync::mpsc;
use std::time::Duration;

use ninefold::{Engine, Game, Limits, Options, Position, Rules, Score, Square};

const X_WINS_IN_ONE: &str = "9/xxxxxx1xx/9/oo1oo1oo1/9/9/o8/o8/9 x 9 0000";

fn engine() -> Engine {
    Engine::new(Options::default().with("hash", 8).unwrap()).unwrap()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn after_e5(rules: Rules) -> Game {
    let mut game = Game::new(Position::new(rules));
    game.try_play(square("e5")).unwrap();
    game
}

#[test]
fn a_report_accounts_for_every_move_and_every_node() {
    let game = after_e5(Rules::Standard);
    let report = engine().search(game.clone(), Limits::default().nodes(3000));
    assert_eq!((report.nodes, report.lines.len()), (3000, 8));
    assert_eq!(report.lines.iter().map(|line| line.visits).sum::<u64>(), 3000);
    assert!((report.lines.iter().map(|line| line.prior).sum::<f32>() - 1.0).abs() < 0.001);
    for line in &report.lines {
        let mut end = game.clone();
        line.moves.iter().try_for_each(|&square| end.try_play(square)).unwrap();
    }
}

#[test]
fn the_rules_are_those_of_the_position() {
    let mut shared = engine();
    for (rules, name) in
        [(Rules::Classic, "classic"), (Rules::Open, "open"), (Rules::Standard, "standard")]
    {
        let mut own = Engine::new(Options::default().with("Rules", name).unwrap()).unwrap();
        let [shared, own] = [&mut shared, &mut own]
            .map(|engine| engine.search(after_e5(rules), Limits::default().nodes(500)).lines);
        assert_eq!(shared, own);
    }
}

#[test]
fn the_tree_is_kept_until_a_new_game() {
    let mut engine = engine();
    let search = |engine: &mut Engine| {
        engine.search(after_e5(Rules::Standard), Limits::default().nodes(1000)).lines
    };
    let first = search(&mut engine);
    assert_eq!(search(&mut engine).iter().map(|line| line.visits).sum::<u64>(), 2000);
    engine.new_game();
    assert_eq!(search(&mut engine), first);
}

#[test]
fn another_thread_stops_a_search_that_has_no_limit() {
    let mut engine = Engine::new(Options::default().with("Threads", 2).unwrap()).unwrap();
    let job = engine.job(Position::new(Rules::Standard), Limits::default());
    let (signals, (sender, progress)) = (job.signals(), mpsc::channel());
    let search = std::thread::spawn(move || job.run(|so_far| sender.send(so_far.nodes).unwrap()));
    let so_far = progress.recv().unwrap();
    signals.stop();
    let report = search.join().unwrap();
    assert!(report.nodes >= so_far && report.best_move().is_some());
}

#[test]
fn limits_of_any_size_and_lists_of_moves_are_obeyed() {
    let (mut engine, start) = (engine(), Position::new(Rules::Standard));
    let huge = Limits::default().movetime(Duration::MAX).clock(Duration::MAX, Duration::MAX);
    let report = engine.search(start, huge.nodes(50).moves(["a1", "b1"].map(square)));
    assert_eq!((report.nodes, report.lines.len()), (50, 2));
    let illegal = Limits::default().moves([square("a1")]);
    assert_eq!(engine.search(after_e5(Rules::Standard), illegal).best_move(), None);
}

#[test]
fn an_evaluation_has_the_priors_of_a_search() {
    let (mut engine, game) = (engine(), after_e5(Rules::Standard));
    let evaluation = engine.evaluate(game.position());
    assert!((-1.0..0.0).contains(&evaluation.value));
    for line in engine.search(game, Limits::default().nodes(0)).lines {
        assert!(evaluation.priors.contains(&(line.moves[0], line.prior)));
    }
}

#[test]
fn a_win_in_one_and_a_finished_game_are_exact() {
    let mut engine = engine();
    let mut position = Position::from_fen(Rules::Standard, X_WINS_IN_ONE).unwrap();
    assert!(engine.evaluate(&position).priors.contains(&(square("g8"), 1.0)));
    assert_eq!(engine.search(position, Limits::default()).lines[0].score, Score::Win(1));
    position.try_play(square("g8")).unwrap();
    let evaluation = engine.evaluate(&position);
    assert_eq!((evaluation.value, evaluation.priors.len()), (-1.0, 0));
    assert_eq!(engine.search(position, Limits::default()).best_move(), None);
}

#[test]
fn a_bad_option_is_named_and_a_network_loads_from_memory() {
    let refusal = |result: Result<Options, _>| ToString::to_string(&result.err().unwrap());
    assert!(refusal(Options::default().with("Threads", 0)).starts_with("Threads must be"));
    assert!(refusal(Options::default().with_network(b"9FOLDNET")).contains("cut short"));
    let options = Options::default().with_network(include_bytes!("../networks/classic.net"));
    let position = Position::new(Rules::Standard);
    assert_ne!(
        Engine::new(options.unwrap()).unwrap().evaluate(&position),
        engine().evaluate(&position)
    );
}
