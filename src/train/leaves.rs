//! Positions beside a game, like those that a search asks its network about.
//!
//! A game's own positions were chosen by a search, so the last move is nearly always better than it
//! looks. A network that learns only from them trusts every move too much. The moves to a leaf are
//! drawn from the network's policy alone.

use std::cmp::Reverse;

use super::exact::{ExactLabel, ExactLabeller};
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
/// The prover gets so many nodes for each iteration that a search would get. That takes about as long.
const PROVER_NODES_PER_ITERATION: u64 = 5;
/// After so many leaves in a row that were too hard for it, the earlier ones are left to the search.
const MOST_UNSOLVED: usize = 4;

/// The chance that a side line is followed. The first plies repeat, and the last ones are easy.
fn interest(ply: usize) -> f32 {
    match ply {
        12..46 => 1.0,
        6..12 | 46..52 => 0.6,
        _ => 0.3,
    }
}

/// Adds leaves to a single game. Each is solved if that is cheap, and else searched for so many `nodes`.
pub fn with_leaves(
    mut game: Games,
    labeller: &mut Labeller,
    exact: &mut ExactLabeller,
    nodes: u64,
    random: &mut Random,
) -> Games {
    exact.forget();
    let mut unsolved = 0;
    for (moves, position) in side_lines(&game, labeller, random) {
        let odds = labeller.odds(&position, 1.0);
        let solved = if unsolved < MOST_UNSOLVED {
            exact.label(&position, PROVER_NODES_PER_ITERATION * nodes)
        } else {
            None
        };
        let (value, weights) = if let Some(ExactLabel { value, keeps }) = solved {
            unsolved = 0;
            (
                value,
                odds.iter()
                    .zip(keeps)
                    .map(|(odds, keeps)| odds.max(f32::EPSILON) * keeps)
                    .collect(),
            )
        } else {
            unsolved += 1;
            labeller.forget();
            let label = labeller.search(&position, nodes, SHORT_SEARCH, None);
            (label.value, blend(&odds, &label.weights))
        };
        game.push_leaf(&moves, &Leaf { position, value, policy: &policy_bytes(&weights) });
    }
    game
}

/// The side lines of a game, each with the position at its end. The latest come first, since their
/// proofs shorten those of the earlier ones.
fn side_lines(
    game: &Games,
    labeller: &mut Labeller,
    random: &mut Random,
) -> Vec<(Vec<Square>, Position)> {
    let mut starts = Vec::new();
    game.for_each(|plies| {
        let undecided = plies.iter().take_while(|ply| ply.value.abs() < DECIDED);
        starts.extend(undecided.flat_map(|ply| [ply.position; LINES_PER_PLY]));
    });
    starts.retain(|start| random.chance(interest(start.ply())));
    let mut lines: Vec<(Vec<Square>, Position)> = Vec::new();
    for start in starts {
        let Some((moves, end)) = side_line(start, labeller, random) else { continue };
        if lines.iter().all(|(_, other)| *other != end) {
            lines.push((moves, end));
        }
    }
    lines.sort_by_key(|(_, end)| Reverse(end.ply()));
    lines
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
