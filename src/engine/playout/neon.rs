//! Playouts with NEON: a batch is four vectors of 8 games, and small tables do the work of shifts.

#[allow(clippy::wildcard_imports, reason = "the intrinsics' names say where they are from")]
use std::arch::aarch64::*;

use super::batch::BatchResults;
use super::byte_tables::{
    NTH_OF_FOUR, ON_HIGH_SPOTS, ON_LOW_SPOTS, SPOTS_OF_LINES, THROUGH_LAST_SPOT,
};
use super::lanes::Lanes;
use super::random::{Seeds, GROUP};
use super::vector::{self, Register, Words};
use crate::engine::simd::cpu;
use crate::game::{Grid, Position};

#[target_feature(enable = "neon")]
pub fn play(position: &Position, seeds: &Seeds) -> BatchResults {
    vector::play::<Vector>(position, seeds)
}

#[derive(Clone, Copy)]
struct Vector(uint16x8_t);

#[derive(Clone, Copy)]
struct Quads(uint64x2_t);

impl Lanes for Vector {
    type Mask = Self;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(cpu!(vdupq_n_u16(value)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(cpu!(vandq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(cpu!(vorrq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(cpu!(vbicq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(cpu!(vaddq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(cpu!(vsubq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        Self(cpu!(vshlq_u16(self.0, vdupq_n_s16(-bits as i16))))
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        Self(cpu!(vmulq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        let low = cpu!(vmull_u16(vget_low_u16(self.0), vget_low_u16(other.0)));
        let high = cpu!(vmull_high_u16(self.0, other.0));
        Self(cpu!(vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high))))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(cpu!(vceqq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self(cpu!(vcgtq_s16(vreinterpretq_s16_u16(self.0), vreinterpretq_s16_u16(other.0))))
    }

    #[inline(always)]
    fn select(mask: Self, if_true: Self, if_false: Self) -> Self {
        Self(cpu!(vbslq_u16(mask.0, if_true.0, if_false.0)))
    }

    #[inline(always)]
    fn lacks_line(self) -> Self {
        Self::splat(Grid::FULL.bits()).without(self).lines_with_one().equals(Self::splat(0xff))
    }

    #[inline(always)]
    fn completions(self, vacant: Self) -> Self {
        let lines = self.lines_with_two();
        let first_eight = lines
            .masked(0xf)
            .look_up(&SPOTS_OF_LINES[0])
            .or(lines.shr(4).look_up(&SPOTS_OF_LINES[1]));
        let last = Self::splat(1 << 8).unless(lines.masked(THROUGH_LAST_SPOT).is_zero());
        first_eight.or(last).and(vacant)
    }

    #[inline(always)]
    fn lacks_completions(self, vacant: Self) -> Self {
        self.lines_with_two().and(vacant.masked(Grid::FULL.bits()).lines_with_one()).is_zero()
    }

    #[inline(always)]
    fn nth_spot(self, rank: Self) -> Self {
        let low_count = cpu!(vreinterpretq_u16_u8(vcntq_u8(self.masked(0xf).bytes())));
        let in_low = self.below(rank).look_up(&NTH_OF_FOUR);
        let in_high = self.shr(4).below(rank.sub(Self(low_count))).look_up(&NTH_OF_FOUR);
        let spot = in_low.below(in_high);
        spot.or(Self::splat(1 << 8).only_if(spot.is_zero()))
    }
}

impl Vector {
    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        cpu!(vreinterpretq_u8_u16(self.0))
    }

    /// The low four bits, with `high` above them.
    #[inline(always)]
    fn below(self, high: Self) -> Self {
        Self(cpu!(vsliq_n_u16::<4>(self.0, high.0)))
    }

    /// Indexes a table of 16, 32 or 64 bytes by each byte. An index out of range gives zero.
    #[inline(always)]
    fn look_up<const N: usize>(self, table: &[u8; N]) -> Self {
        const { assert!(matches!(N, 16 | 32 | 64)) };
        // SAFETY: each load is as long as the table, and the CPU has the instructions.
        Self(unsafe {
            vreinterpretq_u16_u8(match N {
                16 => vqtbl1q_u8(vld1q_u8(table.as_ptr()), self.bytes()),
                32 => vqtbl2q_u8(vld1q_u8_x2(table.as_ptr()), self.bytes()),
                _ => vqtbl4q_u8(vld1q_u8_x4(table.as_ptr()), self.bytes()),
            })
        })
    }

    /// The set of lines that have at least one spot in a grid.
    #[inline(always)]
    fn lines_with_one(self) -> Self {
        self.masked(0xf).look_up(&ON_LOW_SPOTS.one).or(self.shr(4).look_up(&ON_HIGH_SPOTS.one))
    }

    /// The set of lines that have at least two.
    #[inline(always)]
    fn lines_with_two(self) -> Self {
        let (low, high) = (self.masked(0xf), self.shr(4));
        let one_in_each = low.look_up(&ON_LOW_SPOTS.one).and(high.look_up(&ON_HIGH_SPOTS.one));
        one_in_each.or(low.look_up(&ON_LOW_SPOTS.two)).or(high.look_up(&ON_HIGH_SPOTS.two))
    }
}

impl Register for Vector {
    const WIDTH: usize = 8;
    type Words = Quads;

    #[inline(always)]
    fn from_words(words: Quads) -> Self {
        Self(cpu!(vreinterpretq_u16_u64(words.0)))
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        cpu!(vaddvq_u16(self.0)).into()
    }

    #[inline(always)]
    fn is_all_zero(self) -> bool {
        cpu!(vmaxvq_u16(self.0)) == 0
    }
}

impl Words for Quads {
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..Vector::WIDTH / GROUP];
        // SAFETY: the slice is as long as a vector, and the CPU has the instruction.
        Self(unsafe { vld1q_u64(words.as_ptr()) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(cpu!(vaddq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(cpu!(veorq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        Self(cpu!(vshlq_u64(self.0, vdupq_n_s64(bits.into()))))
    }

    #[inline(always)]
    fn rotate_left(self, bits: i32) -> Self {
        Self(cpu!(vorrq_u64(self.shl(bits).0, self.shl(bits - 64).0)))
    }
}
