//! Playouts in safe Rust for every CPU.
//!
//! The kernel runs on one game at a time, in a branch-free loop over the lanes. The compiler turns
//! that loop into the vector instructions that every CPU of the target has, such as SSE2 or NEON.

use std::array;

use rand_xoshiro::rand_core::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::batch::BatchResults;
use super::kernel::{LaneGames, FIELDS, LIVE_FIELD};
use super::lanes::Lanes;
use super::random::{Seeds, GROUP};
use super::LANES;
use crate::game::Position;

pub fn play(position: &Position, seeds: &Seeds) -> BatchResults {
    let mut batch = Batch::new(position, seeds);
    batch.begin();
    while batch.fields[LIVE_FIELD] != [0; LANES] {
        batch.advance::<0>();
        batch.advance::<1>();
    }
    let mut tally = BatchResults { games: LANES as u64, ..BatchResults::default() };
    for lane in 0..LANES {
        let game = batch.game(lane);
        tally.wins += u64::from(game.wins(0));
        tally.losses += u64::from(game.wins(1));
        tally.plies += u64::from(game.plies);
    }
    tally
}

struct Batch {
    start: LaneGames<u16>,
    /// By field, then by lane.
    fields: [[u16; LANES]; FIELDS],
    generators: [Xoshiro256PlusPlus; LANES / GROUP],
}

impl Batch {
    fn new(position: &Position, seeds: &Seeds) -> Self {
        let generators = array::from_fn(|group| seeds.generator(group));
        Self { start: LaneGames::new(position), fields: [[0; LANES]; FIELDS], generators }
    }

    #[inline(always)]
    fn game(&self, lane: usize) -> LaneGames<u16> {
        let mut game = self.start;
        game.for_each_field(|index, field| *field = self.fields[index][lane]);
        game
    }

    fn draw(&mut self) -> [u16; LANES] {
        let mut random = [0; LANES];
        for (group, generator) in random.chunks_exact_mut(GROUP).zip(&mut self.generators) {
            let word = generator.next_u64();
            group.copy_from_slice(&[0, 16, 32, 48].map(|shift| (word >> shift) as u16));
        }
        random
    }

    fn begin(&mut self) {
        for (lane, bits) in self.draw().into_iter().enumerate() {
            let mut game = self.start;
            game.begin(bits);
            self.store(lane, game);
        }
    }

    #[inline(never)]
    fn advance<const MOVER: usize>(&mut self) {
        let (first, second) = (self.draw(), self.draw());
        for lane in 0..LANES {
            let mut game = self.game(lane);
            game.advance::<MOVER>([first[lane], second[lane]]);
            self.store(lane, game);
        }
    }

    #[inline(always)]
    fn store(&mut self, lane: usize, mut game: LaneGames<u16>) {
        game.for_each_field(|index, field| self.fields[index][lane] = *field);
    }
}

impl Lanes for u16 {
    type Mask = Self;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        value
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        ((u32::from(self) * u32::from(other)) >> 16) as u16
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        u16::from(self == other).wrapping_neg()
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        u16::from(self as i16 > other as i16).wrapping_neg()
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn select(mask: Self, if_true: Self, if_false: Self) -> Self {
        if_true & mask | if_false & !mask
    }
}
