//! Playouts with AVX2: a batch is two vectors of 16 games.

use std::arch::asm;
#[allow(clippy::wildcard_imports, reason = "the intrinsics' names say where they are from")]
use std::arch::x86_64::*;

use super::batch::BatchResults;
use super::lanes::Lanes;
use super::random::{Seeds, GROUP};
use super::vector::{self, Register, Words};
use crate::engine::simd::cpu;
use crate::game::Position;

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub fn play(position: &Position, seeds: &Seeds) -> BatchResults {
    vector::play::<Vector>(position, seeds)
}

/// Hides a value from the optimiser, which otherwise rewrites some single instructions as many.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut value: __m256i) -> __m256i {
    // SAFETY: the assembly is only a comment.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags));
    };
    value
}

#[derive(Clone, Copy)]
struct Vector(__m256i);

#[derive(Clone, Copy)]
struct Quads(__m256i);

impl Lanes for Vector {
    type Mask = Self;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(cpu!(_mm256_set1_epi16(value as i16)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(cpu!(_mm256_and_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(cpu!(_mm256_or_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(cpu!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(cpu!(_mm256_sub_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        Self(cpu!(_mm256_mullo_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        Self(cpu!(opaque(_mm256_mulhi_epu16(opaque(self.0), opaque(other.0)))))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(cpu!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        Self(cpu!(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits))))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(cpu!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self(cpu!(_mm256_cmpgt_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: Self, if_true: Self, if_false: Self) -> Self {
        Self(cpu!(_mm256_blendv_epi8(if_false.0, if_true.0, mask.0)))
    }

    #[inline(always)]
    fn only_if(self, mask: Self) -> Self {
        self.and(mask)
    }

    #[inline(always)]
    fn unless(self, mask: Self) -> Self {
        self.without(mask)
    }
}

impl Register for Vector {
    const WIDTH: usize = 16;
    type Words = Quads;

    #[inline(always)]
    fn from_words(words: Quads) -> Self {
        Self(words.0)
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        let sums = cpu!(_mm256_sad_epu8(self.0, Self::zero().0));
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { std::mem::transmute::<__m256i, [u64; 4]>(sums) }.iter().sum()
    }

    #[inline(always)]
    fn is_all_zero(self) -> bool {
        cpu!(_mm256_testz_si256(self.0, self.0)) != 0
    }
}

impl Words for Quads {
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..Vector::WIDTH / GROUP];
        // SAFETY: the slice is as long as a vector, and the CPU has the instruction.
        Self(unsafe { _mm256_loadu_si256(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(cpu!(_mm256_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(cpu!(_mm256_xor_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        Self(cpu!(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits))))
    }

    #[inline(always)]
    fn rotate_left(self, bits: i32) -> Self {
        self.shl(bits).xor(Self(cpu!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(64 - bits)))))
    }
}
