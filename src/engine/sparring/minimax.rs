//! The traditional program for this game: alpha-beta, one ply deeper each time.

use std::cmp::Reverse;

use super::evaluation::evaluate;
use crate::game::{Position, Square};

/// The score of a game won at the root. Each ply before the win takes one off.
const WIN: i32 = 30_000;
const MAX_PLIES: usize = Square::COUNT;
const NODES_BETWEEN_POLLS: u64 = 256;

/// Where `minimax` stops by itself. The default is nowhere short of a proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MinimaxLimits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

/// A position's worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MinimaxScore {
    /// In hundredths of a won board; 0 for a proven draw.
    Estimate(i32),
    /// The game is decided in this many plies; negative when it is lost.
    Mate(i32),
}

impl MinimaxScore {
    fn new(score: i32) -> Self {
        match WIN - score.abs() {
            plies if plies <= MAX_PLIES as i32 => Self::Mate(plies * score.signum()),
            _ => Self::Estimate(score),
        }
    }
}

/// What one finished depth found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MinimaxReport {
    pub depth: u32,
    /// The positions visited so far, at all depths.
    pub nodes: u64,
    pub score: MinimaxScore,
    /// The best line, never empty.
    pub pv: Vec<Square>,
}

/// Searches `root_moves`, which must be legal, until a limit, a proof or `should_stop`.
///
/// Each finished depth goes to `on_depth`. The last is also returned, with the nodes of the whole
/// search. Depth 1 takes microseconds and always finishes, so `None` means no root moves.
pub fn minimax(
    position: &Position,
    root_moves: &[Square],
    limits: MinimaxLimits,
    should_stop: impl FnMut() -> bool,
    mut on_depth: impl FnMut(&MinimaxReport),
) -> Option<MinimaxReport> {
    if root_moves.is_empty() {
        return None;
    }
    let mut search = AlphaBeta::new(limits.nodes.unwrap_or(u64::MAX), should_stop);
    let mut last = None;
    for depth in 1..=limits.depth.unwrap_or(u32::MAX).max(1) {
        let Some(report) = search.deepen(position, root_moves, depth) else { break };
        on_depth(&report);
        let is_proven = matches!(report.score, MinimaxScore::Mate(_)) || !search.has_guessed;
        last = Some(report);
        if is_proven || (search.should_stop)() {
            break;
        }
    }
    last.map(|report| MinimaxReport { nodes: search.nodes, ..report })
}

/// A method that returns `None` was stopped.
struct AlphaBeta<Stop> {
    should_stop: Stop,
    max_nodes: u64,
    nodes: u64,
    /// The ply at which this depth evaluates, and whether it has had to.
    horizon: usize,
    has_guessed: bool,
    /// By ply, the best line found from there.
    lines: Vec<Vec<Square>>,
    /// By ply, the move to try first: the last best line's, until another causes a cutoff.
    killers: [Option<Square>; MAX_PLIES],
    /// By player and square, how much work its cutoffs have saved.
    history: [[u64; Square::COUNT]; 2],
}

impl<Stop: FnMut() -> bool> AlphaBeta<Stop> {
    fn new(max_nodes: u64, should_stop: Stop) -> Self {
        Self {
            should_stop,
            max_nodes,
            nodes: 0,
            horizon: 0,
            has_guessed: false,
            lines: vec![Vec::new(); MAX_PLIES + 1],
            killers: [None; MAX_PLIES],
            history: [[0; Square::COUNT]; 2],
        }
    }

    fn deepen(&mut self, root: &Position, moves: &[Square], depth: u32) -> Option<MinimaxReport> {
        self.horizon = depth as usize;
        self.has_guessed = false;
        let score = MinimaxScore::new(self.best_of(root, moves, 0, -WIN, WIN)?);
        let pv = self.lines[0].clone();
        for (killer, &square) in self.killers.iter_mut().zip(&pv) {
            *killer = Some(square);
        }
        Some(MinimaxReport { depth, nodes: self.nodes, score, pv })
    }

    fn visit(&mut self, position: &Position, ply: usize, alpha: i32, beta: i32) -> Option<i32> {
        if self.horizon > 1 && self.must_stop() {
            return None;
        }
        self.nodes += 1;
        self.lines[ply].clear();
        if let Some(outcome) = position.outcome() {
            Some(i32::from(outcome.value_for(position.side_to_move())) * (WIN - ply as i32))
        } else if let Some(square) = position.winning_move() {
            self.lines[ply].push(square);
            Some(WIN - ply as i32 - 1)
        } else if ply == self.horizon {
            self.has_guessed = true;
            Some(evaluate(position))
        } else {
            self.best_of(position, &position.legal_moves(), ply, alpha, beta)
        }
    }

    /// The score of the best of `moves`, or a bound on it if that is not between the two given.
    fn best_of(
        &mut self,
        position: &Position,
        moves: &[Square],
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let mut buffer = [moves[0]; Square::COUNT];
        let ordered = &mut buffer[..moves.len()];
        ordered.copy_from_slice(moves);
        ordered.sort_by_key(|&square| Reverse(self.promise(position, square, ply)));

        for &square in &*ordered {
            let score = -self.visit(&position.after(square), ply + 1, -beta, -alpha)?;
            if score >= beta {
                self.killers[ply] = Some(square);
                let saved = (self.horizon - ply).pow(2) as u64;
                self.history[position.side_to_move().index()][square.index()] += saved;
                return Some(beta);
            }
            if score > alpha {
                alpha = score;
                let (above, below) = self.lines.split_at_mut(ply + 1);
                above[ply].clear();
                above[ply].push(square);
                above[ply].extend(&below[0]);
            }
        }
        Some(alpha)
    }

    /// Orders moves: the killer, then those that win a board, then by history.
    fn promise(&self, position: &Position, square: Square, ply: usize) -> (bool, bool, u64) {
        let mover = position.side_to_move();
        let takes_board = position.owner(square.board()).is_none()
            && position.stones(mover)[square.board()].completions().contains(square.cell());
        let history = self.history[mover.index()][square.index()];
        (self.killers[ply] == Some(square), takes_board, history)
    }

    fn must_stop(&mut self) -> bool {
        self.nodes >= self.max_nodes
            || self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) && (self.should_stop)()
    }
}

#[cfg(test)]
mod tests;
