//! A 512-bit vector in plain Rust, so that any CPU can test `vector` at that width.

use std::array::from_fn;

use crate::engine::network::aligned::{Aligned, Plain};
use crate::engine::network::shape::LAYER_SHIFT;
use crate::engine::network::table::ROW_ONE;
use crate::engine::network::vector::Vector;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Wide(Aligned<[i32; 16]>);

// SAFETY: the integers fill the alignment.
unsafe impl Plain for Wide {}

impl Wide {
    fn of<T: Plain>(lane: impl Fn(usize) -> T) -> Self {
        let mut lanes = Aligned([0; 16]);
        lanes.parts_mut().iter_mut().enumerate().for_each(|(index, it)| *it = lane(index));
        Self(lanes)
    }

    fn lane<T: Plain>(self, index: usize) -> T {
        self.0.parts()[index]
    }
}

impl Vector for Wide {
    type Partial = Self;

    fn splat_i32(value: i32) -> Self {
        Self::of(|_| value)
    }

    fn add_i16(self, other: Self) -> Self {
        Self::of(|at| self.lane::<i16>(at).wrapping_add(other.lane(at)))
    }

    fn add_i32(self, other: Self) -> Self {
        Self::of(|at| self.lane::<i32>(at) + other.lane::<i32>(at))
    }

    fn clipped_product(self, other: Self) -> Self {
        let clipped = |sums: Self, at| i32::from(sums.lane::<i16>(at).clamp(0, ROW_ONE));
        Self::of(|at| ((clipped(self, at) * clipped(other, at) + (1 << 14)) >> 15) as i16)
    }

    fn pack_products(self, next: Self) -> Self {
        Self::of(|at| [self, next][at / 32].lane::<i16>(at % 32) as i8)
    }

    fn empty_partial() -> Self {
        Self::splat_i32(0)
    }

    fn multiply_add(partial: Self, activations: Self, weights: Self) -> Self {
        let product =
            |at| i32::from(activations.lane::<u8>(at)) * i32::from(weights.lane::<i8>(at));
        partial.add_i32(Self(Aligned(from_fn(|at| (4 * at..4 * at + 4).map(product).sum()))))
    }

    fn widen(partial: Self) -> Self {
        partial
    }

    fn activate(sums: &[Self]) -> Self {
        Self::of(|at| (sums[at / 16].lane::<i32>(at % 16) >> LAYER_SHIFT).clamp(0, 127) as i8)
    }

    fn sum_i32(self) -> i32 {
        self.0 .0.iter().sum()
    }
}
