//! Time management: how much of the clock one move may take.

mod limits;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::tuning::Tuning;
use crate::engine::numbers::rough_exp2;
use crate::game::Position;
pub use limits::{Limits, Signals, SolverUse};

/// Longer clocks count as this long, so that the arithmetic cannot overflow.
const LONGEST_CLOCK: Duration = Duration::from_secs(1 << 32);
/// About one move of ours is played for this many free cells.
const CELLS_PER_MOVE: f64 = 3.0;
/// A move of the opening is not cut to fewer seconds than this.
const NOT_WORTH_SAVING: f64 = 0.001;

/// The clock of the side to move. A host's negative time is zero here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// The moves to make, this one included, before more time is added.
    pub moves_to_go: Option<u32>,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    /// What a move gets that has had all the visits.
    least: Duration,
    /// What is added to that as the other moves' share of the visits goes from 0 to 1.
    extra: Duration,
    pub most: Duration,
}

impl Allowance {
    /// `None` if time is no limit.
    pub fn new(limits: &Limits, position: &Position, tuning: &Tuning) -> Option<Self> {
        let fixed = limits.movetime.map(|time| limits.less_overhead(time));
        let Some(clock) = limits.clock else {
            return fixed.map(|most| Self { least: most, extra: Duration::ZERO, most });
        };
        let [normal, most] = share_of(clock, limits.overhead, position, tuning);
        Some(Self {
            least: normal.mul_f32(tuning.obvious_time),
            extra: normal.mul_f32(tuning.indecision_time),
            most: fixed.map_or(most, |fixed| fixed.min(most)),
        })
    }

    /// Whether to move now. `indecision` is the share of the visits that the best move has not had.
    pub fn is_spent(&self, elapsed: Duration, indecision: impl FnOnce() -> f32) -> bool {
        elapsed >= self.most
            || elapsed >= self.least && elapsed >= self.least + self.extra.mul_f32(indecision())
    }
}

/// The normal and the longest time for a move.
fn share_of(
    clock: Clock,
    overhead: Duration,
    position: &Position,
    tuning: &Tuning,
) -> [Duration; 2] {
    let [remaining, increment, overhead] = [clock.remaining, clock.increment, overhead]
        .map(|time| time.min(LONGEST_CLOCK).as_secs_f64());
    let free_cells = position.playable_cells() as f32;
    let horizon = clock.moves_to_go.filter(|&moves| moves > 0).map_or(f64::MAX, f64::from);
    let hard_moves = (free_cells - tuning.easy_cells) / tuning.cells_per_hard_move;
    let hard_moves = f64::from(hard_moves.max(tuning.fewest_hard_moves)).min(horizon);
    let later_moves = (f64::from(free_cells) / CELLS_PER_MOVE).min(horizon - 1.0);

    // Only what is on the clock now can be spent, less what later moves will lose.
    let (now, gain) = ((remaining - overhead).max(0.0), increment - overhead);
    let reserve = f64::from(tuning.stall_reserve) / 1000.0 + later_moves * (-gain).max(0.0);
    // A clock too low for the reserve still buys a search, and the more so if time is on its way.
    let returning = (now / horizon).max(gain).min(now) / 2.0;
    let available = (now - reserve).max(now * f64::from(tuning.low_clock_share)).max(returning);
    let to_be_earned = (hard_moves - 1.0) * gain.max(0.0);
    let most =
        available * f64::from(if horizon > 1.0 { tuning.most_time } else { tuning.most_last_time });
    let normal = (available + to_be_earned) / hard_moves;

    // The opening saves time for the middle game, as far as this control lasts.
    let earliness = f64::from(free_cells - tuning.opening_cells).min(later_moves * CELLS_PER_MOVE);
    let halvings = earliness.max(0.0) as f32 / tuning.opening_halving_cells;
    let normal = (normal * f64::from(rough_exp2(-halvings))).max(normal.min(NOT_WORTH_SAVING));
    [normal.min(most), most].map(Duration::from_secs_f64)
}
