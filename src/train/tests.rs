use std::cmp::Ordering;
use std::sync::Arc;

use indicatif::ProgressBar;

use super::duel::{Duel, DuelResult};
use super::fit::Fitter;
use super::gradient::Workspace;
use super::heads::Heads;
use super::labeller::evaluator_of;
use super::optimiser::{quantise, Optimiser};
use super::samples::{shuffled_passes, ProofLabel, Sample, Samples, Window};
use super::*;
use crate::arena::stats::Results;
use crate::engine::endgame::Goal;
use crate::engine::network::shape::{DOUBT_REACH, HEAD_GAIN, MIDDLE_DOUBT};
use crate::engine::network::tests::{faint_noise, judge, positions, released};
use crate::engine::network::{Layout, Network, NetworkEvaluator, Shape, Stance, Weights};
use crate::engine::prover::CostNetwork;
use crate::engine::simd::Simd;
use crate::engine::BuiltIn;
use crate::game::{Rules, Symmetry};
use crate::support::random::Random;

/// Unlike the first in every size.
const ODD: Shape = Shape { encoder: 32, code: 64, image: 192, hidden: 96, phases: 3 };

fn window(games: u64, seed: u64) -> Window {
    let self_play = SelfPlay {
        rules: Rules::Standard,
        labels: Labels::Plies,
        nodes: 32,
        first_ply: 0,
        games,
        seed,
    };
    let games = self_play.play(&released(), || false, &ProgressBar::hidden());
    Window([Samples::of(&games)].into())
}

#[test]
fn the_gradient_of_each_tensor_matches_the_change_in_loss() {
    check_gradient(Shape::FIRST, None);
    check_gradient(ODD, None);
    let of_costs = Shape { phases: CostNetwork::PHASES, ..Shape::FIRST };
    check_gradient(of_costs, Some(ProofLabel { goal: Goal::Win, size: 9.0 }));
}

fn check_gradient(shape: Shape, proof: Option<ProofLabel>) {
    let (window, random) = (window(8, 1), &mut Random::for_training(1, 0));
    let mut samples = window.draw(300, 0.0, random);
    for sample in &mut samples {
        sample.proof = proof;
    }
    let mut weights = Optimiser::random(shape, random).weights;
    // Away from zero, so that every tensor has a say.
    for weight in &mut weights {
        *weight += 0.04 * (random.unit() - 0.5);
    }
    let mut workspace = Workspace::new(shape);
    workspace.run(&weights, &samples);
    let gradient = workspace.gradient.clone();

    for tensor in Layout::of(shape).tensors() {
        let slopes = &gradient[tensor.range()];
        let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let mut loss_at = |distance: f32| {
            let mut moved = weights.clone();
            for (weight, slope) in moved[tensor.range()].iter_mut().zip(slopes) {
                *weight += distance * slope / length;
            }
            workspace.run(&moved, &samples);
            workspace.loss.total as f32
        };
        let measured = (loss_at(0.003) - loss_at(-0.003)) / 0.006;
        assert!((measured / length - 1.0).abs() < 0.02, "{tensor:?}: {measured} against {length}");
    }
}

#[test]
fn integer_inference_stays_close_to_floating_point() {
    check_inference(&released(), 20);
    check_inference(&faint_noise(ODD), 2);
}

fn check_inference(weights: &Weights, games: u64) {
    let (shape, layout) = (weights.shape, Layout::of(weights.shape));
    let mut evaluator = NetworkEvaluator::new(Arc::new(Network::new(weights)), Simd::best());
    let weights = layout.floats_of(&weights.bytes);
    let (mut value_errors, mut doubt_errors, mut logit_errors) = (vec![], vec![], vec![]);
    let (mut workspace, heads) = (Workspace::new(shape), Heads::new(&layout, &weights));
    for position in positions(Rules::Standard, games).step_by(3) {
        let sample =
            Sample { position, symmetry: Symmetry::ALL[0], value: 0.0, policy: &[], proof: None };
        workspace.run(&weights, &[sample]);
        let (stance, features) = (Stance::of(&position), workspace.features());
        let [value, doubt] = heads
            .sums(stance.stack(shape.phase_of(&position)), features)
            .map(|sum| (HEAD_GAIN * sum).tanh());
        let (opinion, logits) = judge(&mut evaluator, &position);
        value_errors.push((opinion.value - value).abs());
        doubt_errors.push((opinion.doubt - MIDDLE_DOUBT - DOUBT_REACH * doubt).abs());
        for (&square, logit) in position.legal_moves().iter().zip(logits) {
            logit_errors.push((logit - heads.logit(stance.policy_head(square), features)).abs());
        }
    }
    for (errors, mean, most) in
        [(value_errors, 0.01, 0.08), (doubt_errors, 0.01, 0.08), (logit_errors, 0.04, 0.3)]
    {
        let measured = errors.iter().sum::<f32>() / errors.len() as f32;
        let worst = errors.into_iter().fold(0.0, f32::max);
        assert!(measured < mean && worst < most, "mean {measured}, worst {worst}");
    }
}

