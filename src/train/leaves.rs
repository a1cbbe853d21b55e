//! Positions beside a game, like those that a search asks its network about.
//!
//! A game's own positions were chosen by a search, so the last move is nearly always better than it
//! looks. A network that learns only from them trusts every move too much. The moves to a leaf are
//! drawn from the network's policy alone.

use std::cmp::Reverse;
use std::iter::repeat_n;

use super::exact::ExactLabel;
use super::labeller::{policy_bytes, Glance, Labeller, SHORT_SEARCH};
use super::selfplay::SelfPlay;
use crate::game::{Position, Square};
use crate::record::selfplay::{Games, Leaf};
use crate::support::random::Random;

/// So many side lines may start from each position of the game.
const LINES_PER_PLY: usize = 2;
/// And as many again for each so many plies that are left out, so that a game is still worth playing.
const PLIES_FOR_MORE_LINES: usize = 16;
/// After each move a side line ends with this chance.
const ENDING_CHANCE: f32 = 0.5;
/// A search tries unlikely moves more often than the policy would play them.
const SHARPNESS: f32 = 0.7;
/// From a value like this on, little in the game is worth learning.
const DECIDED: f32 = 0.9;
/// A dive gets so many nodes for each iteration that a search would get. That takes about as long.
const DIVE_NODES_PER_ITERATION: u64 = 8;

/// The chance that a side line is followed. The first plies repeat, and the last ones are easy.
fn interest(ply: usize) -> f32 {
    match ply {
        12..46 => 1.0,
        6..12 | 46..52 => 0.6,
        _ => 0.3,
    }
}

/// Adds leaves to a single game. Each is solved if that is cheap, and else searched.
pub fn with_leaves(
    mut game: Games,
    &SelfPlay { nodes, first_ply, .. }: &SelfPlay,
    labeller: &mut Labeller,
    random: &mut Random,
) -> Games {
    let lines = side_lines(&game, first_ply, labeller, random);
    // A reader would learn from the plies of a game that has no leaves.
    if lines.is_empty() {
        return Games::new(game.rules);
    }
    for (moves, position) in lines {
        let glance = Glance::of(&mut labeller.evaluator, &position, 1.0);
        let solved = ExactLabel::of(
            &position,
            &glance,
            &mut labeller.evaluator,
            DIVE_NODES_PER_ITERATION * nodes,
        );
        let (value, weights) = if let Some(ExactLabel { value, keeps }) = solved {
            let kept = |(odds, keeps): (&f32, f32)| odds.max(f32::EPSILON) * keeps;
            (value, glance.odds.iter().zip(keeps).map(kept).collect())
        } else {
            labeller.forget();
            let label = labeller.search(&position, nodes, SHORT_SEARCH, None);
            (label.value, blend(&glance.odds, &label.weights))
        };
        game.push_leaf(&moves, &Leaf { position, value, policy: &policy_bytes(&weights) });
    }
    game
}

/// The side lines of a game, each with the position at its end. The latest come first, since their
/// proofs shorten those of the earlier ones.
fn side_lines(
    game: &Games,
    first_ply: usize,
    labeller: &mut Labeller,
    random: &mut Random,
) -> Vec<(Vec<Square>, Position)> {
    let mut starts = Vec::new();
    let count = LINES_PER_PLY * (1 + first_ply / PLIES_FOR_MORE_LINES);
    game.for_each(|plies| {
        let undecided = plies.iter().take_while(|ply| ply.value.abs() < DECIDED);
        starts.extend(undecided.skip(first_ply).flat_map(|ply| repeat_n(ply.position, count)));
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
        let odds = Glance::of(&mut labeller.evaluator, &position, SHARPNESS).odds;
        let square = position.legal_moves()[random.weighted(&odds)];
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
