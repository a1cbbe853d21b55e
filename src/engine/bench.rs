//! The searches of `ninefold bench`, which every platform can run.

use super::Engine;
use crate::engine::search::Limits;
use crate::engine::sparring::RandomPlayer;
use crate::game::{Game, Position, Rules};

/// The lengths of the random games whose last positions are searched.
const PLIES: [u64; 12] = [0, 1, 2, 4, 8, 12, 16, 20, 25, 30, 35, 40];

impl Engine {
    /// Searches about `nodes` in each of some fixed positions, and returns the total.
    ///
    /// Each search's limit depends a little on what the one before found. So the total is a signature
    /// of the search's behaviour, while the time stays steady.
    #[doc(hidden)]
    pub fn bench(&mut self, nodes: u64) -> u64 {
        let (mut total, mut extra) = (0, 0);
        for plies in PLIES {
            self.new_game();
            let game = random_game(self.options.rules, plies);
            let report = self.search(game, Limits::default().nodes(nodes + extra));
            total += report.nodes;
            extra = report.lines.first().map_or(0, |best| best.visits % 1000);
        }
        total
    }
}

fn random_game(rules: Rules, plies: u64) -> Game {
    let (mut game, mut player) = (Game::new(Position::new(rules)), RandomPlayer::new(plies));
    for _ in 0..plies {
        if let Some(square) = player.choose(&game.position().legal_moves()) {
            game.try_play(square).expect("a legal move");
        }
    }
    game
}
