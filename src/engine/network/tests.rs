#[cfg(target_arch = "x86_64")]
mod wide;

use std::sync::Arc;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::shape::IMAGES;
use super::*;
use crate::engine::search::{Evaluator, Opinion};
use crate::engine::simd::Simd;
use crate::engine::sparring::RandomPlayer;
use crate::game::{Position, Rules, Square, Symmetry};

/// A trained network that never changes.
pub fn released() -> Weights {
    NetworkFile::from_bytes(include_bytes!("../../../tests/released/standard.net")).unwrap().weights
}

fn weights_from(shape: Shape, mut weight: impl FnMut(u32) -> i8) -> Weights {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let count = Layout::of(shape).weight_count();
    Weights { shape, bytes: (0..count).map(|_| weight(random.next_u32())).collect() }
}

pub fn noise(shape: Shape) -> Weights {
    weights_from(shape, |bits| bits as i8)
}

/// Random weights so small that few sums are clipped.
pub fn faint_noise(shape: Shape) -> Weights {
    weights_from(shape, |bits| (bits % 25) as i8 - 12)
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

#[track_caller]
fn assert_paths_agree(network: Network, games: u64) {
    let paths = network.model.paths();
    let mut portable = NetworkEvaluator::new(Arc::new(network), Simd::Portable);
    for (path, simd) in paths.into_iter().enumerate().skip(1) {
        let mut other = portable.clone();
        other.path = path;
        for position in Rules::ALL.into_iter().flat_map(|rules| positions(rules, games)) {
            assert_eq!(judge(&mut other, &position), judge(&mut portable, &position), "{simd}");
        }
    }
}

#[test]
fn all_paths_agree_even_on_weights_that_overflow() {
    let extreme = weights_from(Shape::FIRST, |bits| [-128, 127][bits as usize % 2]);
    for weights in [released(), noise(Shape::FIRST), extreme] {
        assert_paths_agree(Network::new(&weights), 8);
    }
}

#[test]
fn all_paths_agree_at_every_width() {
    for image in [64, 128, 192, 256] {
        for hidden in [32, 64, 96, 128] {
            let shape = Shape { image, hidden, phases: 3, ..Shape::FIRST }.checked().unwrap();
            assert_paths_agree(Network::new(&faint_noise(shape)), 1);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn layers_that_fill_half_a_wide_vector_come_out_right_on_any_cpu() {
    fn check<const IMAGE: usize, const HIDDEN: usize>() {
        let shape = Shape { image: IMAGE, hidden: HIDDEN, ..Shape::FIRST };
        let mut model = model::Model::<IMAGE, HIDDEN>::new(&faint_noise(shape));
        model.passes.push((Simd::Avx512, vector::forward::<wide::Wide, IMAGE, HIDDEN>));
        assert_paths_agree(Network { shape, model: Box::new(model) }, 1);
    }
    check::<64, 32>();
    check::<192, 96>();
    check::<128, 128>();
}

#[test]
fn phases_share_48_plies_and_the_last_one_takes_the_rest() {
    let shape = Shape { phases: 3, ..Shape::FIRST };
    let plain = faint_noise(shape);
    for (phase, plies) in [(0, 0..16), (1, 16..32), (2, 32..81)] {
        let mut biased = plain.clone();
        for stack in 4 * phase..4 * phase + 4 {
            biased.bytes[Layout::of(shape).head_bias.of_stack(stack).range()].fill(100);
        }
        let [mut plain, mut biased] = [&plain, &biased]
            .map(|it| NetworkEvaluator::new(Network::new(it).into(), Simd::best()));
        for position in positions(Rules::Standard, 2) {
            let [plain, biased] = [judge(&mut plain, &position), judge(&mut biased, &position)];
            assert_eq!(plain.0 != biased.0, plies.contains(&position.ply()));
            assert_eq!(plain.1, biased.1);
        }
    }
}

#[test]
fn the_table_is_the_same_filled_at_once_or_on_demand() {
    let [lazy, warm] = [(); 2].map(|()| Network::new(&released()));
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
    let shown = |entry: Entry, image: usize| {
        let (slot, pattern) = patterns.image(entry.orbit(), entry.images()[image].into());
        (slot, patterns.facts(pattern))
    };
    for position in Rules::ALL.into_iter().flat_map(|rules| positions(rules, 4)) {
        let upright = Stance { turn: 0, situation: 0 };
        for (image, symmetry) in (0..IMAGES).zip(Symmetry::ALL) {
            for board in 0..9 {
                let entry = patterns.entry(&position, upright, board);
                let turned =
                    patterns.entry(&symmetry.position(&position), upright, symmetry.spot(board));
                let from_aside =
                    patterns.entry(&position, Stance { turn: image, situation: 0 }, board);
                for image in 0..IMAGES {
                    assert_eq!(shown(from_aside, image), shown(turned, image));
                }
                assert_eq!(shown(entry, image), shown(turned, 0));
                assert_eq!(shown(entry, image).0 % 9, symmetry.spot(board));
            }
        }
    }
}

#[test]
fn a_move_has_the_same_logit_in_every_image() {
    let mut evaluator = NetworkEvaluator::new(Network::new(&released()).into(), Simd::best());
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
    let mut evaluator = NetworkEvaluator::new(Network::new(&released()).into(), Simd::best());
    let mut doubt_at = |ply: usize| -> f32 {
        let at_ply = positions(Rules::Standard, 40).filter(|position| position.ply() == ply);
        at_ply.take(20).map(|position| judge(&mut evaluator, &position).0.doubt).sum()
    };
    assert!(doubt_at(36) > 2.0 * doubt_at(4));
}
