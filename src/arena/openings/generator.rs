//! Makes openings, with the engine as their judge.

use std::collections::{HashMap, HashSet};

use super::{random_line, CENTRE};
use crate::engine::search::{Limits, Line, Score};
use crate::engine::Engine;
use crate::game::{Canonical, CanonicalKey, Game, Player, Position};
use crate::support::random::Random;

/// After this many misses in a row there are taken to be no more.
const PATIENCE: usize = 2000;
/// A plausible line may leave a side this far ahead, which is an expected score of 75%.
const UNDECIDED_LEAD: f32 = 0.5;
/// An unbalanced line starts with so many random plies.
const RANDOM_PLIES: usize = 6;
/// Its other moves each get one part in so many of the nodes that judge its end.
const QUICK_MOVE_DIVISOR: u64 = 50;

#[derive(Clone, Copy)]
pub enum OpeningStyle {
    /// Uniformly random moves that leave no side further ahead than the tolerance.
    Balanced,
    /// e5, then moves of which none gives away more than the tolerance.
    Plausible,
    /// A quick game, cut where the leader's chance of a win is within the tolerance of a half.
    Unbalanced,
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

    /// `None` if the result is proven or the move is forced.
    fn best_line(&mut self, game: &Game, nodes: u64) -> Option<Line> {
        // With one legal move, the engine answers without a search.
        if game.position().legal_moves().len() <= 1 {
            return None;
        }
        self.judge.new_game();
        let report = self.judge.search(game.clone(), Limits::default().nodes(nodes));
        report.lines.into_iter().next().filter(|line| matches!(line.score, Score::Expected(_)))
    }

    /// Of the side to move.
    fn lead(&mut self, game: &Game) -> Option<f32> {
        let key = Canonical::of(game.position()).key;
        if !self.leads.contains_key(&key) {
            let lead = self.best_line(game, self.nodes).map(|line| line.score.expected());
            self.leads.insert(key, lead);
        }
        self.leads[&key]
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
        suits_all_rules(&game).then_some(game)
    }

    fn unbalanced_line(&mut self, start: &Game) -> Option<Game> {
        let mut game = random_line(start, self.plies.min(RANDOM_PLIES), &mut self.random);
        while game.moves().len() < self.plies {
            let line = self.best_line(&game, self.nodes / QUICK_MOVE_DIVISOR)?;
            game.try_play(line.moves[0]).ok()?;
        }
        suits_all_rules(&game).then_some(game)
    }

    fn ends_as_asked(&mut self, game: &Game) -> Option<bool> {
        Some(match self.style {
            OpeningStyle::Balanced => self.lead(game)?.abs() <= self.tolerance,
            OpeningStyle::Plausible => self.lead(game)?.abs() <= UNDECIDED_LEAD,
            OpeningStyle::Unbalanced => {
                let chances = self.best_line(game, self.nodes)?.chances(game.position());
                (2.0 * chances.win.max(chances.loss) - 1.0).abs() <= self.tolerance
            }
        })
    }
}

impl Iterator for Generator {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        (0..PATIENCE).find_map(|_| {
            let start = Game::new(Position::new(self.judge.options().rules));
            let game = match self.style {
                OpeningStyle::Balanced => random_line(&start, self.plies, &mut self.random),
                OpeningStyle::Plausible => self.plausible_line(start)?,
                OpeningStyle::Unbalanced => self.unbalanced_line(&start)?,
            };
            let is_new = self.yielded.insert(Canonical::of(game.position()).key);
            (is_new && self.ends_as_asked(&game)?).then_some(game)
        })
    }
}

/// The rule sets part ways once a board is won.
fn suits_all_rules(game: &Game) -> bool {
    Player::BOTH.iter().all(|&side| game.position().won(side).is_empty())
}
