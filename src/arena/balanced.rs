//! Random openings that the engine finds roughly even.

use std::collections::HashSet;
use std::time::Instant;

use super::openings::random_line;
use super::random::Random;
use crate::engine::Engine;
use crate::game::{Game, Position, Symmetry};
use crate::search::{Limits, Score, Signals};

/// After this many misses in a row there are taken to be no more.
const PATIENCE: usize = 2000;

/// Yields openings of which no two are the same position, however turned or mirrored.
pub struct BalancedOpenings {
    judge: Engine,
    plies: usize,
    nodes: u64,
    /// The largest expected result, from 0 to 1, that counts as even.
    max_lead: f32,
    random: Random,
    seen: HashSet<String>,
}

impl BalancedOpenings {
    pub fn new(judge: Engine, plies: usize, nodes: u64, max_lead: f32, seed: u64) -> Self {
        Self { judge, plies, nodes, max_lead, random: Random::new(seed, 0), seen: HashSet::new() }
    }

    fn is_balanced(&mut self, game: &Game) -> bool {
        self.judge.new_game();
        self.judge.set_game(game.clone());
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        let report = self.judge.job(limits).run(Instant::now(), &Signals::default(), |_| {});
        let score = report.lines.first().map(|best| best.score);
        matches!(score, Some(Score::Expected(lead)) if lead.abs() <= self.max_lead)
    }
}

impl Iterator for BalancedOpenings {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        let start = Game::new(Position::new(self.judge.options().rules));
        (0..PATIENCE).find_map(|_| {
            let game = random_line(&start, self.plies, &mut self.random);
            // With one legal move, the engine answers without a search.
            let has_choice = game.position().legal_moves().len() > 1;
            let is_new = self.seen.insert(identity(game.position()));
            (has_choice && is_new && self.is_balanced(&game)).then_some(game)
        })
    }
}

/// The stones and the legal moves, as the last move matters only for where it sends play.
fn identity(position: &Position) -> String {
    let views = Symmetry::ALL.map(|symmetry| {
        let view = symmetry.position(position);
        let fen = view.fen();
        format!("{} {:?}", fen.split(' ').next().unwrap_or_default(), view.legal_moves())
    });
    views.into_iter().min().unwrap_or_default()
}
