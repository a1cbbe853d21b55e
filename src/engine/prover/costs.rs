//! Proof and disproof numbers: the work that it is expected to take to settle a state either way.

use super::Forecast;
use crate::engine::numbers::{rough_exp2, rough_log2};

/// The search does best if it takes the odds of a forecast to this power.
const BOLDNESS: f32 = 1.5;
/// The sum of many moves' costs counts shared positions many times, so all but the largest are
/// discounted.
const DISCOUNT: f32 = 0.85;
const LARGEST: f32 = 1e30;

/// In nodes, over the chance of that answer. So an unlikely answer counts as dear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs {
    /// To show that the side to move succeeds.
    pub success: f32,
    /// To show that it fails.
    pub failure: f32,
}

impl Costs {
    pub const UNLIMITED: Self = Self { success: f32::INFINITY, failure: f32::INFINITY };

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

    /// The nodes that the answer is expected to take, whichever it is.
    pub fn nodes(self) -> f32 {
        (self.success.recip() + self.failure.recip()).recip()
    }

    /// The binary logarithm of the odds of a success, as a forecast would give it.
    pub fn odds(self) -> f32 {
        (rough_log2(self.failure) - rough_log2(self.success)) / BOLDNESS
    }

    /// Keeps the upper half of each float.
    pub fn pack(self) -> u32 {
        self.success.to_bits() & 0xffff_0000 | self.failure.to_bits() >> 16
    }

    pub fn unpack(bits: u32) -> Self {
        Self { success: f32::from_bits(bits & 0xffff_0000), failure: f32::from_bits(bits << 16) }
    }
}

impl From<Forecast> for Costs {
    fn from(Forecast { odds, size }: Forecast) -> Self {
        let cost =
            |against| (rough_exp2(size) * (1.0 + rough_exp2(BOLDNESS * against))).min(LARGEST);
        Self { success: cost(-odds), failure: cost(odds) }
    }
}
