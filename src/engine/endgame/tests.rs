use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::Level;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::boards::Mark;
use super::*;
use crate::engine::simd::Simd;
use crate::game::{Grid, Player, Position, Rules};

/// The positions of a random game in which nobody takes a win in one, or allows one needlessly.
pub fn long_game(rules: Rules, seed: u64) -> Vec<Position> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let next = |position: &Position| {
        let all = position.legal_moves();
        let options = all.iter().map(|&square| position.after(square));
        options
            .max_by_key(|next| (!next.is_over(), next.winning_move().is_none(), random.next_u32()))
    };
    std::iter::successors(Some(Position::new(rules)), next).collect()
}

pub fn endings(rules: Rules, games: u64, cells: usize) -> impl Iterator<Item = Position> {
    let is_ending = move |position: &Position| position.playable_cells() <= cells;
    let ending = move |seed| long_game(rules, seed).into_iter().find(is_ending);
    (0..games).filter_map(ending).filter(|position| !position.is_over())
}

/// Whether the side to move can force a value of `least`, by the rules alone.
pub fn reaches(position: &Position, least: i8) -> bool {
    match position.outcome() {
        Some(outcome) => outcome.value_for(position.side_to_move()) >= least,
        None if position.winning_move().is_some() => true,
        None => position
            .legal_moves()
            .iter()
            .any(|&square| !reaches(&position.after(square), 1 - least)),
    }
}

#[test]
fn a_state_after_a_move_is_that_of_the_position_after_it() {
    for rules in Rules::ALL {
        let rulebook = Rulebook::of(rules);
        for game in (0..100).map(|seed| long_game(rules, seed)) {
            let mut state = rulebook.state(&game[0], Player::O);
            for position in &game[1..] {
                let square = position.last_move().unwrap();
                state = rulebook.after(&state, square.board(), square.cell());
                assert_eq!(state.key, rulebook.state(position, Player::O).key);
                assert_eq!(state.open(), !position.closed_boards());
            }
            let is_won = game.last().unwrap().outcome().unwrap().value_for(Player::O) == 1;
            let successes =
                Player::BOTH.map(|player| rulebook.has_succeeded(&state, player.index()));
            assert_eq!(successes, [!is_won, is_won]);
        }
    }
}

#[test]
fn a_finish_is_exactly_a_move_that_brings_success() {
    for rules in Rules::ALL {
        let rulebook = Rulebook::of(rules);
        for position in (0..200).flat_map(|seed| long_game(rules, seed)) {
            for state in Player::BOTH.map(|attacker| rulebook.state(&position, attacker)) {
                if (0..2).any(|side| rulebook.has_succeeded(&state, side)) {
                    continue;
                }
                let mover = state.mover();
                let mut finishes = Grid::EMPTY;
                for square in position.legal_moves().iter() {
                    let next = rulebook.after(&state, square.board(), square.cell());
                    assert!(!rulebook.has_succeeded(&next, mover ^ 1));
                    let is_taken = next.marked(mover, Mark::Won) != state.marked(mover, Mark::Won);
                    if is_taken && rulebook.has_succeeded(&next, mover) {
                        finishes |= Grid::single(square.board());
                    }
                }
                assert_eq!(rulebook.finishes(&state, mover) & state.playable, finishes);
            }
        }
    }
}

/// Every level of vector code that this processor runs.
fn levels() -> Vec<Level> {
    Simd::supported().map(level_of).chain([Level::baseline()]).collect()
}

#[test]
fn the_list_drops_exactly_the_moves_that_allow_a_finish_with_all_vector_code() {
    let (mut dropped, mut squeezes) = (0, 0);
    for rules in Rules::ALL {
        let rulebook = Rulebook::of(rules);
        let after = |state: &State, at: Square| rulebook.after(state, at.board(), at.cell());
        let can_finish =
            |state: &State| !(rulebook.finishes(state, state.mover()) & state.playable).is_empty();
        for position in (0..200).flat_map(|seed| long_game(rules, seed)) {
            for state in Player::BOTH.map(|attacker| rulebook.state(&position, attacker)) {
                let mover = state.mover();
                if (0..2).any(|side| rulebook.has_succeeded(&state, side)) {
                    continue;
                }
                let list =
                    |level| moves_to_search(level, rulebook, &state).map_continue(|it| it.to_vec());
                let listed = list(Level::new());
                assert!(levels().into_iter().all(|level| list(level) == listed));

                let succeeds = |square| rulebook.has_succeeded(&after(&state, square), mover);
                let mut legal = position.legal_moves().to_vec();
                match listed {
                    Break(square) if succeeds(square) => assert!(legal.contains(&square)),
                    Break(square) => {
                        for &reply in position.after(square).legal_moves().iter() {
                            let next = after(&after(&state, square), reply);
                            assert!(can_finish(&next) && !rulebook.has_succeeded(&next, mover ^ 1));
                        }
                        squeezes += 1;
                    }
                    Continue(listed) => {
                        assert!(!legal.iter().any(|&square| succeeds(square)));
                        legal.retain(|&square| !can_finish(&after(&state, square)));
                        assert_eq!(listed, legal);
                        dropped += position.legal_moves().len() - legal.len();
                    }
                }
            }
        }
    }
    assert!(dropped > 10_000 && squeezes > 200, "{dropped} {squeezes}");
}

#[test]
fn a_dive_agrees_with_minimax_and_takes_the_same_nodes_with_all_vector_code() {
    for rules in Rules::ALL {
        for position in endings(rules, 150, 12) {
            for (goal, least) in [(Goal::Win, 1), (Goal::Draw, 0)] {
                let dive = |level| {
                    let table = ProofTable::new(4096).unwrap();
                    let mut diver = Diver::new(level, Rulebook::of(rules), &table);
                    (diver.answer(&position, goal, u64::MAX).unwrap(), diver.nodes)
                };
                let (answer, nodes) = dive(Level::new());
                assert!(levels().into_iter().all(|level| dive(level) == (answer, nodes)));
                let is_right = match answer {
                    Answer::Yes(square) => !reaches(&position.after(square), 1 - least),
                    Answer::No => !reaches(&position, least),
                };
                assert!(is_right, "{rules} {} {goal:?}", position.fen());
            }
        }
    }
}
