//! How hard a move is to find. The measure is a search by random games: a network would know most
//! answers at sight, however deep they lie.

use std::io;

use super::Puzzle;
use crate::engine::search::{Limits, Score};
use crate::engine::{Engine, EvaluatorKind, Options};
use crate::game::{Position, Square};

/// The most nodes of each difficulty but the highest.
const STEPS: [u64; 4] = [4, 64, 512, 4096];
const MOST_NODES: u64 = 1 << 16;
/// A choice is settled when it lasts to this many nodes, and to this many times as many as it took.
const SETTLED_NODES: u64 = 4096;
const SETTLED_FACTOR: u64 = 8;

impl Puzzle {
    /// From 1 to 5.
    pub fn difficulty(&self) -> usize {
        1 + STEPS.partition_point(|&most| most < self.nodes)
    }
}

pub struct Grader(Engine);

impl Grader {
    pub fn new() -> io::Result<Self> {
        let evaluator = EvaluatorKind::Playouts;
        Engine::new(Options { evaluator, hash_mib: 16, ..Options::default() }).map(Self)
    }

    /// The power of two from which on the search prefers `answer`, or twice the most if it never
    /// does.
    pub fn nodes_to_find(&mut self, position: &Position, answer: Square) -> u64 {
        self.0.new_game();
        let (mut searched, mut needed) = (0, 1);
        while searched < (needed * SETTLED_FACTOR).clamp(SETTLED_NODES, MOST_NODES) {
            let more = searched.max(1);
            let report = self.0.search(*position, Limits::default().nodes(more));
            searched += more;
            if report.best_move() != Some(answer) {
                needed = 2 * searched;
            } else if matches!(report.lines[0].score, Score::Win(_)) || report.nodes < more {
                break;
            }
        }
        needed
    }
}
