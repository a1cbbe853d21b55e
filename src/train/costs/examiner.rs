//! Labels for the cost network: questions like those inside a large proof, each with what a short
//! search makes of it.

use std::ops::Range;

use crate::engine::endgame::Goal;
use crate::engine::network::NetworkEvaluator;
use crate::engine::prover::{Costs, Forecast, Status, Trial};
use crate::engine::simd::Simd;
use crate::engine::BuiltIn;
use crate::game::{Position, Rules, Square, Symmetry};
use crate::support::random::Random;
use crate::train::labeller::Glance;
use crate::train::samples::{ProofLabel, Sample};

/// A walk starts with so many cells left to play: from about ply 20 to ply 34.
const START_CELLS: Range<usize> = 40..62;
/// And with a value nearer to 0 than this.
const DECIDED: f32 = 0.6;
/// It ends at a question of fewer nodes than this, which the prover leaves to a dive.
const LEAST_NODES: f32 = 60.0;
/// The chance that a step also labels a move that is drawn at random.
const SIDE_CHANCE: f32 = 0.6;
/// Of the search that makes a label.
const TRIAL_NODES: u64 = 300;
/// Below 1, a walk also follows the loser's blunders, which are cheap but many.
const LOSER_SHARPNESS: f32 = 0.7;

/// One thread's searches.
pub struct Examiner {
    trial: Trial,
    /// By rule set, each from when it is first needed.
    players: [Option<NetworkEvaluator>; Rules::ALL.len()],
}

impl Examiner {
    pub fn new(forecaster: NetworkEvaluator) -> Self {
        Self { trial: Trial::new(Box::new(forecaster)), players: Default::default() }
    }

    /// A position that is still undecided, from a game whose moves are drawn from the policy.
    pub fn middle_game(&mut self, rules: Rules, random: &mut Random) -> Position {
        loop {
            let cells = START_CELLS.start + random.below(START_CELLS.len());
            let mut position = Position::new(rules);
            while !position.is_over() {
                let Glance { value, odds } = self.glance(&position);
                if position.playable_cells() <= cells {
                    if value.abs() < DECIDED {
                        return position;
                    }
                    break;
                }
                position.play(position.legal_moves()[random.weighted(&odds)]);
            }
        }
    }

    /// Follows one line of a proof from `position` down to where it is cheap, and labels the questions
    /// on the way.
    pub fn walk(&mut self, mut position: Position, random: &mut Random) -> Vec<Sample<'static>> {
        let mut goal = [Goal::Win, Goal::Draw][random.below(2)];
        let mut samples = Vec::new();
        loop {
            let choices = self.trial.choices(&position, goal);
            if choices.is_empty() {
                return samples;
            }
            goal = goal.opponents();
            let chosen = random.weighted(&shares_of_work(&choices));
            // The prover asks about every move, and must learn which to leave alone.
            let other = random.below(choices.len());
            if other != chosen && random.chance(SIDE_CHANCE) {
                samples.push(self.label(position.after(choices[other].0), goal).0);
            }
            position.play(choices[chosen].0);
            let (sample, nodes) = self.label(position, goal);
            samples.push(sample);
            if nodes < LEAST_NODES {
                return samples;
            }
        }
    }

    /// With the nodes that the question is expected to take.
    fn label(&mut self, position: Position, goal: Goal) -> (Sample<'static>, f32) {
        let (status, spent) = self.trial.run(&position, goal, TRIAL_NODES);
        let (chance, nodes) = match status {
            Status::Settled(good_move) => (f32::from(good_move.is_some()), spent as f32),
            Status::Open(costs) => {
                // Odds that rest on nothing but the network's own would drift.
                let in_play = Forecast::odds_at(self.glance(&position).value, goal);
                let odds = f32::midpoint(costs.odds(), in_play);
                ((1.0 + libm::exp2f(-odds)).recip(), spent as f32 + costs.nodes())
            }
        };
        let proof = Some(ProofLabel { goal, size: libm::log2f(nodes) });
        let (symmetry, value) = (Symmetry::ALL[0], 2.0 * chance - 1.0);
        (Sample { position, symmetry, value, policy: &[], proof }, nodes)
    }

    fn glance(&mut self, position: &Position) -> Glance {
        let rules = position.rules();
        let player = || NetworkEvaluator::new(BuiltIn::best_for(rules).network(), Simd::best());
        Glance::of(self.players[rules as usize].get_or_insert_with(player), position, 1.0)
    }
}

/// How a proof is likely to spread its work over these moves. A side that succeeds needs only its
/// cheapest, and one that fails has to be shown to fail with all.
fn shares_of_work(choices: &[(Square, Costs)]) -> Vec<f32> {
    let all = Costs::of_choice(choices.iter().map(|&(_, costs)| costs));
    let share = |(_, next): &(Square, Costs)| {
        if all.success < all.failure {
            (all.success / next.failure).powi(2)
        } else {
            libm::powf(next.success, LOSER_SHARPNESS)
        }
    };
    choices.iter().map(share).collect()
}
