//! Inference with the vectors of WebAssembly.

#[allow(clippy::wildcard_imports, reason = "the intrinsics' names say where they are from")]
use std::arch::wasm32::*;

use super::aligned::Plain;
use super::model::Inputs;
use super::shape::{LAYER_SHIFT, STACK_HEADS};
use super::table::ROW_ONE;
use super::vector::{self, Vector};
use crate::game::Square;

pub fn forward<const IMAGE: usize, const HIDDEN: usize>(
    inputs: &Inputs<IMAGE, HIDDEN>,
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    vector::forward::<Simd128, IMAGE, HIDDEN>(inputs, moves, logits)
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Simd128(v128);

// SAFETY: it is a vector of integers.
unsafe impl Plain for Simd128 {}

impl Vector for Simd128 {
    const SUMS_AT_ONCE: usize = 8;
    const LONG_RUNS: bool = !cfg!(target_feature = "relaxed-simd");
    /// With relaxed SIMD, two sums of 16 bits in each lane. Without, 256 times the lane's sum.
    type Partial = v128;

    #[inline(always)]
    fn splat_i32(value: i32) -> Self {
        Self(i32x4_splat(value))
    }

    #[inline(always)]
    fn add_i16(self, other: Self) -> Self {
        Self(i16x8_add(self.0, other.0))
    }

    #[inline(always)]
    fn add_i32(self, other: Self) -> Self {
        Self(i32x4_add(self.0, other.0))
    }

    #[inline(always)]
    fn clipped_product(self, other: Self) -> Self {
        let one = i16x8_splat(ROW_ONE);
        let left = i16x8_max(i16x8_min(self.0, one), i16x8_splat(0));
        Self(i16x8_q15mulr_sat(left, i16x8_min(other.0, one)))
    }

    #[inline(always)]
    fn pack_products(self, next: Self) -> Self {
        Self(u8x16_narrow_i16x8(self.0, next.0))
    }

    #[inline(always)]
    fn empty_partial() -> v128 {
        i32x4_splat(0)
    }

    /// The instruction is exact on every host, as activations have only seven bits.
    #[cfg(target_feature = "relaxed-simd")]
    #[inline(always)]
    fn multiply_add(partial: v128, activations: Self, weights: Self) -> v128 {
        i16x8_add(partial, i16x8_relaxed_dot_i8x16_i7x16(weights.0, activations.0))
    }

    #[cfg(target_feature = "relaxed-simd")]
    #[inline(always)]
    fn widen(partial: v128) -> Self {
        Self(i32x4_extadd_pairwise_i16x8(partial))
    }

    /// There is no product of bytes. With one factor of each product in the high half of 16 bits,
    /// a single shift gives a weight its sign.
    #[cfg(not(target_feature = "relaxed-simd"))]
    #[inline(always)]
    fn multiply_add(partial: v128, activations: Self, weights: Self) -> v128 {
        let low_bytes = i16x8_splat(0xff);
        let even = i32x4_dot_i16x8(i16x8_shl(weights.0, 8), v128_and(activations.0, low_bytes));
        let odd = i32x4_dot_i16x8(i16x8_shr(weights.0, 8), v128_andnot(activations.0, low_bytes));
        i32x4_add(partial, i32x4_add(even, odd))
    }

    #[cfg(not(target_feature = "relaxed-simd"))]
    #[inline(always)]
    fn widen(partial: v128) -> Self {
        Self(i32x4_shr(partial, 8))
    }

    #[inline(always)]
    fn activate(sums: &[Self]) -> Self {
        // Sums that saturate at 16 bits would have been clipped anyway.
        let low = i16x8_shr(i16x8_narrow_i32x4(sums[0].0, sums[1].0), LAYER_SHIFT);
        let high = i16x8_shr(i16x8_narrow_i32x4(sums[2].0, sums[3].0), LAYER_SHIFT);
        Self(i8x16_max(i8x16_narrow_i16x8(low, high), i8x16_splat(0)))
    }

    #[inline(always)]
    fn sum_i32(self) -> i32 {
        let two = i32x4_add(self.0, i32x4_shuffle::<2, 3, 2, 3>(self.0, self.0));
        i32x4_extract_lane::<0>(two) + i32x4_extract_lane::<1>(two)
    }
}
