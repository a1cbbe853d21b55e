//! When the latest network of a run meets the best one, and what follows from the result.

use std::cmp::Ordering;
use std::fmt;

use anyhow::Result;
use indicatif::ProgressBar;

use super::Run;
use crate::support::random::Random;
use crate::train::duel::{Duel, Standing};
use crate::train::optimiser::Optimiser;

/// Gains come ever more slowly. So matches grow rarer and longer, and keep one share of the work.
const FIRST_MATCH_POSITIONS: u64 = 100_000;
const GROWTH_BETWEEN_MATCHES: f64 = 1.5;
const POSITIONS_PER_PAIR: u64 = 1000;
const LEAST_PAIRS: u64 = 20;
/// A match has half the nodes of self-play, up to these.
const MOST_NODES: u64 = 1000;
/// After a defeat the network counts as this many times as experienced, which halves its rate.
const CAUTION: u64 = 4;

/// A match, and its consequence.
pub struct Contest {
    nodes: u64,
    standing: Standing,
    consequence: Consequence,
}

enum Consequence {
    Promoted,
    Undecided,
    Defeated,
    /// Defeated, and replaced by the best network.
    Restarted,
}

impl Run {
    pub fn is_match_due(&self) -> bool {
        let due = (self.state.positions_at_match as f64 * GROWTH_BETWEEN_MATCHES) as u64;
        self.state.positions >= due.max(FIRST_MATCH_POSITIONS)
    }

    pub fn has_learnt_since_match(&self) -> bool {
        self.state.positions > self.state.positions_at_match
    }

    /// Plays the latest network against the best, unless they are the same. The last match of a run
    /// is twice as long as others, if time allows.
    pub fn hold_match(&mut self, is_last: bool, progress: &ProgressBar) -> Result<Option<Contest>> {
        let contest = (self.latest() != self.best).then(|| self.contest(is_last, progress));
        let contest = contest.transpose()?;
        self.state.positions_at_match = self.state.positions;
        self.save()?;
        Ok(contest)
    }

    fn contest(&mut self, is_last: bool, progress: &ProgressBar) -> Result<Contest> {
        let pairs = self.state.positions / POSITIONS_PER_PAIR * if is_last { 2 } else { 1 };
        let duel = Duel {
            rules: self.state.rules,
            nodes: self.recipe().nodes.div_ceil(2).min(MOST_NODES),
            pairs: pairs.max(LEAST_PAIRS),
            // The generations take their streams from the other end.
            seed: Random::for_training(self.schedule.seed, !self.state.generations).seed(),
        };
        let (latest, budget) = (self.latest(), self.schedule.budget);
        let standing = duel.play([&latest, &self.best], || budget.is_spent(), progress);
        // A rate that the user fixed would only lead to the same defeat again.
        let can_restart = self.schedule.overrides.rate.is_none() && self.best.shape == latest.shape;
        let consequence = match standing.verdict() {
            Ordering::Greater => {
                self.best = latest;
                self.save_best()?;
                Consequence::Promoted
            }
            Ordering::Less if can_restart => {
                self.state.optimiser = Optimiser::from_weights(&self.best);
                self.state.experience = self.state.experience.saturating_mul(CAUTION);
                Consequence::Restarted
            }
            Ordering::Less => Consequence::Defeated,
            Ordering::Equal => Consequence::Undecided,
        };
        Ok(Contest { nodes: duel.nodes, standing, consequence })
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let consequence = match self.consequence {
            Consequence::Promoted => "stronger, so it is the new best",
            Consequence::Undecided => "too close to call, so the best stays",
            Consequence::Defeated => "weaker, so the best stays",
            Consequence::Restarted => "weaker, so training goes back to the best, more gently",
        };
        write!(f, "latest against best at {} nodes: {}; {consequence}", self.nodes, self.standing)
    }
}
