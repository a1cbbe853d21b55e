use std::sync::Arc;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::evaluator::forward_passes;
use super::shape::{IMAGES, WEIGHT_COUNT};
use super::*;
use crate::game::{Position, Rules, Square, Symmetry};
use crate::search::{Evaluator, Opinion};
use crate::simd::Simd;
use crate::sparring::RandomPlayer;

pub fn shipped() -> NetworkFile {
    NetworkFile::from_bytes(include_bytes!("../../networks/standard.net")).unwrap()
}

/// Every unfinished position of some random games.
pub fn positions(rules: Rules, games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(move |seed| {
        let mut player = RandomPlayer::new(seed);
        let next = move |at: &Position| Some(at.after(player.choose(&at.legal_moves())?));
        std::iter::successors(Some(Position::new(rules)), next).filter(|at| !at.is_over())
    })
}

/// The opinion, and the logits of the legal moves.
pub fn judge(evaluator: &mut NetworkEvaluator, position: &Position) -> (Opinion, Vec<f32>) {
    let moves = position.legal_moves();
    let mut logits = vec![0.0; moves.len()];
    (evaluator.evaluate(position, &moves, &mut logits), logits)
}

#[test]
fn all_paths_agree_even_on_weights_that_overflow() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let wild = (0..WEIGHT_COUNT).map(|_| random.next_u32() as i8).collect();
    let extreme = (0..WEIGHT_COUNT).map(|_| [-128, 127][random.next_u32() as usize % 2]).collect();
    for weights in [shipped().weights, wild, extreme] {
        let mut portable = NetworkEvaluator::new(Arc::new(Network::new(&weights)), Simd::Portable);
        for (simd, forward) in forward_passes() {
            let mut other = portable.clone();
            other.forward = forward;
            for position in Rules::ALL.into_iter().flat_map(|rules| positions(rules, 8)) {
                assert_eq!(judge(&mut other, &position), judge(&mut portable, &position), "{simd}");
            }
        }
    }
}

#[test]
fn the_table_is_the_same_filled_at_once_or_on_demand() {
    let [lazy, warm] = [(); 2].map(|()| Network::new(&shipped().weights));
    warm.warm_up();
    let [mut lazy, mut warm] =
        [lazy, warm].map(|it| NetworkEvaluator::new(it.into(), Simd::best()));
    for position in positions(Rules::Standard, 8) {
        assert_eq!(judge(&mut lazy, &position), judge(&mut warm, &position));
    }
}

#[test]
fn each_image_of_an_entry_is_what_the_turned_position_shows() {
    let patterns = Patterns::get();
    let shown =
        |entry: Entry, image: usize| patterns.image(entry.orbit(), entry.images()[image].into());
    for position in Rules::ALL.into_iter().flat_map(|rules| positions(rules, 4)) {
        let upright = Stance { turn: 0, stack: 0 };
        for (image, symmetry) in (0..IMAGES).zip(Symmetry::ALL) {
            let turned = patterns.entries(&symmetry.position(&position), upright);
            let from_aside = patterns.entries(&position, Stance { turn: image, stack: 0 });
            for (board, entry) in patterns.entries(&position, upright).into_iter().enumerate() {
                for image in 0..IMAGES {
                    assert_eq!(
                        shown(from_aside[board], image),
                        shown(turned[symmetry.spot(board)], image)
                    );
                }
                assert_eq!(shown(entry, image), shown(turned[symmetry.spot(board)], 0));
                assert_eq!(shown(entry, image).0 % 9, symmetry.spot(board));
            }
        }
    }
}

#[test]
fn a_move_has_the_same_logit_in_every_image() {
    let mut evaluator =
        NetworkEvaluator::new(Network::new(&shipped().weights).into(), Simd::best());
    let mut logits_by_square = |position: &Position| {
        let mut by_square = [None; Square::COUNT];
        for (square, logit) in position.legal_moves().iter().zip(judge(&mut evaluator, position).1)
        {
            by_square[square.index()] = Some(logit);
        }
        by_square
    };
    for position in positions(Rules::Standard, 4) {
        let upright = logits_by_square(&position);
        for symmetry in Symmetry::ALL {
            let turned = logits_by_square(&symmetry.position(&position));
            for &square in position.legal_moves().iter() {
                assert_eq!(turned[symmetry.square(square).index()], upright[square.index()]);
            }
        }
    }
}

#[test]
fn the_middle_game_is_more_doubtful_than_the_opening() {
    let mut evaluator =
        NetworkEvaluator::new(Network::new(&shipped().weights).into(), Simd::best());
    let mut doubt_at = |ply: usize| -> f32 {
        let at_ply = positions(Rules::Standard, 40).filter(|position| position.ply() == ply);
        at_ply.take(20).map(|position| judge(&mut evaluator, &position).0.doubt).sum()
    };
    assert!(doubt_at(36) > 2.0 * doubt_at(4));
}
