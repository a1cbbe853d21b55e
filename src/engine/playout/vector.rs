//! Plays a batch in vector registers, with the random generators in registers too.

use std::hint::black_box;

use super::batch::BatchResults;
use super::kernel::LaneGames;
use super::lanes::Lanes;
use super::random::{Seeds, GROUP};
use super::LANES;
use crate::game::Position;

/// Lanes that fill a register.
pub trait Register: Lanes {
    const WIDTH: usize;
    type Words: Words;

    /// Splits each word into four lanes, low bits first.
    fn from_words(words: Self::Words) -> Self;
    /// The total of all lanes, each of which is below 256.
    fn sum(self) -> u64;
    fn is_all_zero(self) -> bool;
}

/// Plays a batch, one register of games after another.
#[inline(always)]
pub fn play<V: Register>(position: &Position, seeds: &Seeds) -> BatchResults {
    // A register in memory makes the compiler align the stack, and so its spills.
    black_box(V::zero());
    let mut tally = BatchResults { games: LANES as u64, ..BatchResults::default() };
    for first_lane in (0..LANES).step_by(V::WIDTH) {
        let mut streams = Streams::<V>::new(seeds, first_lane);
        let mut games = LaneGames::<V>::new(position);
        games.begin(streams.draw());
        while !games.live.is_all_zero() {
            games.advance::<0>([streams.draw(), streams.draw()]);
            games.advance::<1>([streams.draw(), streams.draw()]);
        }
        tally.wins += games.wins(0).sum();
        tally.losses += games.wins(1).sum();
        tally.plies += games.plies.sum();
    }
    tally
}

/// One xoshiro256++ generator for each group in a vector.
struct Streams<V: Register>([V::Words; 4]);

/// A vector of 64-bit words, one for each group of lanes.
pub trait Words: Copy {
    /// Takes as many words as fit from the start of `words`.
    fn load(words: &[u64]) -> Self;
    fn add(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, bits: i32) -> Self;
    fn rotate_left(self, bits: i32) -> Self;
}

impl<V: Register> Streams<V> {
    #[inline(always)]
    fn new(seeds: &Seeds, first_lane: usize) -> Self {
        let ([a, b, c, d], group) = (&seeds.0, first_lane / GROUP);
        Self([
            Words::load(&a[group..]),
            Words::load(&b[group..]),
            Words::load(&c[group..]),
            Words::load(&d[group..]),
        ])
    }

    #[inline(always)]
    fn draw(&mut self) -> V {
        let [a, b, c, d] = self.0;
        let (ac, bd) = (a.xor(c), b.xor(d));
        self.0 = [a.xor(bd), b.xor(ac), ac.xor(b.shl(17)), bd.rotate_left(45)];
        V::from_words(a.add(d).rotate_left(23).add(a))
    }
}
