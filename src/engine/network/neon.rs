//! Inference with NEON, with and without the dot product.

#[allow(clippy::wildcard_imports, reason = "the intrinsics' names say where they are from")]
use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use super::aligned::Plain;
use super::model::{Forward, Inputs};
use super::shape::{LAYER_SHIFT, STACK_HEADS};
use super::table::ROW_ONE;
use super::vector::{self, Vector};
use crate::engine::simd::{cpu, Simd};
use crate::game::Square;

/// The passes for a CPU that has `Simd::Neon`, slowest first.
pub fn forward_passes<const IMAGE: usize, const HIDDEN: usize>(
) -> Vec<(Simd, Forward<IMAGE, HIDDEN>)> {
    let mut passes: Vec<(Simd, Forward<IMAGE, HIDDEN>)> = vec![(Simd::Neon, forward)];
    if is_aarch64_feature_detected!("dotprod") {
        passes.push((Simd::Neon, forward_dot));
    }
    passes
}

#[target_feature(enable = "neon")]
fn forward<const IMAGE: usize, const HIDDEN: usize>(
    inputs: &Inputs<IMAGE, HIDDEN>,
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    vector::forward::<Neon<false>, IMAGE, HIDDEN>(inputs, moves, logits)
}

#[target_feature(enable = "neon,dotprod")]
fn forward_dot<const IMAGE: usize, const HIDDEN: usize>(
    inputs: &Inputs<IMAGE, HIDDEN>,
    moves: &[Square],
    logits: &mut [f32],
) -> [i32; STACK_HEADS] {
    vector::forward::<Neon<true>, IMAGE, HIDDEN>(inputs, moves, logits)
}

/// `vdotq_s32`, which stable Rust lacks.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn dot_product(mut sums: int32x4_t, left: int8x16_t, right: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!(
            "sdot {:v}.4s, {:v}.16b, {:v}.16b",
            inout(vreg) sums,
            in(vreg) left,
            in(vreg) right,
            options(pure, nomem, nostack, preserves_flags),
        );
    };
    sums
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon<const DOT: bool>(int32x4_t);

// SAFETY: it is a vector of integers.
unsafe impl<const DOT: bool> Plain for Neon<DOT> {}

impl<const DOT: bool> Neon<DOT> {
    #[inline(always)]
    fn i8s(self) -> int8x16_t {
        cpu!(vreinterpretq_s8_s32(self.0))
    }

    #[inline(always)]
    fn i16s(self) -> int16x8_t {
        cpu!(vreinterpretq_s16_s32(self.0))
    }

    #[inline(always)]
    fn of_i16s(lanes: int16x8_t) -> Self {
        Self(cpu!(vreinterpretq_s32_s16(lanes)))
    }
}

impl<const DOT: bool> Vector for Neon<DOT> {
    const SUMS_AT_ONCE: usize = if DOT { 16 } else { 8 };
    const LONG_RUNS: bool = DOT;
    /// Four sums of 16 bits for each lane. The dot product keeps whole sums, in the first vector.
    type Partial = [Self; 2];

    #[inline(always)]
    fn splat_i32(value: i32) -> Self {
        Self(cpu!(vdupq_n_s32(value)))
    }

    #[inline(always)]
    fn add_i16(self, other: Self) -> Self {
        Self::of_i16s(cpu!(vaddq_s16(self.i16s(), other.i16s())))
    }

    #[inline(always)]
    fn add_i32(self, other: Self) -> Self {
        Self(cpu!(vaddq_s32(self.0, other.0)))
    }

    #[inline(always)]
    fn clipped_product(self, other: Self) -> Self {
        let one = cpu!(vdupq_n_s16(ROW_ONE));
        let left = cpu!(vmaxq_s16(vminq_s16(self.i16s(), one), vdupq_n_s16(0)));
        Self::of_i16s(cpu!(vqrdmulhq_s16(left, vminq_s16(other.i16s(), one))))
    }

    #[inline(always)]
    fn pack_products(self, next: Self) -> Self {
        Self(cpu!(vreinterpretq_s32_u8(vqmovun_high_s16(vqmovun_s16(self.i16s()), next.i16s()))))
    }

    #[inline(always)]
    fn empty_partial() -> [Self; 2] {
        [Self::splat_i32(0); 2]
    }

    #[inline(always)]
    fn multiply_add([low, high]: [Self; 2], activations: Self, weights: Self) -> [Self; 2] {
        if DOT {
            return [low.add_products(activations, weights), high];
        }
        let (activations, weights) = (activations.i8s(), weights.i8s());
        let low = cpu!(vmlal_s8(low.i16s(), vget_low_s8(activations), vget_low_s8(weights)));
        [Self::of_i16s(low), Self::of_i16s(cpu!(vmlal_high_s8(high.i16s(), activations, weights)))]
    }

    #[inline(always)]
    fn widen([low, high]: [Self; 2]) -> Self {
        if DOT {
            return low;
        }
        Self(cpu!(vpaddlq_s16(vpaddq_s16(low.i16s(), high.i16s()))))
    }

    #[inline(always)]
    fn activate(sums: &[Self]) -> Self {
        const SHIFT: i32 = LAYER_SHIFT as i32;
        let low = cpu!(vqshrn_high_n_s32::<SHIFT>(vqshrn_n_s32::<SHIFT>(sums[0].0), sums[1].0));
        let high = cpu!(vqshrn_high_n_s32::<SHIFT>(vqshrn_n_s32::<SHIFT>(sums[2].0), sums[3].0));
        let bytes = cpu!(vmaxq_s8(vqmovn_high_s16(vqmovn_s16(low), high), vdupq_n_s8(0)));
        Self(cpu!(vreinterpretq_s32_s8(bytes)))
    }

    #[inline(always)]
    fn sum_i32(self) -> i32 {
        cpu!(vaddvq_s32(self.0))
    }

    #[inline(always)]
    fn add_products(self, activations: Self, weights: Self) -> Self {
        let (activations, weights) = (activations.i8s(), weights.i8s());
        if DOT {
            return Self(cpu!(dot_product(self.0, activations, weights)));
        }
        let low = cpu!(vmull_s8(vget_low_s8(activations), vget_low_s8(weights)));
        Self(cpu!(vpadalq_s16(self.0, vmlal_high_s8(low, activations, weights))))
    }
}
