//! Playouts in safe Rust for every CPU, as loops over arrays that the compiler can vectorise.

use std::array;

use super::batch::Tally;
use super::kernel;
use super::lanes::Lanes;
use super::random::{Seeds, Words, GROUP};
use crate::game::Position;

pub fn play<const TAKE_WINS: bool>(position: &Position, seeds: &Seeds) -> Tally {
    kernel::play::<Vector, TAKE_WINS>(position, seeds)
}

const WIDTH: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Vector([u16; WIDTH]);

type Quads = [u64; WIDTH / GROUP];

impl Vector {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Lanes for Vector {
    const WIDTH: usize = WIDTH;
    type Mask = Self;
    type Words = Quads;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; WIDTH])
    }

    #[inline(always)]
    fn from_words(words: Quads) -> Self {
        Self(array::from_fn(|lane| (words[lane / GROUP] >> (lane % GROUP * 16)) as u16))
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.0.iter().sum::<u16>().into()
    }

    #[inline(always)]
    fn is_all_zero(self) -> bool {
        self.0.iter().fold(0, |all, lane| all | lane) == 0
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_sub)
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_mul)
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        self.zip(other, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| u16::from(a == b).wrapping_neg())
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        self.zip(other, |a, b| u16::from(a as i16 > b as i16).wrapping_neg())
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        self.zip(self, |a, _| a << bits)
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        self.zip(self, |a, _| a >> bits)
    }

    #[inline(always)]
    fn select(mask: Self, if_true: Self, if_false: Self) -> Self {
        if_true.and(mask).or(if_false.without(mask))
    }
}

impl Words for Quads {
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        array::from_fn(|group| words[group])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        array::from_fn(|group| self[group].wrapping_add(other[group]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        array::from_fn(|group| self[group] ^ other[group])
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        self.map(|word| word << bits)
    }

    #[inline(always)]
    fn rotate_left(self, bits: i32) -> Self {
        self.map(|word| word.rotate_left(bits as u32))
    }
}