#[test]
fn fitting_lowers_the_loss_on_games_it_has_not_seen() {
    let (seen, unseen, random) = (window(600, 1), window(40, 2), &mut Random::for_training(1, 0));
    let samples = unseen.draw(2000, 0.0, random);
    let loss = |weights: &[f32]| {
        let mut workspace = Workspace::new(Shape::FIRST);
        workspace.run(
            &Layout::of(Shape::FIRST).floats_of(&quantise(Shape::FIRST, weights).bytes),
            &samples,
        );
        workspace.loss
    };
    let mut optimiser = Optimiser::random(Shape::FIRST, random);
    let before = loss(&optimiser.weights);
    let mut fitter = Fitter::new(Shape::FIRST);
    for _ in 0..100 {
        let gradient = fitter.gradient(&optimiser.weights, &seen.draw(512, 0.0, random));
        optimiser.step(&gradient, 0.02);
    }
    let after = loss(&optimiser.average);
    assert!(
        after.value < 0.85 * before.value && after.policy < 0.95 * before.policy,
        "{before}; {after}"
    );
}

#[test]
fn the_window_keeps_the_newest_files_that_cover_its_size() {
    let mut all = Window((1..=3).flat_map(|seed| window(2, seed).0).collect());
    let newest = all.0[2].len();
    all.trim(newest + 1);
    assert_eq!(all.0.len(), 2);
    all.trim(0);
    assert_eq!(all.len(), newest);
}

#[test]
fn each_pass_takes_every_position_once_in_a_new_order() {
    let order: Vec<_> = shuffled_passes(50, Random::for_training(1, 0)).take(100).collect();
    assert_ne!(order[..50], order[50..]);
    for pass in order.chunks(50) {
        assert!((0..50).all(|index| pass.contains(&index)));
    }
}

#[test]
fn a_network_is_right_on_average_about_leaves_but_not_about_a_games_own_positions() {
    let mean_error = |labels| {
        let self_play = SelfPlay {
            rules: Rules::Standard,
            labels,
            nodes: 32,
            first_ply: 0,
            games: 150,
            seed: 1,
        };
        let weights = BuiltIn::best_for(Rules::Standard).file().weights;
        let window = Window(
            [Samples::of(&self_play.play(&weights, || false, &ProgressBar::hidden()))].into(),
        );
        assert_eq!(window.labels(), labels);
        let samples = window.samples_at(0..window.len(), 0.0, &mut Random::for_training(1, 0));
        let mut evaluator = evaluator_of(&weights);
        let error =
            |sample: &Sample| judge(&mut evaluator, &sample.position).0.value - sample.value;
        samples.iter().map(error).sum::<f32>() / samples.len() as f32
    };
    let [plies, leaves] = [Labels::Plies, Labels::Leaves].map(mean_error);
    assert!(plies > 0.015 && leaves.abs() < 0.012, "{plies} and {leaves}");
}

#[test]
fn a_duel_tells_a_trained_network_from_noise_and_not_from_itself() {
    let (trained, noise) = (released(), faint_noise(Shape::FIRST));
    let duel = Duel { rules: Rules::Standard, nodes: 16, pairs: 20, seed: 1 };
    let play = |networks, is_late| duel.play(networks, || is_late, &ProgressBar::hidden());
    let won = play([&trained, &noise], false);
    assert_eq!((won.verdict(), won.0.count()), (Ordering::Greater, 40));
    assert_eq!(play([&noise, &trained], false).0, won.0.reversed());
    let level = play([&trained, &trained], false);
    assert_eq!((level.verdict(), level.0.pairs), (Ordering::Equal, [0, 0, 20, 0, 0]));
    let late = play([&trained, &noise], true);
    assert_eq!((late.verdict(), late.0.count()), (Ordering::Equal, 2));
}

#[test]
fn a_lead_that_noise_gives_once_in_fifty_matches_is_no_evidence() {
    // Of 400 pairs that are all won or lost, 200 ± 10 are won by chance.
    let verdict = |won: u64| {
        let (games, pairs) = ([800 - 2 * won, 0, 2 * won], [400 - won, 0, 0, 0, won]);
        DuelResult(Results { games, pairs, ..Results::default() }).verdict()
    };
    assert_eq!([173, 179, 221, 227].map(verdict).map(|it| it as i8), [-1, 0, 0, 1]);
}
