//! Makes openings, with the engine as their judge.

use std::collections::{HashMap, HashSet};

use super::{random_line, CENTRE};
use crate::engine::search::{Limits, Score};
use crate::engine::Engine;
use crate::game::{Canonical, CanonicalKey, Game, Player, Position};
use crate::support::random::Random;

/// After this many misses in a row there are taken to be no more.
const PATIENCE: usize = 2000;
/// A plausible line may leave a side this far ahead, which is an expected score of 75%.
const UNDECIDED_LEAD: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum OpeningStyle {
    /// Uniformly random moves that leave no side further ahead than the tolerance.
    Balanced,
    /// e5, then moves of which none gives away more than the tolerance.
    Plausible,
}

/// Yields openings of which no two are the same position, however turned or mirrored.
pub struct Generator {
    judge: Engine,
    style: OpeningStyle,
    plies: usize,
    nodes: u64,
    /// In units of a lead: an expected result from -1 for a loss to 1 for a win.
    tolerance: f32,
    random: Random,
    leads: HashMap<CanonicalKey, Option<f32>>,
    yielded: HashSet<CanonicalKey>,
}

impl Generator {
    pub fn new(
        judge: Engine,
        style: OpeningStyle,
        plies: usize,
        nodes: u64,
        tolerance: f32,
        seed: u64,
    ) -> Self {
        let (random, leads, yielded) = (Random::new(seed, 0), HashMap::new(), HashSet::new());
        Self { judge, style, plies, nodes, tolerance, random, leads, yielded }
    }

    /// The lead of the side to move, unless the result is proven or the move is forced.
    fn lead(&mut self, game: &Game) -> Option<f32> {
        // With one legal move, the engine answers without a search.
        if game.position().legal_moves().len() <= 1 {
            return None;
        }
        *self.leads.entry(Canonical::of(game.position()).key).or_insert_with(|| {
            self.judge.new_game();
            let report = self.judge.search(game.clone(), Limits::default().nodes(self.nodes));
            match report.lines.first()?.score {
                Score::Expected(lead) => Some(lead),
                _ => None,
            }
        })
    }

    fn plausible_line(&mut self, mut game: Game) -> Option<Game> {
        game.try_play(CENTRE).ok()?;
        while game.moves().len() < self.plies {
            let least = self.lead(&game)? - self.tolerance;
            let mut moves = game.position().legal_moves().to_vec();
            self.random.shuffle(&mut moves);
            game = moves.into_iter().find_map(|square| {
                let mut next = game.clone();
                next.try_play(square).ok()?;
                (-self.lead(&next)? >= least).then_some(next)
            })?;
        }
        // The rule sets part ways once a board is won.
        Player::BOTH.iter().all(|&side| game.position().won(side).is_empty()).then_some(game)
    }
}

impl Iterator for Generator {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..PATIENCE).find_map(|_| {
            let start = Game::new(Position::new(self.judge.options().rules));
            let (game, max_lead) = match self.style {
                OpeningStyle::Balanced => {
                    (random_line(&start, self.plies, &mut self.random), self.tolerance)
                }
                OpeningStyle::Plausible => (self.plausible_line(start)?, UNDECIDED_LEAD),
            };
            let is_new = self.yielded.insert(Canonical::of(game.position()).key);
            (is_new && self.lead(&game)?.abs() <= max_lead).then_some(game)
        })
    }
}
