//! Sixteen random bits for each lane and ply, the same at any vector width.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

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

    pub fn generator(&self, group: usize) -> Xoshiro256PlusPlus {
        let mut seed = [0; 32];
        seed.copy_from_slice(self.0.map(|words| words[group].to_le_bytes()).as_flattened());
        Xoshiro256PlusPlus::from_seed(seed)
    }
}
