//! What the public surface hides. `tests/rules` checks the rest against a model.

use std::collections::HashSet;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;

/// Every position of `games` random games under `rules`.
fn random_positions(rules: Rules, games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(move |seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        std::iter::successors(Some(Position::new(rules)), move |position| {
            let moves = position.legal_moves();
            Some(position.after(moves[(random.next_u32() as usize).checked_rem(moves.len())?]))
        })
    })
}

#[test]
fn a_win_in_one_is_found_exactly_when_there_is_one() {
    for rules in Rules::ALL {
        let (mut outright, mut on_count) = (0, 0);
        for position in random_positions(rules, 2000) {
            let mover = position.side_to_move();
            let wins = |square| position.after(square).outcome() == Some(Outcome::Win(mover));
            let Some(square) = position.winning_move() else {
                assert!(!position.legal_moves().iter().copied().any(wins), "{}", position.fen());
                continue;
            };
            assert!(position.is_legal(square) && wins(square), "{}", position.fen());
            if rules.is_win(position.after(square).won(mover)) {
                outright += 1;
            } else {
                on_count += 1;
            }
        }
        assert!(outright > 0 && (on_count > 0) == (rules != Rules::Classic), "{rules}");
    }
}

#[test]
fn the_eight_symmetries_differ_and_start_with_the_identity() {
    let b9 = Square::new(0, 1);
    let images = Symmetry::ALL.map(|symmetry| symmetry.square(b9).to_string());
    assert_eq!(images[0], "b9");
    let expected = ["b9", "h9", "b1", "h1", "a8", "i8", "a2", "i2"];
    assert_eq!(HashSet::from(images), HashSet::from(expected.map(String::from)));
}

#[test]
fn a_mirrored_game_gives_the_mirrored_positions() {
    for rules in Rules::ALL {
        for symmetry in Symmetry::ALL {
            let mut mirrored = Position::new(rules);
            for position in random_positions(rules, 20) {
                match position.last_move() {
                    Some(square) => mirrored.try_play(symmetry.square(square)).unwrap(),
                    None => mirrored = Position::new(rules),
                }
                assert_eq!(symmetry.position(&position), mirrored);
                assert_eq!(position.outcome(), mirrored.outcome());
            }
        }
    }
}

#[test]
fn a_game_records_only_legal_moves() {
    let (start, centre) = (Position::new(Rules::Standard), Square::new(4, 4));
    let mut game = Game::new(start);
    assert_eq!(game.try_play(centre), Ok(()));
    assert_eq!(game.try_play(centre), Err(IllegalMove::Occupied));
    assert_eq!((game.start(), game.moves()), (&start, &[centre][..]));
    assert_eq!(*game.position(), start.after(centre));
}
