use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::engine::search::{Opinion, Tuning};
use crate::game::{Player, Rules};

/// Has opinions with nothing behind them, which must change no answer.
struct Guesser(Xoshiro256PlusPlus);

impl Evaluator for Guesser {
    fn tuning(&self) -> Tuning {
        Tuning::NETWORK
    }

    fn evaluate(&mut self, _: &Position, _: &[Square], _: &mut [f32]) -> Opinion {
        Opinion::doubtful((self.0.next_u32() % 201) as f32 / 100.0 - 1.0)
    }
}

fn prover(mebibytes: usize, threads: u64) -> Prover {
    let guesser = |seed| Box::new(Guesser(Xoshiro256PlusPlus::seed_from_u64(seed))) as _;
    Prover::new(mebibytes, (0..threads).map(guesser).collect()).unwrap()
}

/// The positions of a random game in which nobody takes a win in one, or allows one needlessly.
fn long_game(rules: Rules, seed: u64) -> Vec<Position> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let next = |position: &Position| {
        let all = position.legal_moves();
        let options = all.iter().map(|&square| position.after(square));
        options
            .max_by_key(|next| (!next.is_over(), next.winning_move().is_none(), random.next_u32()))
    };
    std::iter::successors(Some(Position::new(rules)), next).collect()
}

fn endings(rules: Rules, games: u64, cells: usize) -> impl Iterator<Item = Position> {
    let is_ending = move |position: &Position| position.playable_cells() <= cells;
    let ending = move |seed| long_game(rules, seed).into_iter().find(is_ending);
    (0..games).filter_map(ending).filter(|position| !position.is_over())
}

/// Whether the side to move can force a value of `least`, by the rules alone.
fn reaches(position: &Position, least: i8) -> bool {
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
                let mut finishes = crate::game::Grid::EMPTY;
                for square in position.legal_moves().iter() {
                    let next = rulebook.after(&state, square.board(), square.cell());
                    assert!(!rulebook.has_succeeded(&next, mover ^ 1));
                    let is_taken = next.marked(mover, boards::Mark::Won)
                        != state.marked(mover, boards::Mark::Won);
                    if is_taken && rulebook.has_succeeded(&next, mover) {
                        finishes |= crate::game::Grid::single(square.board());
                    }
                }
                assert_eq!(rulebook.finishes(&state, mover) & state.playable, finishes);
            }
        }
    }
}

#[test]
fn answers_agree_with_minimax_whatever_the_table_and_the_threads() {
    let mut provers = [prover(1, 1), prover(0, 1), prover(1, 3), prover(0, 2)];
    for rules in Rules::ALL {
        for position in endings(rules, 60, 13) {
            for (goal, least) in [(Goal::Win, 1), (Goal::Draw, 0)] {
                for prover in &mut provers {
                    let reached = match prover.ask(&position, goal, &mut |_| true).unwrap() {
                        Answer::Yes(square) => !reaches(&position.after(square), 1 - least),
                        Answer::No => !reaches(&position, least),
                    };
                    assert!(reached, "{rules} {} {goal:?}", position.fen());
                }
            }
        }
    }
}

#[test]
fn a_hard_question_gets_the_answer_of_a_plain_search_in_slices_and_from_several_threads() {
    let (table, mut sliced, mut team) =
        (ProofTable::new(4 << 20).unwrap(), prover(4, 1), prover(4, 3));
    let mut stops = 0;
    for position in endings(Rules::Standard, 20, 31) {
        let (rulebook, state) = state_of(&position, Goal::Win);
        if rulebook.has_succeeded(&state, state.mover() ^ 1) {
            continue;
        }
        let dived = dive::Diver::new(rulebook, &table).good_move(&state, u64::MAX);
        let expected = matches!(dived, Ok(Some(_)));
        let answer = loop {
            match sliced.ask(&position, Goal::Win, &mut |_| false) {
                Some(answer) => break answer,
                None => stops += 1,
            }
        };
        assert_eq!(answer.is_yes(), expected);
        assert_eq!(sliced.known(&position, Goal::Win), Some(expected));
        assert_eq!(team.ask(&position, Goal::Win, &mut |_| true).unwrap().is_yes(), expected);
    }
    assert!(stops > 10, "the positions are too easy");
}
