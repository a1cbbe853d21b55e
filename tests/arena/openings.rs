//! Where games start, and `ninefold openings`.

use std::collections::HashSet;

use ninefold::{Player, Position, Rules};

use crate::support::{assert_has, tags, text, Sandbox, PLAYERS};

const ENGINES: &str = "--engine name=a --engine name=b --each cmd=MOCK arg=ugi --movetime 60000";
const FEN: &str = "9/9/9/3o5/4x4/9/9/9/9 x 2 d6";

/// The opening of each pair, once it is seen to be played with both colours.
fn openings(settings: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("match {PLAYERS} --games 6 --pgn g.pgn {settings}"));
    let pgn = sandbox.read("g.pgn");
    assert_eq!(tags(&pgn, "White"), ["a", "b"].repeat(3));
    assert_eq!(tags(&pgn, "Termination"), ["normal"; 6]);
    let openings = tags(&pgn, "Opening");
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]));
    openings.into_iter().step_by(2).collect()
}

#[test]
fn openings_come_in_pairs_from_the_seed() {
    let random = openings("");
    assert!(random.iter().all(|opening| opening.split(' ').count() == 4));
    assert_eq!(random.iter().collect::<HashSet<_>>().len(), 3);
    assert_eq!(openings("--seed 1"), random);
    assert_ne!(openings("--seed 2"), random);
    assert!(openings("--plies 7").iter().all(|opening| opening.split(' ').count() == 7));
    assert!(openings("--openings centre")
        .iter()
        .all(|line| line.starts_with("e5 ") && line.len() == 5));
    assert_eq!(openings("--openings empty"), [""; 3]);
}

#[test]
fn the_ladder_is_the_same_in_a_match_and_in_a_file() {
    let sandbox = Sandbox::new();
    let mut played = openings("--openings LADDER --seed 7");
    let written = sandbox.run("openings --openings ladder --count 5000 --seed 7");
    assert_eq!(played, written.lines().take(3).collect::<Vec<_>>());
    assert_ne!(played, openings("--openings ladder --seed 8"));
    sandbox.refuse("openings --openings ladder --count 5001", "found only 5000 ");

    played = openings("--openings ladder --plies 4");
    assert!(played.iter().all(|line| line.starts_with("e5 ") && line.split(' ').count() == 4));
    // Only a corner and an edge answer e5.
    sandbox.refuse("openings --openings ladder --plies 2 --count 3", "found only 2 ");
    sandbox.refuse("openings --openings ladder --plies 10", "--openings plausible");
}

#[test]
fn a_smaller_tolerance_leaves_fewer_moves_plausible() {
    let sandbox = Sandbox::new();
    let count = |tolerance| {
        let line = "openings --openings plausible --plies 4 --count 999 --nodes 100";
        let lines = text(&sandbox.output(&format!("{line} --tolerance {tolerance}")).stdout);
        assert!(lines.lines().all(|line| line.starts_with("e5 ") && line.len() == 11));
        lines.lines().count()
    };
    assert!(count(1) < count(50));
}

#[test]
fn a_file_may_hold_move_lists_fens_or_games() {
    let sandbox = Sandbox::new();
    let lines = format!("\u{feff}# mine\r\n1. E5 d6\r\n\r\nSTARTPOS\r\n {FEN} moves b7\r\n");
    let games = format!("[White \"x\"] e5 d6 *\n[FEN \"startpos\"] *\n[FEN \"{FEN}\"] b7 *");
    for (name, contents) in [("lines", lines), ("games", games)] {
        sandbox.write(name, contents);
        sandbox.run(&format!("match {ENGINES} --games 12 --openings {name} --pgn {name}.pgn"));
        let pgn = sandbox.read(&format!("{name}.pgn"));
        let mut openings = tags(&pgn, "Opening");
        openings.sort();
        assert_eq!(openings, ["", "b7", "e5 d6"].map(|opening| [opening; 4]).concat());
        assert_eq!(tags(&pgn, "FEN"), [FEN; 4]);
        assert_eq!(tags(&pgn, "Termination"), ["normal"; 12]);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    for (contents, message) in [
        ("e5\ne5 a1", "openings file book: line 2: ply 2: illegal move a1"),
        ("9/9 x 1 0000", "line 1: "),
        ("e5 * e5", "one opening"),
        ("\n# nothing\n", "no openings"),
        (FEN, "b is a CodinGame bot, and cannot start from a FEN"),
    ] {
        sandbox.write("book", contents);
        sandbox.refuse(&format!("match {PLAYERS} --openings book"), message);
    }
}

#[test]
fn a_bot_that_ignores_the_list_stops_the_match_and_loses_nothing() {
    let sandbox = Sandbox::new();
    let line = "match --engine arg=ugi --engine proto=codingame 'args=codingame ignore-list' \
                --each cmd=MOCK --movetime 60000 --games 2 --pgn g.pgn";
    sandbox.refuse(line, "--openings empty");
    sandbox.run(&format!("{line} --openings empty"));
    assert_eq!(tags(&sandbox.read("g.pgn"), "Termination"), ["normal"; 2]);
}

#[test]
fn written_openings_are_distinct_repeatable_and_playable() {
    let sandbox = Sandbox::new();
    let line = "openings --count 8 --nodes 200 --plies 6";
    let (lists, fens) = (sandbox.run(line), sandbox.run(&format!("{line} --format fen")));
    assert_eq!(fens.lines().collect::<HashSet<_>>().len(), 8);
    assert_ne!(sandbox.run(&format!("{line} --seed 2")), lists);
    for (list, fen) in lists.lines().zip(fens.lines()) {
        let mut position = Position::new(Rules::Standard);
        for square in list.split(' ') {
            position.try_play(square.parse().unwrap()).unwrap();
        }
        assert_eq!((position.ply(), position.side_to_move()), (6, Player::X));
        assert_eq!(position.fen().replace(" x ", " X "), fen);
    }
    for (players, contents) in [(PLAYERS, lists), (ENGINES, fens)] {
        sandbox.write("book", contents);
        assert_has(&sandbox.run(&format!("match {players} --games 2 --openings book")), "Games: 2");
    }
}

#[test]
fn the_tolerance_leaves_out_uneven_openings() {
    let sandbox = Sandbox::new();
    let line = "openings --nodes 200 --plies 20";
    let all = sandbox.run(&format!("{line} --count 20 --tolerance 50"));
    let even = sandbox.run(&format!("{line} --count 20"));
    let kept = all.lines().filter(|opening| even.contains(opening)).count();
    assert!((1..20).contains(&kept), "{kept}");
}

#[test]
fn mirror_images_count_once_and_running_out_is_an_error() {
    let sandbox = Sandbox::new();
    // Four mirrors each fix 24 of the 720 games of two plies, so (720 + 4 * 24) / 8 differ.
    sandbox.refuse("openings --plies 2 --count 720 --nodes 100 --tolerance 50", "found only 102 ");
    sandbox.refuse("openings --plies 3", "even");
}
