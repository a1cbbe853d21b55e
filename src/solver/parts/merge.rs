//! Minimax over the results of parts.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{bail, Context, Result};

use super::Arrangement;
use crate::engine::prover::store::Store;
use crate::game::{Position, Square, Symmetry};
use crate::solver::{Bounds, Query, Solution, Verdict};

/// A part further ahead than this is not looked for, since the ways to it multiply.
pub const MOST_PLIES: usize = 16;

/// What one run has proven.
pub struct Part {
    pub position: Position,
    pub bounds: Bounds,
    /// Whether the run ended before it had the answer to its question.
    pub was_given_up: bool,
    /// Legal moves, of which the first secures the lower bound.
    pub line: Vec<Square>,
    pub nodes: u64,
    pub time: Duration,
    /// Where it was read, for messages.
    pub source: String,
}

/// What the parts prove of a position and of those between it and them.
pub struct MergedParts<'a> {
    root: Position,
    parts: &'a [Part],
    /// Whether play from the root reaches each part.
    is_reached: Vec<bool>,
    known: HashMap<Arrangement, Known>,
}

struct Known {
    position: Position,
    bounds: Bounds,
    /// The work of the parts here and ahead.
    nodes: u64,
    was_given_up: bool,
    /// The part whose line is to be followed from here, if the moves prove no more than it does.
    guide: Option<(usize, Symmetry)>,
}

/// A part as one of the symmetries turns it.
struct Image {
    arrangement: Arrangement,
    part: usize,
    symmetry: Symmetry,
}

impl<'a> MergedParts<'a> {
    /// Fails if the parts contradict each other.
    pub fn new(root: Position, parts: &'a [Part]) -> Result<Self> {
        let (start, mut images) = (Arrangement::of(&root), Vec::new());
        for (part, Part { position, .. }) in parts.iter().enumerate() {
            if position.rules() == root.rules() && position.ply() <= root.ply() + MOST_PLIES {
                let all = Symmetry::ALL.into_iter().map(|symmetry| Image {
                    arrangement: Arrangement::of(&symmetry.position(position)),
                    part,
                    symmetry,
                });
                images.extend(all.filter(|image| image.arrangement.may_follow(&start)));
            }
        }
        let is_reached = vec![false; parts.len()];
        let mut results = Self { root, parts, is_reached, known: HashMap::new() };
        results.back_up(&root, &Vec::from_iter(&images))?;
        Ok(results)
    }

    pub(super) fn root(&self) -> &Position {
        &self.root
    }

    /// The parts that belong to another position, or to other rules.
    pub fn foreign_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().zip(&self.is_reached).filter(|(_, &it)| !it).map(|(part, _)| part)
    }

    /// For the side to move.
    pub(super) fn bounds(&self, position: &Position) -> Bounds {
        let known = self.known.get(&Arrangement::of(position));
        known.map_or_else(|| Bounds::by_the_rules(position), |known| known.bounds)
    }

    /// Whether a run has tried this very position in vain.
    pub fn was_given_up(&self, position: &Position) -> bool {
        self.known.get(&Arrangement::of(position)).is_some_and(|known| known.was_given_up)
    }

    /// The root's solution, with the work of all its parts.
    pub fn solution(&self, wants_all_moves: bool) -> Solution {
        let query = Query::new(self.root);
        let mut solution = Solution::new(if wants_all_moves { query.all_moves() } else { query });
        solution.bounds = self.bounds(&self.root);
        solution.line = self.line(&self.root);
        for (square, bounds) in &mut solution.moves {
            *bounds = !self.bounds(&self.root.after(*square));
            bounds.upper = bounds.upper.min(solution.bounds.upper);
            if solution.line.first() == Some(square) {
                bounds.lower = bounds.lower.max(solution.bounds.lower);
            }
        }
        for (part, _) in self.parts.iter().zip(&self.is_reached).filter(|(_, &it)| it) {
            solution.nodes = solution.nodes.saturating_add(part.nodes);
            solution.time = solution.time.saturating_add(part.time);
        }
        solution
    }

    /// Adds to a store what is proven of the root, of its parts, and of the positions between.
    pub fn keep_in(&self, store: &Store) -> Result<()> {
        self.known.values().try_for_each(|Known { position, bounds, nodes, .. }| {
            store.keep(position, *bounds, self.line(position).first().copied(), *nodes)
        })
    }

    /// Finds the bounds of `position`. Only the `images` that may follow it can lie ahead.
    fn back_up(&mut self, position: &Position, images: &[&Image]) -> Result<()> {
        let arrangement = Arrangement::of(position);
        let mut bounds = Verdict::of_finished(position).map(Bounds::exactly);
        for &square in position.legal_moves().iter() {
            let next = position.after(square);
            let next_arrangement = Arrangement::of(&next);
            if !self.known.contains_key(&next_arrangement) {
                let ahead =
                    images.iter().filter(|image| image.arrangement.may_follow(&next_arrangement));
                let ahead: Vec<_> = ahead.copied().collect();
                if !ahead.is_empty() {
                    self.back_up(&next, &ahead)?;
                }
            }
            let of_move = !self.bounds(&next);
            bounds = Some(bounds.map_or(of_move, |bounds| bounds.or(of_move)));
        }
        let bounds = bounds.context("a game goes on or is over")?;
        // Each part counts once, however many of its images may follow.
        let parts = images.chunk_by(|a, b| a.part == b.part).map(|it| &self.parts[it[0].part]);
        let nodes = parts.map(|part| part.nodes).fold(0, u64::saturating_add);
        let mut known =
            Known { position: *position, bounds, nodes, was_given_up: false, guide: None };
        let here: Vec<_> = images.iter().filter(|image| image.arrangement == arrangement).collect();
        for image in &here {
            let Part { bounds, was_given_up, source, .. } = &self.parts[image.part];
            let Some(both) = known.bounds.and(*bounds) else {
                let mut others = here.iter().map(|other| &self.parts[other.part]);
                let other = others.find(|other| other.bounds.and(*bounds).is_none());
                let other = other.map_or("what follows that position", |other| &other.source);
                bail!("{source} contradicts {other}: it says \"{bounds}\" of {}", position.fen());
            };
            if *bounds == both || both.lower > known.bounds.lower {
                known.guide = Some((image.part, image.symmetry));
            }
            known.bounds = both;
            known.was_given_up |= was_given_up;
            self.is_reached[image.part] = true;
        }
        self.known.insert(arrangement, known);
        Ok(())
    }

    /// Best play for as long as it is known, which for mere bounds is one move at most.
    fn line(&self, start: &Position) -> Vec<Square> {
        let (mut position, mut line) = (*start, Vec::new());
        while let Some(&Known { bounds, guide, .. }) = self.known.get(&Arrangement::of(&position)) {
            if let Some((part, symmetry)) = guide {
                line.extend(self.parts[part].line.iter().map(|&square| symmetry.square(square)));
                break;
            }
            let is_exact = bounds.result().is_some();
            let secures = |square: &&Square| {
                (is_exact || bounds.lower > Verdict::Loss)
                    && (!self.bounds(&position.after(**square))).lower == bounds.lower
            };
            let Some(&square) = position.legal_moves().iter().find(secures) else { break };
            line.push(square);
            position.play(square);
        }
        if self.bounds(start).result().is_none() {
            line.truncate(1);
        }
        line
    }
}
