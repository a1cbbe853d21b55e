//! Proof and disproof numbers: the work that it is expected to take to settle a state either way.

use crate::engine::endgame::{safe_moves, Rulebook, State};
use crate::engine::numbers::{rough_exp2, rough_log2};
use crate::engine::search::Opinion;

// What each thing adds to the binary logarithm of a first guess. Fitted as those of `order.rs` are.
const FREE_CELL: f32 = 0.27;
/// For each doubling of the network's doubt.
const DOUBT: f32 = 0.4;
/// For each doubling of the moves, which must all be refuted.
const MOVES: f32 = 0.6;
/// For each unit by which the move that led here trails the best in merit.
const LAG: f32 = 0.47;
/// One good move is cheaper to show than many bad ones.
const ONE_MOVE: f32 = -1.2;
/// For each doubling of the odds in favour of a result.
const FAVOURED: f32 = -0.72;
/// For each doubling of the odds against a success, or against a failure.
const AGAINST: [f32; 2] = [0.7, 1.8];
/// The attacker's odds are lower than the value says, as a draw is no use.
const DRAW_MARGIN: f32 = 0.3;

/// The sum of many moves' costs counts shared positions many times, so all but the largest are
/// discounted.
const DISCOUNT: f32 = 0.75;
const LARGEST: f32 = 1e30;

/// In no particular unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs {
    /// To show that the side to move succeeds.
    pub success: f32,
    /// To show that it fails.
    pub failure: f32,
}

impl Costs {
    pub const UNLIMITED: Self = Self { success: f32::INFINITY, failure: f32::INFINITY };

    /// From the network's opinion of a state, whose move trails the best by `lag`.
    pub fn guess(rulebook: &Rulebook, state: &State, opinion: Opinion, lag: f32) -> Self {
        let value = opinion.value.clamp(-0.999, 0.999);
        let margin = if state.mover() == state.attacker() { -DRAW_MARGIN } else { DRAW_MARGIN };
        let odds = rough_log2((1.0 + value) / (1.0 - value)) + margin;
        let (ahead, behind) = (odds.max(0.0), (-odds).max(0.0));

        let cells: usize = (0..9).map(|board| rulebook.class(state, board).free.len()).sum();
        let size = FREE_CELL * cells as f32 + DOUBT * rough_log2(opinion.doubt);
        let width = MOVES * rough_log2(safe_moves(rulebook, state) as f32 + 0.5) + LAG * lag;
        Self {
            success: rough_exp2(size + ONE_MOVE + FAVOURED * ahead + AGAINST[0] * behind),
            failure: rough_exp2(size + width + FAVOURED * behind + AGAINST[1] * ahead).min(LARGEST),
        }
    }

    /// Of a state, from those of the states that its moves lead to.
    pub fn of_choice(moves: impl Iterator<Item = Self>) -> Self {
        let (mut cheapest, mut dearest, mut sum) = (LARGEST, 0.0f32, 0.0);
        for next in moves {
            cheapest = cheapest.min(next.failure);
            dearest = dearest.max(next.success);
            sum += next.success;
        }
        Self { success: cheapest, failure: (dearest + DISCOUNT * (sum - dearest)).min(LARGEST) }
    }

    /// Keeps the upper half of each float.
    pub fn pack(self) -> u32 {
        self.success.to_bits() & 0xffff_0000 | self.failure.to_bits() >> 16
    }

    pub fn unpack(bits: u32) -> Self {
        Self { success: f32::from_bits(bits & 0xffff_0000), failure: f32::from_bits(bits << 16) }
    }
}
