//! Positions beside a game, like those that a search asks its network about.
//!
//! A game's own positions were chosen by a search, so the last move is nearly always better than it
//! looks. A network that learns only from them trusts every move too much. The moves to a leaf are
//! drawn from the network's policy alone.

use super::labeller::{policy_bytes, Labeller, SHORT_SEARCH};
use crate::game::{Position, Square};
use crate::record::selfplay::{Games, Leaf};
use crate::support::random::Random;

/// So many side lines may start from each position of the game.
const LINES_PER_PLY: usize = 2;
/// After each move a side line ends with this chance.
const ENDING_CHANCE: f32 = 0.5;
/// A search tries unlikely moves more often than the policy would play them.
const SHARPNESS: f32 = 0.7;
/// From a value like this on, little in the game is worth learning.
const DECIDED: f32 = 0.9;

/// The chance that a side line is followed. The first plies repeat, and the search solves endings.
fn interest(ply: usize) -> f32 {
    match ply {
        12..40 => 1.0,
        6..12 | 40..46 => 0.6,
        _ => 0.3,
    }
}

/// Adds leaves to a single game, each searched for so many `nodes`.
pub fn with_leaves(
    mut game: Games,
    labeller: &mut Labeller,
    nodes: u64,
    random: &mut Random,
) -> Games {
    let (mut starts, mut seen) = (Vec::new(), Vec::new());
    game.for_each(|plies| {
        let undecided = plies.iter().take_while(|ply| ply.value.abs() < DECIDED);
        starts.extend(undecided.flat_map(|ply| [ply.position; LINES_PER_PLY]));
    });
    starts.retain(|start| random.chance(interest(start.ply())));
    for start in starts {
        let line = side_line(start, labeller, random).filter(|(_, end)| !seen.contains(end));
        let Some((moves, position)) = line else { continue };
        seen.push(position);
        labeller.forget();
        let label = labeller.search(&position, nodes, SHORT_SEARCH, None);
        let policy = policy_bytes(&blend(&labeller.odds(&position, 1.0), &label.weights));
        game.push_leaf(&moves, &Leaf { position, value: label.value, policy: &policy });
    }
    game
}

/// A few moves and where they lead, unless that is a position that a search settles at a glance.
fn side_line(
    mut position: Position,
    labeller: &mut Labeller,
    random: &mut Random,
) -> Option<(Vec<Square>, Position)> {
    let mut moves = Vec::new();
    loop {
        let square = position.legal_moves()[random.weighted(&labeller.odds(&position, SHARPNESS))];
        moves.push(square);
        position.play(square);
        if position.is_over() || position.winning_move().is_some() {
            return None;
        }
        if random.chance(ENDING_CHANCE) {
            return Some((moves, position));
        }
    }
}

/// Equal parts of the network's odds and of the search's visits, which are too few to rank the poor
/// moves. Squaring them undoes the search's exploration.
fn blend(odds: &[f32], visits: &[f32]) -> Vec<f32> {
    let all_odds: f32 = odds.iter().sum();
    let all_squares = visits.iter().map(|visits| visits * visits).sum::<f32>().max(1.0);
    let share = |(odds, visits): (&f32, &f32)| odds / all_odds + visits * visits / all_squares;
    odds.iter().zip(visits).map(share).collect()
}
