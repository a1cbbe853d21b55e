//! Where games start, and `ninefold openings`.

use std::collections::{BTreeSet, HashSet};

use ninefold::{Engine, Limits, Options, Player, Position, Rules};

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
fn the_sharp_lines_are_built_in_and_more_can_be_made() {
    let sandbox = Sandbox::new();
    let written = sandbox.run("openings --openings sharp --count 3");
    assert_eq!(openings("--openings sharp"), written.lines().collect::<Vec<_>>());
    sandbox.refuse("openings --openings sharp --plies 22", "--openings unbalanced");

    let mut judge = Engine::new(Options::default().with("Hash", 32).unwrap()).unwrap();
    let made = sandbox.run("openings --openings unbalanced --count 3 --nodes 500 --tolerance 20");
    assert_eq!(made.lines().count(), 3);
    for line in made.lines() {
        let mut position = Position::new(Rules::Standard);
        line.split(' ').for_each(|name| position.try_play(name.parse().unwrap()).unwrap());
        judge.new_game();
        let chances =
            judge.search(position, Limits::default().nodes(500)).lines[0].chances(&position);
        assert_eq!(position.ply(), 20);
        assert!((0.3..=0.7).contains(&chances.win.max(chances.loss)), "{line}: {chances:?}");
    }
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
    assert!((1..count(50)).contains(&count(1)));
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

/// The openings that a match takes from a file, in order of name, and its warnings.
fn book(contents: impl AsRef<[u8]>, flags: &str) -> (Vec<String>, String) {
    let sandbox = Sandbox::new();
    sandbox.write("book", contents);
    let output =
        sandbox.output(&format!("match {ENGINES} --games 8 --openings book --pgn g.pgn {flags}"));
    assert!(output.status.success(), "{output:?}");
    let openings: BTreeSet<_> = tags(&sandbox.read("g.pgn"), "Opening").into_iter().collect();
    (openings.into_iter().collect(), text(&output.stderr))
}

#[test]
fn a_list_gives_its_openings_and_names_what_it_skips() {
    // The second line would be legal after the first.
    let (list, expected) = ("e5 d6\na9 c7\n", ["a9 c7", "e5 d6"]);
    for comment in ["% my book", "{my book}", "; my book", "# e5", ",,", ";;;"] {
        let (openings, warnings) = book(format!("{comment}\n{list}{comment}"), "");
        assert_eq!(openings, expected, "{comment}");
        assert!(!warnings.contains("book: line"), "{warnings}");
    }
    for heading in ["moves", "FEN", "Opening,Name", "My book, May 2024", "[Event \"my book\"]"] {
        let (openings, warnings) = book(format!("\n{heading}\n{list}"), "");
        assert_eq!(openings, expected, "{heading}");
        assert_has(&warnings, &format!("book: line 2: {heading:?} is no opening"));
    }
    assert_eq!(book(format!("e5 e6\n[Site \"here\"]\n{list}"), "").0.len(), 3);
    assert_eq!(book("e5;e6;e9;e8\r\ne5, d6 ; best\r\n", "").0, ["e5 d6", "e5 e6 e9 e8"]);
    let utf16: Vec<u8> = list.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(book(&utf16, "--encoding utf-16le").0, expected);
    assert_eq!(book([&[0xff, 0xfe], &utf16[..]].concat(), "").0, expected);
}

#[test]
fn pgn_gives_its_main_lines_and_names_what_it_skips() {
    let pgn = "% my book\n[Event \"a\"]\n\n1. e5 d6 (1... e6)\n2. a9 c7 *\n\n\
               [Event \"b\"]\n\n1. e5 a1 *\n\n[Event \"c\"]\n\n1. e5 f6 *\n\n[Event \"d\"]\n";
    let (openings, warnings) = book(pgn, "");
    assert_eq!(openings, ["e5 d6 a9 c7", "e5 f6"]);
    for part in ["line 2: variations", "line 9, game 2: ply 2: illegal", "line 15: tags without"] {
        assert_has(&warnings, &format!("book: {part}"));
    }
}

#[test]
fn plies_cut_the_openings_of_a_file() {
    let (openings, warnings) = book("e5 d6 a9 c7\ne5 d6 a9 c9\na1\n", "--plies 3");
    assert_eq!(openings, ["a1", "e5 d6 a9"]);
    assert_has(&warnings, "2 of the 3 openings differ");
    assert_has(&book(FEN, "--plies 3").1, "--plies 3 changes nothing");

    let sandbox = Sandbox::new();
    sandbox.run(&format!("match {ENGINES} --games 2 --pgn g.pgn"));
    sandbox.refuse(&format!("match {ENGINES} --openings g.pgn"), "--plies takes fewer");
    let pgn = sandbox.read("g.pgn");
    assert_eq!(book(&pgn, "--plies 4").0, tags(&pgn, "Opening")[..1]);
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    for (contents, message) in [
        ("e5\ne5 a1", "openings file book: line 2: ply 2: illegal move a1"),
        ("9/9 x 1 0000", "line 1: "),
        ("e5 * e5", "one opening"),
        ("e5\n(e5, d6, a9)", "line 2: the line gives no position"),
        ("0, 2, 18, 4", "ninefold convert"),
        ("[40, 36, 0, 8]", "ninefold convert"),
        ("e5 {best\ne5 d6", "line 1: a comment is never closed"),
        ("j5 d6\ne5", "line 1: \"j5\""),
        ("e5\nmore lines\ne5 d6", "line 2: \"more\""),
        ("e5\n1.", "line 2: "),
        ("e\x005\0", "--encoding"),
        ("\n# nothing\n", "no openings"),
        ("[Event \"my book\"]", "no openings"),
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
