//! A player's rating on one fixed scale, from games against the yardsticks nearest to it.

mod yardstick;

use std::sync::Mutex;
use std::thread;

use serde::Serialize;

use super::client::Supervisor;
use super::{play_game, Plan, Seat, Slot};
use crate::game::Player;
use crate::support::lock::held;
pub use yardstick::Yardstick;

/// The rating of each rung. These numbers define the scale, and are not to be measured again.
pub const RUNG_RATINGS: [f64; Yardstick::RUNGS] =
    [0.0, 190.0, 410.0, 590.0, 810.0, 1010.0, 1250.0, 1480.0, 1680.0, 1860.0, 2040.0];
/// What `scripts/rate-engine.sh` measured: `level` or `nodes`, its number, and the rating.
const ENGINE_RATINGS: &str = include_str!("engine.txt");
/// The estimate starts from a drawn game against this rating, which also keeps it finite.
const FIRST_GUESS: f64 = 1000.0;
/// The ends of an interval that the games leave open.
const LOWEST: f64 = -1000.0;
const HIGHEST: f64 = 4000.0;
/// Standard deviations on each side of a 95% interval.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Serialize)]
pub struct Strength {
    pub value: f64,
    /// The ends of the 95% interval.
    pub low: f64,
    pub high: f64,
}

/// Two games against one rung, as X and as O.
pub struct RatedPair {
    pub rung: usize,
    /// The player's: -1, 0 or 1.
    pub results: [i8; 2],
    /// Why it lost by a fault, if it did.
    pub faults: Vec<String>,
}

impl Strength {
    /// The likeliest rating, and those that the results do not rule out.
    pub fn of(pairs: &[RatedPair]) -> Self {
        if pairs.is_empty() {
            return Self { value: FIRST_GUESS, low: LOWEST, high: HIGHEST };
        }
        // For each pair: how far the score exceeds what `rating` expects, and the variance of that.
        let surprises = |rating: f64| {
            pairs.iter().map(move |pair| {
                let expected = expected_score(rating - RUNG_RATINGS[pair.rung]);
                let score = 1.0 + f64::from(pair.results[0] + pair.results[1]) / 2.0;
                (score - 2.0 * expected, 2.0 * expected * (1.0 - expected))
            })
        };
        let excess = |rating| surprises(rating).map(|it| it.0).sum::<f64>();
        let variance = |rating| surprises(rating).map(|it| it.1).sum::<f64>();
        let value = zero_of(|rating| excess(rating) + 0.5 - expected_score(rating - FIRST_GUESS));
        // Draws and X's advantage make pairs vary less than two tosses of a coin. Few pairs are
        // not trusted to show that.
        let spread =
            (surprises(value).map(|it| it.0 * it.0).sum::<f64>() + 2.0) / (variance(value) + 2.0);
        let [low, high] = [-Z, Z]
            .map(|z| zero_of(|rating| excess(rating) + z * (spread * variance(rating)).sqrt()));
        Self { value: value.round(), low: low.round(), high: high.round() }
    }

    /// Not so if the player has won every game, or lost every one.
    fn is_bounded(self) -> bool {
        LOWEST < self.low && self.high < HIGHEST
    }

    /// Up there X's advantage decides most games, so ratings crowd together.
    pub fn is_above_the_scale(self) -> bool {
        self.value > RUNG_RATINGS[Yardstick::RUNGS - 1]
    }

    /// The level of our engine that is nearest, if a level is near.
    pub fn equal_level(self) -> Option<u32> {
        let distance = |&(_, rating): &(f64, f64)| (rating - self.value).abs();
        let nearest =
            engine_ratings("level").into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let level = nearest.filter(|level| self.is_bounded() && distance(level) <= 150.0);
        level.map(|(level, _)| level as u32)
    }

    /// The nodes a move at which our engine is as strong, to two digits, if that lies between two
    /// counts at which it was measured.
    pub fn equal_nodes(self) -> Option<u64> {
        let known = engine_ratings("nodes");
        if !self.is_bounded() {
            return None;
        }
        let above = known.iter().position(|&(_, rating)| rating > self.value)?;
        let [(fewer, lower), (more, higher)] = [known[above.checked_sub(1)?], known[above]];
        let nodes = fewer * (more / fewer).powf((self.value - lower) / (higher - lower));
        format!("{nodes:.1e}").parse().ok().map(|nodes: f64| nodes.round() as u64)
    }

    fn nearest_rung(self) -> usize {
        let distance = |&rung: &usize| (RUNG_RATINGS[rung] - self.value).abs();
        (0..Yardstick::RUNGS).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }
}

