use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;

/// The first player's wins, draws and losses, in games that are not paired.
fn met(a: usize, b: usize, [wins, draws, losses]: [u64; 3]) -> Encounter {
    let games = [losses, draws, wins];
    ([a, b], Results { games, unpaired: games, ..Results::default() })
}

fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
}

/// Plays unpaired games without draws between players of known strength.
fn play(
    random: &mut Xoshiro256PlusPlus,
    truth: &[f64],
    [a, b]: [usize; 2],
    games: u64,
) -> Encounter {
    let chance = expected(truth[a] - truth[b]) * u64::MAX as f64;
    let wins = (0..games).filter(|_| (random.next_u64() as f64) < chance).count() as u64;
    met(a, b, [wins, 0, games - wins])
}

#[track_caller]
fn assert_values(ratings: &[Rating], values: &[f64]) {
    for (rating, value) in ratings.iter().zip(values) {
        assert!((rating.elo.value - value).abs() < 0.1, "{ratings:?}");
        assert!(rating.elo.low.is_finite() && rating.elo.high.is_finite(), "{ratings:?}");
    }
}

#[test]
fn differences_add_up_along_a_chain() {
    // 75% is 190.85 Elo. The second player scores 50% in all, and would seem as good as any other.
    let chain = [met(0, 1, [30, 0, 10]), met(1, 2, [20, 20, 0]), met(2, 3, [75, 0, 25])];
    assert_values(&rate(&[None; 4], &chain), &[286.3, 95.4, -95.4, -286.3]);
    let anchored = rate(&[None, None, Some(1500.0), None], &chain);
    assert_values(&anchored, &[1881.7, 1690.8, 1500.0, 1309.2]);
    let widths = anchored.iter().map(|rating| rating.elo.high - rating.elo.low).collect::<Vec<_>>();
    assert!(widths[0] > widths[1] && widths[1] > 50.0 && widths[2] == 0.0, "{widths:?}");
}

#[test]
fn every_free_player_expects_the_points_that_it_made() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let truth: Vec<f64> = (0..30).map(|player| f64::from(player) * 25.0).collect();
    let schedule = (0..30).flat_map(|a| [1, 2, 7].map(|step| [a, (a + step) % 30]));
    let encounters: Vec<_> =
        schedule.map(|[a, b]| play(&mut random, &truth, [a, b], 5 + a as u64)).collect();
    for far_apart in [None, Some(10_000.0)] {
        let mut anchors = [None; 30];
        (anchors[3], anchors[20]) = (far_apart.map(|elo: f64| -elo), far_apart);
        let elo = rate_roughly(&anchors, &encounters);
        let mut surplus = [0.0; 30];
        for &([a, b], results) in &encounters {
            let points = results.points() - results.count() as f64 * expected(elo[a] - elo[b]);
            surplus[a] += points;
            surplus[b] -= points;
        }
        let is_met = |player: usize| anchors[player].is_some() || surplus[player].abs() < 1e-4;
        assert!((0..30).all(is_met), "{surplus:?}");
    }
}

#[test]
fn a_perfect_score_is_rated_as_if_one_game_were_drawn() {
    let from_last = |encounters: &[Encounter]| rate(&[None, None, Some(0.0)], encounters);
    // 9.5 of 10 is 511.5 Elo.
    assert_values(&from_last(&[met(0, 1, [10, 0, 0]), met(1, 2, [5, 0, 5])]), &[511.5, 0.0]);
    assert_values(&from_last(&[met(0, 1, [0, 0, 10]), met(1, 2, [5, 0, 5])]), &[-511.5, 0.0]);
    assert_values(&from_last(&[met(0, 1, [10, 0, 0]), met(1, 2, [10, 0, 0])]), &[1023.0, 511.5]);
    assert_values(&from_last(&[met(0, 1, [5, 0, 5]), met(1, 2, [1, 0, 0])]), &[190.8, 190.8]);
}

#[test]
fn a_class_that_swept_another_stays_finite_and_above_it() {
    let classes =
        [met(0, 1, [1, 0, 1]), met(2, 3, [0, 2, 0]), met(0, 2, [5, 0, 0]), met(1, 3, [5, 0, 0])];
    assert_values(&rate(&[None; 4], &classes), &[255.75, 255.75, -255.75, -255.75]);
}

#[test]
fn groups_that_never_met_are_rated_apart() {
    let encounters = [met(0, 3, [3, 0, 1]), met(2, 4, [1, 0, 3])];
    let ratings = rate(&[None, None, None, None, Some(1000.0)], &encounters);
    let groups: Vec<_> = ratings.iter().map(|rating| rating.group).collect();
    assert_eq!(groups, [Some(1), None, Some(2), Some(1), Some(2)]);
    assert!(ratings[1].elo.value.is_nan());
    assert_values(&[0, 2, 3, 4].map(|player| ratings[player]), &[95.4, 809.2, -95.4, 1000.0]);
}

#[test]
fn two_players_get_the_interval_of_their_match_whatever_they_repeat() {
    for times in [1, 4] {
        let results = Results {
            games: [185, 118, 277].map(|count| count * times),
            pairs: [34, 54, 63, 64, 75].map(|count| count * times),
            twins: 580 * times * (times - 1) / 2,
            ..Results::default()
        };
        let elo = rate(&[None, Some(0.0)], &[([0, 1], results)])[0].elo;
        assert!((elo.value - 55.58).abs() < 0.01, "{elo:?}");
        assert!((elo.high - elo.value - 27.65).abs() < 0.1, "{elo:?}");
    }
}

#[test]
fn intervals_hold_the_truth_nineteen_times_in_twenty() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let truth: Vec<f64> = (0..20).map(|player| f64::from(player) * 20.0 - 190.0).collect();
    let mut held = 0;
    for _ in 0..200 {
        let schedule = (0..20).flat_map(|a| [1, 3, 8].map(|step| [a, (a + step) % 20]));
        let encounters: Vec<_> = schedule.map(|them| play(&mut random, &truth, them, 10)).collect();
        let ratings = rate(&[None; 20], &encounters);
        let holds =
            |(rating, truth): &(&Rating, &f64)| (rating.elo.low..rating.elo.high).contains(truth);
        held += ratings.iter().zip(&truth).filter(holds).count();
    }
    assert!((3740..3900).contains(&held), "{held} of 4000");
}

#[test]
fn a_group_past_the_limit_is_named_but_not_rated() {
    let chain: Vec<_> = (0..MAX_GROUP).map(|player| met(player, player + 1, [1, 0, 1])).collect();
    let ratings = rate(&vec![None; MAX_GROUP + 1], &chain);
    assert!(ratings.iter().all(|rating| rating.group == Some(1) && rating.elo.value.is_nan()));
}
