use super::*;
use crate::engine::search::tests::endings;
use crate::game::Rules;

fn allowance(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> Allowance {
    let [remaining, increment, overhead] = [remaining, increment, 5].map(Duration::from_millis);
    let clock = Some(Clock { remaining, increment, moves_to_go });
    let limits = Limits { clock, overhead, ..Limits::default() };
    Allowance::new(&limits, &Position::new(Rules::Standard), &Tuning::NETWORK).unwrap()
}

#[test]
fn no_move_spends_more_than_is_on_the_clock() {
    for remaining in [0, 1, 5, 30, 200, 60_000, u64::MAX] {
        for increment in [0, 10, 10_000, u64::MAX] {
            for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                let most = allowance(remaining, increment, moves_to_go).most;
                assert!(most <= Duration::from_millis(remaining.saturating_sub(5)));
            }
        }
    }
}

#[test]
fn the_opening_saves_time_for_the_middle_game() {
    let clock = Clock { remaining: Duration::from_secs(60), ..Clock::default() };
    let limits = Limits { clock: Some(clock), ..Limits::default() };
    let is_enough = |position: &Position, seconds| {
        let allowance = Allowance::new(&limits, position, &Tuning::NETWORK).unwrap();
        allowance.is_spent(Duration::from_secs(seconds), || 0.25)
    };
    assert!(is_enough(&Position::new(Rules::Standard), 2));
    assert!(!is_enough(&endings(1, 45)[0], 5));
}

#[test]
fn the_opening_saves_nothing_of_a_low_clock_or_before_more_time() {
    for (remaining, moves_to_go, micros) in [(100, None, 200), (1000, Some(1), 700_000)] {
        let time = allowance(remaining, 0, moves_to_go);
        assert!(!time.is_spent(Duration::from_micros(micros), || 0.25), "{time:?}");
    }
}

#[test]
fn a_low_clock_is_used_when_more_time_is_on_its_way() {
    for (increment, moves_to_go) in [(0, Some(1)), (45, None), (1000, Some(40))] {
        let most = allowance(45, increment, moves_to_go).most;
        assert!((8..=20).contains(&most.as_millis()), "{increment} {moves_to_go:?}: {most:?}");
    }
}

#[test]
fn an_unclear_move_gets_more_time() {
    let allowance = allowance(60_000, 0, None);
    let spent_at = |indecision: f32| {
        (0..60_000)
            .find(|&millis| allowance.is_spent(Duration::from_millis(millis), || indecision))
            .unwrap()
    };
    assert!(spent_at(0.6) > 2 * spent_at(0.0));
}
