//! Playouts with AVX-512: a batch is one vector, and small tables stand in registers.

use std::arch::asm;
#[allow(clippy::wildcard_imports, reason = "the intrinsics' names say where they are from")]
use std::arch::x86_64::*;

use super::batch::BatchResults;
use super::lanes::Lanes;
use super::random::{Seeds, GROUP};
use super::vector::{self, Register, Words};
use crate::engine::simd::cpu;
use crate::game::{Grid, Position};

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi2,popcnt")]
pub fn play(position: &Position, seeds: &Seeds) -> BatchResults {
    vector::play::<Vector>(position, seeds)
}

/// Hides a value from the optimiser, which otherwise rewrites some single instructions as many.
#[inline]
#[target_feature(enable = "avx512f")]
fn opaque(mut value: __m512i) -> __m512i {
    // SAFETY: the assembly is only a comment.
    unsafe {
        asm!("/* {0} */", inout(zmm_reg) value, options(pure, nomem, nostack, preserves_flags));
    };
    value
}

#[derive(Clone, Copy)]
struct Vector(__m512i);

#[derive(Clone, Copy)]
struct Quads(__m512i);

impl Lanes for Vector {
    type Mask = __mmask32;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(cpu!(_mm512_set1_epi16(value as i16)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(cpu!(_mm512_and_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(cpu!(_mm512_or_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(cpu!(_mm512_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(cpu!(_mm512_sub_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        Self(cpu!(_mm512_mullo_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        Self(cpu!(opaque(_mm512_mulhi_epu16(opaque(self.0), opaque(other.0)))))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(cpu!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        Self(cpu!(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits))))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> __mmask32 {
        cpu!(_mm512_cmpeq_epi16_mask(self.0, other.0))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> __mmask32 {
        cpu!(_mm512_cmpgt_epi16_mask(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: __mmask32, if_true: Self, if_false: Self) -> Self {
        Self(cpu!(_mm512_mask_blend_epi16(mask, if_false.0, if_true.0)))
    }

    /// The look-ups do not wait for `spot`, which comes late.
    #[inline(always)]
    fn lacks_line_with(self, spot: Self) -> __mmask32 {
        self.completions(spot).is_zero()
    }

    #[inline(always)]
    fn lacks_line(self) -> __mmask32 {
        self.look_up(LINES).shr_each(self.shr(5)).masked(1).is_zero()
    }

    #[inline(always)]
    fn completions(self, vacant: Self) -> Self {
        // Any two spots lie within two of the three rows.
        let outer_rows = self.masked(0o07).or(self.shr(3).without(Self::splat(0o07)));
        let upper = self.look_up_wide(const { completions_of_rows(0, 1) });
        let lower = self.shr(3).look_up_wide(const { completions_of_rows(1, 2) });
        let outer = outer_rows.look_up_wide(const { completions_of_rows(0, 2) });
        Self(cpu!(opaque(upper.or(lower).or(outer).0))).and(vacant)
    }

    #[inline(always)]
    fn nth_spot(self, rank: Self) -> Self {
        // Spots 0 to 3, 4 to 7 and 8 each offer an answer. A shift out of range gives zero.
        let (low, high) = (self, self.shr(4));
        let low_shift = rank.shl(2);
        let high_shift = low_shift.sub(low.look_up(LIST_BITS));
        let last_shift = high_shift.sub(high.look_up(LIST_BITS));
        let in_low = low.look_up(LISTS).shr_each(low_shift).masked(0xf);
        let in_high = high.look_up(LISTS).shr_each(high_shift).masked(0xf).shl(4);
        in_low.or(in_high).or(Self::splat(1 << 8).shr_each(last_shift).masked(1 << 8))
    }
}

impl Vector {
    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        Self(cpu!(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(bits))))
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        Self(cpu!(opaque(_mm512_srlv_epi16(self.0, opaque(bits.0)))))
    }

    /// Indexes a table by the low five bits.
    #[inline(always)]
    fn look_up(self, table: Table) -> Self {
        Self(cpu!(_mm512_permutexvar_epi16(self.0, register(table))))
    }

    /// Indexes a table by the low six bits.
    #[inline(always)]
    fn look_up_wide(self, [low, high]: [Table; 2]) -> Self {
        Self(cpu!(_mm512_permutex2var_epi16(register(low), self.0, register(high))))
    }
}

impl Register for Vector {
    const WIDTH: usize = 32;
    type Words = Quads;

    #[inline(always)]
    fn from_words(words: Quads) -> Self {
        Self(words.0)
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        cpu!(_mm512_reduce_add_epi64(_mm512_sad_epu8(self.0, Self::zero().0))) as u64
    }

    #[inline(always)]
    fn is_all_zero(self) -> bool {
        self.is_zero() == u32::MAX
    }
}

impl Words for Quads {
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..Vector::WIDTH / GROUP];
        // SAFETY: the slice is as long as a vector, and the CPU has the instruction.
        Self(unsafe { _mm512_loadu_si512(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(cpu!(_mm512_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(cpu!(_mm512_xor_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        Self(cpu!(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits))))
    }

    #[inline(always)]
    fn rotate_left(self, bits: i32) -> Self {
        Self(cpu!(_mm512_rolv_epi64(self.0, _mm512_set1_epi64(bits.into()))))
    }
}

type Table = [u16; 32];

#[inline(always)]
fn register(table: Table) -> __m512i {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { std::mem::transmute(table) }
}

/// Builds a `Table` at compile time.
macro_rules! table {
    (|$index:ident| $entry:expr) => {{
        let mut table = [0; 32];
        let mut $index = 0u16;
        while $index < 32 {
            table[$index as usize] = $entry;
            $index += 1;
        }
        table
    }};
}

/// One bit for each grid that has a line: spots 0 to 4 choose the entry, and the rest the bit.
const LINES: Table = table!(|low| {
    let (mut entry, mut high) = (0, 0);
    while high < 16 {
        entry |= (Grid::from_bits(high << 5 | low).has_line() as u16) << high;
        high += 1;
    }
    entry
});

/// For four spots, those that are set, lowest first, each as a single bit in a nibble of its own.
const LISTS: Table = table!(|spots| {
    let (mut entry, mut rest, mut shift) = (0, spots & 0xf, 0);
    while rest != 0 {
        entry |= 1 << (rest.trailing_zeros() + shift);
        rest &= rest - 1;
        shift += 4;
    }
    entry
});

/// The length of each of `LISTS`, in bits.
const LIST_BITS: Table = table!(|spots| 4 * (spots & 0xf).count_ones() as u16);

/// The completions of each grid that lies within two rows, indexed by those rows' six spots.
const fn completions_of_rows(first: u16, second: u16) -> [Table; 2] {
    const fn entry(first: u16, second: u16, spots: u16) -> u16 {
        let grid = (spots & 7) << (3 * first) | (spots >> 3) << (3 * second);
        Grid::from_bits(grid).completions().bits()
    }
    [table!(|spots| entry(first, second, spots)), table!(|spots| entry(first, second, spots + 32))]
}
