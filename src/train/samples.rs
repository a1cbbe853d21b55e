//! Positions with their targets, held in memory for drawing at random.

use std::collections::VecDeque;

use super::selfplay::Labels;
use crate::engine::endgame::Goal;
use crate::engine::network::Shape;
use crate::engine::prover::CostNetwork;
use crate::game::{Grid, Position, Square, Symmetry};
use crate::record::selfplay::{Choice, Games, Ply, VALUE_ONE};
use crate::support::random::Random;

/// The part of a value target that is this ply's search value. The rest is the next ply's target,
/// unless the move between them was exploratory.
const SEARCH_SHARE: f32 = 0.3;

/// From this ply on, only one position in `LATE_STRIDE` is kept. Endings cause most of the loss,
/// yet the search solves them, and the network's few weights are better spent on earlier play.
const LATE_PLY: usize = 36;
const LATE_STRIDE: usize = 2;

fn is_worth_learning(position: &Position, count: usize) -> bool {
    // The search never asks the network about a win in one.
    position.winning_move().is_none()
        && (position.ply() < LATE_PLY || count.is_multiple_of(LATE_STRIDE))
}

/// A position to learn from, as it is to be shown to the network.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    pub position: Position,
    pub symmetry: Symmetry,
    pub value: f32,
    /// For each legal move of the position as it stands.
    pub policy: &'a [u8],
    /// Only for the cost network. The `value` then runs from a failure at -1 to a success at 1.
    pub proof: Option<ProofLabel>,
}

#[derive(Clone, Copy, Debug)]
pub struct ProofLabel {
    pub goal: Goal,
    /// The binary logarithm of the nodes that it takes to show whether the goal can be forced.
    pub size: f32,
}

impl Sample<'_> {
    pub fn phase(&self, shape: Shape) -> usize {
        match self.proof {
            None => shape.phase_of(&self.position),
            Some(proof) => CostNetwork::phase(self.position.rules(), proof.goal),
        }
    }

    /// The sample in the one size that docs/training-files.md specifies for a table.
    pub fn row(&self) -> Vec<u8> {
        let (position, mover) = (&self.position, self.position.side_to_move());
        let mut row = Vec::new();
        for side in [mover, !mover] {
            for (board, &stones) in position.stones(side).iter().enumerate() {
                let shown = match position.owner(board) {
                    None => stones,
                    Some(owner) if owner == side => Grid::FULL,
                    Some(_) => Grid::EMPTY,
                };
                row.extend(shown.bits().to_le_bytes());
            }
        }
        row.extend(position.playable_boards().bits().to_le_bytes());
        row.extend(((self.value * VALUE_ONE).round() as i16).to_le_bytes());
        row.extend([position.rules() as u8, position.ply() as u8]);
        let mut policy = [0; Square::COUNT];
        for (square, &byte) in position.legal_moves().iter().zip(self.policy) {
            policy[square.index()] = byte;
        }
        row.extend(policy);
        row
    }
}

struct Stored {
    position: Position,
    /// The searches' opinion and the game's result, for the side to move. `VALUE_ONE` is a win.
    value: i16,
    result: i16,
    policy_start: u32,
}

/// The samples of one file.
#[derive(Default)]
pub struct Samples {
    stored: Vec<Stored>,
    policies: Vec<u8>,
    /// How many are leaves.
    leaves: usize,
}

impl Samples {
    /// A game that has leaves was played only to find them, and gives nothing else.
    pub fn of(games: &Games) -> Self {
        let (mut samples, mut count) = (Self::default(), 0);
        games.for_each_with_leaves(|plies, leaves| {
            if leaves.is_empty() {
                samples.push_plies(plies, &mut count);
            }
            for leaf in leaves {
                // No game goes on from a leaf, so its value stands for the result too.
                samples.push(leaf.position, leaf.value, leaf.value, leaf.policy);
            }
            samples.leaves += leaves.len();
        });
        samples.stored.shrink_to_fit();
        samples.policies.shrink_to_fit();
        samples
    }

