//! Time management: how much of the clock one move may take.

use std::time::Duration;

use super::limits::Limits;
use crate::game::Position;

/// Kept back for the times when the operating system runs something else. Even an idle virtual
/// machine can stall for 40 ms.
const STALL_RESERVE: f64 = 0.050;
/// Longer clocks count as this long, so that the arithmetic cannot overflow.
const LONGEST_CLOCK: Duration = Duration::from_secs(1 << 32);
/// The clock is shared out as if one move were left for this many free cells. More are left, but
/// games are decided early, and the last moves are proven at once.
const CELLS_PER_HARD_MOVE: f64 = 7.5;
/// The multiples of the normal time for a move that is obvious, and for one that is wide open.
const OBVIOUS: f64 = 0.4;
const UNCLEAR: f64 = 2.5;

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
    /// What a move of ordinary difficulty gets. A fixed time has none.
    normal: Option<Duration>,
    pub most: Duration,
}

impl Allowance {
    /// `None` if time is no limit.
    pub fn new(limits: &Limits, position: &Position) -> Option<Self> {
        let fixed = limits.movetime.map(|time| limits.less_overhead(time));
        let Some(clock) = limits.clock else {
            return fixed.map(|most| Self { normal: None, most });
        };
        let (normal, most) = share_of(clock, limits.overhead, position);
        Some(Self { normal: Some(normal), most: fixed.map_or(most, |fixed| fixed.min(most)) })
    }

    /// Whether to move now. `indecision` is the share of the visits that the best move has not had.
    pub fn is_spent(&self, elapsed: Duration, indecision: impl FnOnce() -> f32) -> bool {
        let multiple = || OBVIOUS + (UNCLEAR - OBVIOUS) * f64::from(indecision());
        elapsed >= self.most
            || self.normal.is_some_and(|normal| {
                elapsed >= normal.mul_f64(OBVIOUS) && elapsed >= normal.mul_f64(multiple())
            })
    }
}

/// The normal and the longest time for a move.
fn share_of(clock: Clock, overhead: Duration, position: &Position) -> (Duration, Duration) {
    let [remaining, increment, overhead] = [clock.remaining, clock.increment, overhead]
        .map(|time| time.min(LONGEST_CLOCK).as_secs_f64());
    let open_boards = (!position.closed_boards()).spots();
    let free_cells = open_boards.map(|board| position.free_cells(board).len() as f64).sum::<f64>();
    let horizon = clock.moves_to_go.filter(|&moves| moves > 0).map_or(f64::MAX, f64::from);
    let hard_moves = (free_cells / CELLS_PER_HARD_MOVE).max(2.0).min(horizon);
    let later_moves = (free_cells / 3.0).min(horizon - 1.0);

    // Only what is on the clock now can be spent, less what later moves will lose.
    let reserve = STALL_RESERVE + overhead + later_moves * (overhead - increment).max(0.0);
    let available = (remaining - reserve).max((remaining - overhead) / 64.0).max(0.0);
    let to_be_earned = (hard_moves - 1.0) * (increment - overhead).max(0.0);
    let most = available * if hard_moves > 1.0 { 0.6 } else { 0.9 };
    let normal = ((available + to_be_earned) / hard_moves).min(most);
    (Duration::from_secs_f64(normal), Duration::from_secs_f64(most))
}
