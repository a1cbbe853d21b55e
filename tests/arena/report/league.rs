//! Records with the results that a test asks for.

use std::fmt::Write;

use ninefold::{Outcome, Player, Position, Rules};
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub struct League {
    random: Xoshiro256PlusPlus,
    pub pgn: String,
}

impl League {
    pub fn new() -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(1), pgn: String::new() }
    }

    /// The moves of a random game with this outcome.
    pub fn moves(&mut self, outcome: Outcome) -> String {
        loop {
            let (mut position, mut moves) = (Position::new(Rules::Standard), String::new());
            while position.outcome().is_none() {
                let legal = position.legal_moves();
                let square = legal[self.random.next_u32() as usize % legal.len()];
                position.try_play(square).unwrap();
                write!(moves, "{square} ").unwrap();
            }
            if position.outcome() == Some(outcome) {
                return moves;
            }
        }
    }

    pub fn game(&mut self, tags: &str, [x, o]: [&str; 2], outcome: Outcome) -> &mut Self {
        let moves = self.moves(outcome);
        writeln!(self.pgn, "{tags}[White \"{x}\"]\n[Black \"{o}\"]\n\n{moves}\n").unwrap();
        self
    }

    /// The first player's wins, draws and losses, with colours in turn.
    pub fn meet(&mut self, [a, b]: [&str; 2], [wins, draws, losses]: [usize; 3]) -> &mut Self {
        for game in 0..wins + draws + losses {
            let (side, names) = [(Player::X, [a, b]), (Player::O, [b, a])][game % 2];
            let winner = if game < wins { side } else { !side };
            let is_drawn = (wins..wins + draws).contains(&game);
            self.game("", names, if is_drawn { Outcome::Draw } else { Outcome::Win(winner) });
        }
        self
    }
}