    /// `count` is that of the searched plies so far.
    fn push_plies(&mut self, plies: &[Ply], count: &mut usize) {
        let outcome = plies.last().and_then(|last| last.position.after(last.square).outcome());
        let outcome = outcome.expect("a whole game");
        let mut later: Option<f32> = None;
        for ply in plies.iter().rev().take_while(|ply| ply.choice != Choice::Opening) {
            let value = match (later, ply.choice) {
                (Some(later), Choice::Best) => {
                    SEARCH_SHARE * ply.value - (1.0 - SEARCH_SHARE) * later
                }
                _ => ply.value,
            };
            later = Some(value);
            *count += 1;
            if is_worth_learning(&ply.position, *count) {
                let result = outcome.value_for(ply.position.side_to_move());
                self.push(ply.position, value, f32::from(result), ply.policy);
            }
        }
    }

    fn push(&mut self, position: Position, value: f32, result: f32, policy: &[u8]) {
        let [value, result] = [value, result].map(|number| (number * VALUE_ONE) as i16);
        let policy_start = self.policies.len() as u32;
        self.stored.push(Stored { position, value, result, policy_start });
        self.policies.extend(policy);
    }

    pub fn len(&self) -> usize {
        self.stored.len()
    }

    /// Each as it stands, with the searches' value.
    pub fn iter(&self) -> impl Iterator<Item = Sample<'_>> {
        (0..self.len()).map(|index| self.get(index, Symmetry::ALL[0], 0.0))
    }

    fn get(&self, index: usize, symmetry: Symmetry, result_share: f32) -> Sample<'_> {
        let Stored { position, value, result, policy_start } = self.stored[index];
        let [value, result] = [value, result].map(|number| f32::from(number) / VALUE_ONE);
        let next = self.stored.get(index + 1);
        let policy_end = next.map_or(self.policies.len(), |next| next.policy_start as usize);
        Sample {
            position,
            symmetry,
            value: value + result_share * (result - value),
            policy: &self.policies[policy_start as usize..policy_end],
            proof: None,
        }
    }
}

/// The samples of several files, oldest first.
#[derive(Default)]
pub struct Window(pub VecDeque<Samples>);

impl Window {
    pub fn len(&self) -> usize {
        self.0.iter().map(Samples::len).sum()
    }

    /// Drops the oldest files for as long as `len` samples remain.
    pub fn trim(&mut self, len: usize) {
        while self.0.len() > 1 && self.len() - self.0[0].len() >= len {
            self.0.pop_front();
        }
    }

    /// The kind that most samples are of.
    pub fn labels(&self) -> Labels {
        let leaves: usize = self.0.iter().map(|file| file.leaves).sum();
        if 2 * leaves > self.len() {
            Labels::Leaves
        } else {
            Labels::Plies
        }
    }

    /// Draws samples at random. The window must not be empty.
    pub fn draw(&self, count: usize, result_share: f32, random: &mut Random) -> Vec<Sample<'_>> {
        let len = self.len();
        let indices: Vec<_> = (0..count).map(|_| random.below(len)).collect();
        self.samples_at(indices, result_share, random)
    }

    /// Each in one of its eight images. `result_share` of each value is the result of its game.
    pub fn samples_at(
        &self,
        indices: impl IntoIterator<Item = usize>,
        result_share: f32,
        random: &mut Random,
    ) -> Vec<Sample<'_>> {
        let mut starts = vec![0];
        self.0.iter().for_each(|file| starts.push(starts[starts.len() - 1] + file.len()));
        // Two passes, so that the cache misses of the second overlap.
        let place = |index| {
            let file = starts.partition_point(|&start| start <= index) - 1;
            (&self.0[file], index - starts[file], Symmetry::ALL[random.below(Symmetry::ALL.len())])
        };
        let places: Vec<_> = indices.into_iter().map(place).collect();
        places
            .into_iter()
            .map(|(file, index, symmetry)| file.get(index, symmetry, result_share))
            .collect()
    }
}

/// The numbers below `len` in a random order, again and again. Drawing each afresh would leave out a
/// third of them in every pass.
pub fn shuffled_passes(len: usize, mut random: Random) -> impl Iterator<Item = usize> {
    std::iter::repeat_with(move || {
        let mut pass: Vec<_> = (0..len).collect();
        random.shuffle(&mut pass);
        pass
    })
    .flatten()
}
