//! The weakest player.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::game::Square;

/// Chooses uniformly. The same seed gives the same choices.
#[derive(Clone, Debug)]
pub struct RandomPlayer(Xoshiro256PlusPlus);

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of `moves`, unless there are none.
    pub fn choose(&mut self, moves: &[Square]) -> Option<Square> {
        let index = self.0.next_u64().checked_rem(moves.len() as u64)?;
        Some(moves[index as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Rules};

    fn first_moves(seed: u64, count: usize) -> Vec<Square> {
        let moves = Position::new(Rules::Standard).legal_moves();
        let mut player = RandomPlayer::new(seed);
        (0..count).map(|_| player.choose(&moves).unwrap()).collect()
    }

    #[test]
    fn the_seed_decides_the_moves() {
        assert_eq!(first_moves(1, 20), first_moves(1, 20));
        assert_ne!(first_moves(1, 20), first_moves(2, 20));
    }

    #[test]
    fn every_move_is_as_likely() {
        let mut counts = [0; Square::COUNT];
        for square in first_moves(1, 1000 * Square::COUNT) {
            counts[square.index()] += 1;
        }
        assert!(counts.iter().all(|count| (850..1150).contains(count)), "{counts:?}");
    }

    #[test]
    fn no_moves_give_no_choice() {
        assert_eq!(RandomPlayer::new(1).choose(&[]), None);
    }
}