fn engine_ratings(kind: &str) -> Vec<(f64, f64)> {
    let row = |line: &str| {
        let (number, rating) = line.strip_prefix(kind)?.trim().split_once(' ')?;
        number.parse().ok().zip(rating.parse().ok())
    };
    ENGINE_RATINGS.lines().filter_map(row).collect()
}

fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-lead / 400.0))
}

/// Where a function of the rating turns from positive to negative, by bisection.
fn zero_of(falling: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (LOWEST, HIGHEST);
    while high - low > 0.1 {
        let middle = f64::midpoint(low, high);
        if falling(middle) > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// Plays pairs of games until the match is stopped or `goes_on` says no. That is given the pairs
/// that have ended, and how many have begun. The plan is a gauntlet of the player and all rungs.
pub fn play(
    plan: &Plan,
    concurrency: usize,
    supervisor: &Supervisor,
    goes_on: impl FnMut(&[RatedPair], u64) -> bool + Send,
) -> anyhow::Result<Vec<RatedPair>> {
    let shared = Mutex::new((Vec::new(), 0, goes_on));
    let work = || {
        let mut seats = [Seat::new(plan, 0), Seat::new(plan, 1)];
        loop {
            let (round, rung) = {
                let (pairs, begun, goes_on) = &mut *held(shared.lock());
                if !goes_on(pairs, *begun) {
                    return anyhow::Ok(());
                }
                *begun += 1;
                (*begun - 1, Strength::of(pairs).nearest_rung())
            };
            seats[1] = Seat::new(plan, 1 + rung);
            let mut pair = RatedPair { rung, results: [0; 2], faults: Vec::new() };
            let slots = Slot::of_pair(round * Yardstick::RUNGS as u64 + rung as u64);
            for (slot, side) in slots.into_iter().zip(Player::BOTH) {
                let record = play_game(plan, slot, &mut seats, supervisor)?;
                // A signal may reach the players too, and must not be held against them.
                let (Some(record), false) = (record, supervisor.stop.is_set()) else {
                    return Ok(());
                };
                let result = record.result.map_or(0, |outcome| outcome.value_for(side));
                if let Some(reason) = record.tags.get("Reason") {
                    anyhow::ensure!(result < 0, "the opponent failed: {reason}");
                    pair.faults.push(reason.into());
                }
                pair.results[side.index()] = result;
                seats.reverse();
            }
            held(shared.lock()).0.push(pair);
        }
    };
    thread::scope(|scope| {
        let start = |_| scope.spawn(|| work().inspect_err(|_| supervisor.stop.set()));
        let workers: Vec<_> = (0..concurrency).map(start).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    Ok(held(shared.into_inner()).0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn pairs(rung: usize, results: &[[i8; 2]]) -> Vec<RatedPair> {
        results.iter().map(|&results| RatedPair { rung, results, faults: Vec::new() }).collect()
    }

    #[test]
    fn a_player_that_loses_or_wins_every_game_has_one_bound_and_no_equal() {
        let [lost, won] = [-1, 1].map(|result| Strength::of(&pairs(5, &[[result; 2]; 3])));
        assert_eq!([lost.low, won.high].map(|it| it as i32), [-1000, 4000]);
        assert!(lost.value < lost.high && lost.high < 1010.0);
        assert!(1010.0 < won.low && won.low < won.value);
        for strength in [lost, won] {
            assert_eq!((strength.equal_level(), strength.equal_nodes()), (None, None));
        }
    }

    #[test]
    fn no_node_count_is_guessed_beyond_those_that_were_measured() {
        let top = Yardstick::RUNGS - 1;
        let below = Strength::of(&pairs(top - 1, &[[1, -1]; 50]));
        assert!(below.equal_nodes() > Some(100) && !below.is_above_the_scale());
        let far_ahead = Strength::of(&pairs(top, &[&[[1, 1]; 49][..], &[[1, -1]]].concat()));
        assert!(far_ahead.equal_nodes().is_none() && far_ahead.is_above_the_scale());
    }

    #[test]
    fn the_interval_holds_the_true_rating_as_often_as_it_claims() {
        let (mut random, mut misses) = (Random::new(1, 0), 0);
        for trial in 0..200 {
            let (truth, mut pairs) = (f64::from(trial) * 9.0, Vec::new());
            for _ in 0..40 {
                let rung = Strength::of(&pairs).nearest_rung();
                let chance = expected_score(truth - RUNG_RATINGS[rung]) as f32;
                let results = [0; 2].map(|_| if random.chance(chance) { 1 } else { -1 });
                pairs.push(RatedPair { rung, results, faults: Vec::new() });
            }
            let Strength { low, high, .. } = Strength::of(&pairs);
            assert!(high - low < 250.0);
            misses += u32::from(!(low..=high).contains(&truth));
        }
        assert!((2..=20).contains(&misses), "{misses}");
    }
}
