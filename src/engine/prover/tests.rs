use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::engine::endgame::tests::{endings, reaches};

/// Makes forecasts with nothing behind them, which must change no answer.
struct Guesser(Xoshiro256PlusPlus);

impl Forecaster for Guesser {
    fn forecast(&mut self, _: &Position, _: Goal) -> Forecast {
        let [odds, size] = [(); 2].map(|()| (self.0.next_u32() % 200) as f32 / 10.0);
        Forecast { odds: odds - 10.0, size }
    }
}

/// With no mebibytes, each table holds four positions.
fn prover(mebibytes: usize, threads: u64) -> Prover {
    let scout = |seed| Scout {
        forecaster: Box::new(Guesser(Xoshiro256PlusPlus::seed_from_u64(seed))),
        advice: None,
        table: ProofTable::new(mebibytes << 16).unwrap(),
    };
    Prover::new(ProofTable::new(mebibytes << 20).unwrap(), (0..threads).map(scout).collect())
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
        let mut diver = Diver::new(VectorLevel::new(), Rulebook::of(Rules::Standard), &table);
        let expected = diver.answer(&position, Goal::Win, u64::MAX).unwrap().is_yes();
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
