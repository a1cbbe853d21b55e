//! Sixteen random bits for each lane and ply, the same at any vector width.

use rand_xoshiro::rand_core::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::lanes::Lanes;
use super::LANES;

/// The lanes that share the 64 bits of one generator.
pub const GROUP: usize = 4;

/// The four state words of each group's generator.
///
/// They are drawn anew for each batch. A narrow vector stops as soon as its own games are over,
/// so states that carried over would depend on the width.
pub struct Seeds(pub [[u64; LANES / GROUP]; 4]);

impl Seeds {
    pub fn draw(random: &mut Xoshiro256PlusPlus) -> Self {
        let mut words = [[0; LANES / GROUP]; 4];
        words.as_flattened_mut().fill_with(|| random.next_u64());
        Self(words)
    }
}

/// One xoshiro256++ generator for each group in a vector.
pub struct Streams<V: Lanes>([V::Words; 4]);

/// A vector of 64-bit words, one for each group of lanes.
pub trait Words: Copy {
    /// Takes as many words as fit from the start of `words`.
    fn load(words: &[u64]) -> Self;
    fn add(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, bits: i32) -> Self;
    fn rotate_left(self, bits: i32) -> Self;
}

impl<V: Lanes> Streams<V> {
    #[inline(always)]
    pub fn new(seeds: &Seeds, first_lane: usize) -> Self {
        let ([a, b, c, d], group) = (&seeds.0, first_lane / GROUP);
        Self([
            Words::load(&a[group..]),
            Words::load(&b[group..]),
            Words::load(&c[group..]),
            Words::load(&d[group..]),
        ])
    }

    #[inline(always)]
    pub fn draw(&mut self) -> V {
        let [a, b, c, d] = self.0;
        let (ac, bd) = (a.xor(c), b.xor(d));
        self.0 = [a.xor(bd), b.xor(ac), ac.xor(b.shl(17)), bd.rotate_left(45)];
        V::from_words(a.add(d).rotate_left(23).add(a))
    }
}
