//! Inference with AVX-512, with and without VNNI.

#[allow(clippy::wildcard_imports, reason = "the intrinsics' names say where they are from")]
use std::arch::x86_64::*;

use super::aligned::Plain;
use super::model::{Forward, Inputs};
use super::shape::{LAYER_SHIFT, STACK_HEADS};
use super::table::ROW_ONE;
use super::vector::{self, Vector};
use crate::engine::simd::{cpu, Simd};
use crate::game::Square;

/// The passes for a CPU that has `Simd::Avx512`, slowest first.
pub fn forward_passes<const IMAGE: usize, const HIDDEN: usize>(
) -> Vec<(Simd, Forward<IMAGE, HIDDEN>)> {
    let mut passes: Vec<(Simd, Forward<IMAGE, HIDDEN>)> = vec![(Simd::Avx512, forward)];
    if is_x86_feature_detected!("avx512vnni") {
        passes.push((Simd::Avx512, forward_vnni));
    }
    passes
}

#[target_feature(enable = "avx512f,avx512bw,bmi2,popcnt")]
fn forward<const IMAGE: usize, const HIDDEN: usize>(
    inputs: &Inputs<IMAGE, HIDDEN>,
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    vector::forward::<Avx512<false>, IMAGE, HIDDEN>(inputs, moves, logits)
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni,bmi2,popcnt")]
fn forward_vnni<const IMAGE: usize, const HIDDEN: usize>(
    inputs: &Inputs<IMAGE, HIDDEN>,
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    vector::forward::<Avx512<true>, IMAGE, HIDDEN>(inputs, moves, logits)
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512<const VNNI: bool>(__m512i);

// SAFETY: it is a vector of integers.
unsafe impl<const VNNI: bool> Plain for Avx512<VNNI> {}

impl<const VNNI: bool> Vector for Avx512<VNNI> {
    const LONG_RUNS: bool = VNNI;
    /// Without VNNI, two sums of 16 bits in each lane.
    type Partial = Self;

    #[inline(always)]
    fn splat_i32(value: i32) -> Self {
        Self(cpu!(_mm512_set1_epi32(value)))
    }

    #[inline(always)]
    fn add_i16(self, other: Self) -> Self {
        Self(cpu!(_mm512_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn add_i32(self, other: Self) -> Self {
        Self(cpu!(_mm512_add_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn clipped_product(self, other: Self) -> Self {
        let one = cpu!(_mm512_set1_epi16(ROW_ONE));
        let left = cpu!(_mm512_max_epi16(_mm512_min_epi16(self.0, one), _mm512_setzero_si512()));
        Self(cpu!(_mm512_mulhrs_epi16(left, _mm512_min_epi16(other.0, one))))
    }

    #[inline(always)]
    fn pack_products(self, next: Self) -> Self {
        let order = cpu!(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7));
        Self(cpu!(_mm512_permutexvar_epi64(order, _mm512_packus_epi16(self.0, next.0))))
    }

    #[inline(always)]
    fn empty_partial() -> Self {
        Self::splat_i32(0)
    }

    #[inline(always)]
    fn multiply_add(partial: Self, activations: Self, weights: Self) -> Self {
        if VNNI {
            return Self(cpu!(_mm512_dpbusd_epi32(partial.0, activations.0, weights.0)));
        }
        partial.add_i16(Self(cpu!(_mm512_maddubs_epi16(activations.0, weights.0))))
    }

    #[inline(always)]
    fn widen(partial: Self) -> Self {
        if VNNI {
            return partial;
        }
        Self(cpu!(_mm512_madd_epi16(partial.0, _mm512_set1_epi16(1))))
    }

    #[inline(always)]
    fn activate(sums: &[Self]) -> Self {
        // Sums that saturate at 16 bits would have been clipped anyway.
        let low = cpu!(_mm512_srai_epi16::<LAYER_SHIFT>(_mm512_packs_epi32(sums[0].0, sums[1].0)));
        let high = cpu!(_mm512_srai_epi16::<LAYER_SHIFT>(_mm512_packs_epi32(sums[2].0, sums[3].0)));
        let bytes = cpu!(_mm512_max_epi8(_mm512_packs_epi16(low, high), _mm512_setzero_si512()));
        let order = cpu!(_mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
        Self(cpu!(_mm512_permutexvar_epi32(order, bytes)))
    }

    #[inline(always)]
    fn sum_i32(self) -> i32 {
        cpu!(_mm512_reduce_add_epi32(self.0))
    }
}
