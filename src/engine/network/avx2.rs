//! Inference with AVX2.

#[allow(clippy::wildcard_imports, reason = "the intrinsics' names say where they are from")]
use std::arch::x86_64::*;

use super::aligned::Plain;
use super::model::Inputs;
use super::shape::{LAYER_SHIFT, STACK_HEADS};
use super::table::ROW_ONE;
use super::vector::{self, Vector};
use crate::engine::simd::cpu;
use crate::game::Square;

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub fn forward<const IMAGE: usize, const HIDDEN: usize>(
    inputs: &Inputs<IMAGE, HIDDEN>,
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    vector::forward::<Avx2, IMAGE, HIDDEN>(inputs, moves, logits)
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

// SAFETY: it is a vector of integers.
unsafe impl Plain for Avx2 {}

impl Vector for Avx2 {
    /// Two sums of 16 bits in each lane.
    type Partial = Self;

    #[inline(always)]
    fn splat_i32(value: i32) -> Self {
        Self(cpu!(_mm256_set1_epi32(value)))
    }

    #[inline(always)]
    fn add_i16(self, other: Self) -> Self {
        Self(cpu!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn add_i32(self, other: Self) -> Self {
        Self(cpu!(_mm256_add_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn clipped_product(self, other: Self) -> Self {
        let one = cpu!(_mm256_set1_epi16(ROW_ONE));
        let left = cpu!(_mm256_max_epi16(_mm256_min_epi16(self.0, one), _mm256_setzero_si256()));
        Self(cpu!(_mm256_mulhrs_epi16(left, _mm256_min_epi16(other.0, one))))
    }

    #[inline(always)]
    fn pack_products(self, next: Self) -> Self {
        Self(cpu!(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(self.0, next.0))))
    }

    #[inline(always)]
    fn empty_partial() -> Self {
        Self::splat_i32(0)
    }

    #[inline(always)]
    fn multiply_add(partial: Self, activations: Self, weights: Self) -> Self {
        partial.add_i16(Self(cpu!(_mm256_maddubs_epi16(activations.0, weights.0))))
    }

    #[inline(always)]
    fn widen(partial: Self) -> Self {
        Self(cpu!(_mm256_madd_epi16(partial.0, _mm256_set1_epi16(1))))
    }

    #[inline(always)]
    fn activate(sums: &[Self]) -> Self {
        const SHIFT: i32 = LAYER_SHIFT as i32;
        // Sums that saturate at 16 bits would have been clipped anyway.
        let low = cpu!(_mm256_srai_epi16::<SHIFT>(_mm256_packs_epi32(sums[0].0, sums[1].0)));
        let high = cpu!(_mm256_srai_epi16::<SHIFT>(_mm256_packs_epi32(sums[2].0, sums[3].0)));
        let bytes = cpu!(_mm256_max_epi8(_mm256_packs_epi16(low, high), _mm256_setzero_si256()));
        Self(cpu!(_mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))))
    }

    #[inline(always)]
    fn sum_i32(self) -> i32 {
        let high = cpu!(_mm256_extracti128_si256::<1>(self.0));
        let four = cpu!(_mm_add_epi32(_mm256_castsi256_si128(self.0), high));
        let two = cpu!(_mm_add_epi32(four, _mm_unpackhi_epi64(four, four)));
        cpu!(_mm_cvtsi128_si32(two) + _mm_extract_epi32::<1>(two))
    }
}
