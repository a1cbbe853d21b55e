//! A match between two networks, by nodes and inside this process.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;
use std::time::Instant;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::labeller::{evaluator_of, tree_for};
use crate::arena::stats::Results;
use crate::engine::network::{NetworkEvaluator, Weights};
use crate::engine::search::{Limits, Search, Signals, Tree};
use crate::game::{Canonical, Position, Rules, Square};
use crate::support::random::Random;

/// Enough for several times as many distinct openings as the longest match has pairs.
const RANDOM_PLIES: usize = 6;
const MOST_PAIRS: u64 = 10_000;
/// The likelihood of superiority that counts as evidence. A run holds many matches, and at the
/// usual 97.5% one of them would too often crown a network that is no better.
const EVIDENCE: f64 = 0.995;

#[derive(Clone, Copy, Debug)]
pub struct Duel {
    pub rules: Rules,
    /// Iterations a move.
    pub nodes: u64,
    /// Each opening is played twice, with the colours swapped.
    pub pairs: u64,
    pub seed: u64,
}

/// The results of the first network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DuelResult(pub Results);

type Contestant = (Tree, NetworkEvaluator);

impl Duel {
    /// Plays on rayon's threads. No pair but the first starts once `is_late`.
    pub fn play(
        &self,
        networks: [&Weights; 2],
        is_late: impl Fn() -> bool + Sync,
        progress: &ProgressBar,
    ) -> DuelResult {
        let (evaluators, openings) = (networks.map(evaluator_of), self.openings());
        progress.reset();
        progress.set_length(openings.len() as u64);
        let equip = || evaluators.clone().map(|evaluator| (tree_for(self.nodes), evaluator));
        let play = |contestants: &mut _, (index, opening): (usize, &Position)| {
            let pair = (index == 0 || !is_late())
                .then(|| [0, 1].map(|first| self.play_one(contestants, *opening, first)));
            progress.inc(1);
            pair
        };
        let pairs: Vec<_> = openings.par_iter().enumerate().map_init(equip, play).collect();
        let mut results = Results::default();
        for [one, other] in pairs.into_iter().flatten() {
            results.games[one] += 1;
            results.games[other] += 1;
            results.pairs[one + other] += 1;
        }
        DuelResult(results)
    }

    /// Every other one starts in the very centre. None is another turned or reflected.
    fn openings(&self) -> Vec<Position> {
        let random = &mut Random::for_training(self.seed, 0);
        let (mut openings, mut seen) = (Vec::new(), HashSet::new());
        while (openings.len() as u64) < self.pairs.min(MOST_PAIRS) {
            let mut position = Position::new(self.rules);
            if openings.len().is_multiple_of(2) {
                position.play(Square::new(4, 4));
            }
            for _ in 0..RANDOM_PLIES {
                let moves = position.legal_moves();
                position.play(moves[random.below(moves.len())]);
            }
            if seen.insert(Canonical::of(&position).key) {
                openings.push(position);
            }
        }
        openings
    }

    /// The half points of contestant 0, in a game where contestant `first` has the first move.
    fn play_one(
        &self,
        contestants: &mut [Contestant; 2],
        opening: Position,
        first: usize,
    ) -> usize {
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        let signals = Signals::default();
        for (tree, _) in &mut *contestants {
            tree.clear();
        }
        let (mut position, mut mover) = (opening, first);
        loop {
            if let Some(outcome) = position.outcome() {
                let side =
                    if first == 0 { opening.side_to_move() } else { !opening.side_to_move() };
                return (outcome.value_for(side) + 1) as usize;
            }
            let (tree, evaluator) = &mut contestants[mover];
            let search = Search::new(tree, &position, &limits, &signals, Instant::now(), evaluator);
            search.lead(evaluator, |_| {});
            position.play(search.report().best_move().expect("the game is not over"));
            mover = 1 - mover;
        }
    }
}

impl DuelResult {
    /// How the first network compares with the second: equal, unless there is evidence.
    pub fn verdict(&self) -> Ordering {
        match self.0.los() {
            likelihood if likelihood > EVIDENCE => Ordering::Greater,
            likelihood if likelihood < 1.0 - EVIDENCE => Ordering::Less,
            _ => Ordering::Equal,
        }
    }
}

impl fmt::Display for DuelResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([losses, draws, wins], elo) = (self.0.games, self.0.elo());
        write!(
            f,
            "+{wins} ={draws} -{losses}, Elo {:+.0} [{:+.0}, {:+.0}]",
            elo.value, elo.low, elo.high
        )
    }
}
