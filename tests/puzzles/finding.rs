//! Finding puzzles in games.

use std::collections::BTreeSet;

use ninefold::{Game, Position, Record, Rules, Square, Verdict};

use crate::endings::*;
use crate::read;
use crate::support::Sandbox;

/// The last plies of random games, played on by their first legal moves.
fn games(rules: Rules, count: usize) -> impl Iterator<Item = Game> {
    endings(rules, 14).take(count).map(|ending| {
        let mut game = Game::new(*ending.position());
        while let Some(&square) = game.position().legal_moves().first() {
            game.try_play(square).unwrap();
        }
        game
    })
}

fn pgn(games: impl Iterator<Item = Game>) -> String {
    games.map(|game| Record::new(game).to_string() + "\n").collect()
}

fn is_puzzle(position: Position) -> bool {
    let moves = results_of_moves(position);
    let best = moves.iter().map(|it| it.1).max().filter(|&it| it > Verdict::Loss);
    moves.len() > 1 && moves.iter().filter(|it| Some(it.1) == best).count() == 1
}

#[test]
fn the_puzzles_are_just_the_positions_in_which_minimax_finds_one_good_move() {
    let games: Vec<_> = ALL_RULES.into_iter().flat_map(|rules| games(rules, 8)).collect();
    let mut expected = Vec::new();
    for game in &games {
        let mut position = *game.start();
        for &square in game.moves() {
            expected.extend(is_puzzle(position).then_some(position));
            position = position.with(square);
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", pgn(games.into_iter()));
    let puzzles = read(&sandbox.run("puzzles games.pgn --hash 1"));
    assert_eq!(puzzles.iter().map(crate::Puzzle::position).collect::<Vec<_>>(), expected);
    let steps: usize = puzzles.iter().map(|it| it.check(|step| Some(results_of_moves(step)))).sum();
    assert!(puzzles.len() > 20 && steps > puzzles.len());
}

#[test]
fn a_repeated_or_mirrored_game_adds_nothing() {
    let mirrored = |it: &Square| Square::from_row_column(it.column(), it.row()).unwrap();
    let (sandbox, mut lists) = (Sandbox::new(), [String::new(), String::new()]);
    for game in endings(Rules::Standard, 6).take(4) {
        let moves = [game.moves().to_vec(), game.moves().iter().map(mirrored).collect()];
        for (list, moves) in lists.iter_mut().zip(moves) {
            list.extend(moves.iter().map(|it| it.to_string() + " ").chain(["\n".into()]));
        }
    }
    sandbox.write("games", &lists[0]);
    sandbox.write("images", &lists[1]);
    let run = |files| read(&sandbox.run(&format!("puzzles {files} --hash 4 --nodes 5000")));
    let once = run("games");
    assert!(!once.is_empty());
    assert_eq!(run("games images games"), once);
}

#[test]
fn a_pick_is_varied_and_has_the_easiest_first() {
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", pgn(games(Rules::Standard, 30)));
    let [all, picked] =
        ["", "--pick 8"].map(|it| read(&sandbox.run(&format!("puzzles games.pgn --hash 1 {it}"))));
    let kinds = |puzzles: &[crate::Puzzle]| {
        puzzles.iter().map(|it| (it.difficulty, it.result.clone())).collect::<BTreeSet<_>>().len()
    };
    assert!(picked.len() == 8 && picked.iter().all(|it| all.contains(it)));
    assert!(picked.is_sorted_by_key(|it| it.difficulty) && kinds(&picked) >= kinds(&all).min(4));
}

#[test]
fn input_without_games_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("bad", "e5 a1");
    sandbox.refuse("puzzles bad", "illegal move a1");
    sandbox.refuse("puzzles missing", "cannot read missing");
}
