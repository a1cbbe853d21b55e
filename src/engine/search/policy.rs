//! The policy: a softmax from the logits of a position's moves to their priors, and their order.

use crate::engine::numbers::exp;
use crate::game::Square;

/// The floats in a vector of any CPU.
const LANES: usize = 4;
/// So many moves are worked on at once, without a branch. Those of one board make a single block.
const BLOCK: usize = 3 * LANES;
const BLOCKS: usize = Square::COUNT.div_ceil(BLOCK);
/// The logit that fills up the last block. It ranks behind every move, and has no odds to speak of.
const NO_MOVE: f32 = f32::NEG_INFINITY;
/// The lowest bits of a sorting key, which tell moves with equal logits apart.
const TIE_BITS: i32 = 127;

/// What the logits say of one move.
pub struct RankedMove {
    /// How many moves come before it. Of equally likely ones, the later comes first.
    pub rank: usize,
    /// How far its logit trails the highest.
    pub lag: f32,
    pub prior: f32,
}

/// Buffers for one position after another.
#[derive(Default)]
pub struct Policy {
    count: usize,
    logits: [[f32; BLOCK]; BLOCKS],
    odds: [[f32; BLOCK]; BLOCKS],
    keys: [[i32; BLOCK]; BLOCKS],
    ranks: [[u32; BLOCK]; BLOCKS],
}

impl Policy {
    /// Where to write the logits of a position with so many moves.
    #[inline]
    pub fn logits_for(&mut self, count: usize) -> &mut [f32] {
        self.count = count;
        self.logits[count / BLOCK] = [NO_MOVE; BLOCK];
        &mut self.logits.as_flattened_mut()[..count]
    }

    /// One for each logit. `sharpness` multiplies those before they become priors.
    #[inline]
    pub fn ranked_moves(&mut self, sharpness: f32) -> impl Iterator<Item = RankedMove> + '_ {
        let blocks = self.count.div_ceil(BLOCK);
        let top = fold(&self.logits[..blocks], NO_MOVE, |a, b| if a > b { a } else { b });
        for block in 0..blocks {
            for lane in 0..BLOCK {
                let lag = top - self.logits[block][lane];
                self.odds[block][lane] = exp(-lag * sharpness);
                self.keys[block][lane] = key(lag, block * BLOCK + lane);
            }
        }
        count_lower_keys(&self.keys[..blocks], &mut self.ranks);
        let scale = fold(&self.odds[..blocks], 0.0, |a, b| a + b).recip();
        let logits = self.logits.as_flattened()[..self.count].iter();
        logits.zip(self.odds.as_flattened()).zip(self.ranks.as_flattened()).map(
            move |((logit, odds), &rank)| RankedMove {
                rank: rank as usize,
                lag: top - logit,
                prior: odds * scale,
            },
        )
    }
}

/// Floats from zero up sort like their bits.
fn key(lag: f32, index: usize) -> i32 {
    (lag.to_bits() as i32 | TIE_BITS) - index as i32
}

/// For a few moves, comparing all pairs is quicker than a sort, whose branches go wrong.
#[inline]
fn count_lower_keys(keys: &[[i32; BLOCK]], counts: &mut [[u32; BLOCK]]) {
    let last_of_a_move = key(f32::MAX, 0);
    for (own, counts) in keys.iter().zip(counts) {
        let mut lower = [0; BLOCK];
        // With a known length, the compiler would make vectors of this loop and not of the lanes.
        for &other in keys.as_flattened().iter().take_while(|&&key| key <= last_of_a_move) {
            for lane in 0..BLOCK {
                lower[lane] += u32::from(other < own[lane]);
            }
        }
        *counts = lower;
    }
}

/// Joins all the numbers, in a fixed order that suits vectors.
#[inline]
fn fold(blocks: &[[f32; BLOCK]], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let mut all = [start; LANES];
    for block in blocks {
        for lane in 0..LANES {
            let later = join(block[LANES + lane], block[2 * LANES + lane]);
            all[lane] = join(all[lane], join(block[lane], later));
        }
    }
    join(join(all[0], all[2]), join(all[1], all[3]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_moves_is_ranked_as_by_a_sort_and_shares_out_the_priors() {
        let mut policy = Policy::default();
        // The counts fall, so that each meets the leftovers of a greater one.
        for (count, sharpness) in (1..=Square::COUNT).rev().zip([0.0, 0.6, 1.0].into_iter().cycle())
        {
            let logit = |index: usize| ((index * 37 + count) % 23) as f32 / 8.0 - 1.0;
            policy.logits_for(count).copy_from_slice(&(0..count).map(logit).collect::<Vec<_>>());
            let mut sorted: Vec<_> = (0..count).rev().collect();
            sorted.sort_by(|&a, &b| logit(b).total_cmp(&logit(a)));
            let total: f32 = (0..count).map(|index| (sharpness * logit(index)).exp()).sum();

            let ranked_moves: Vec<_> = policy.ranked_moves(sharpness).collect();
            assert_eq!(ranked_moves.len(), count);
            for (index, RankedMove { rank, lag, prior }) in ranked_moves.into_iter().enumerate() {
                assert_eq!(sorted[rank], index, "{count} moves");
                assert!((lag + logit(index) - logit(sorted[0])).abs() < 1e-6);
                let exact = (sharpness * logit(index)).exp() / total;
                assert!((prior / exact - 1.0).abs() < 0.02, "{count} moves: {prior} for {exact}");
            }
        }
    }
}
