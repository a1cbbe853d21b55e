//! Plays a strategy against every defence. A proof rests on this file and on the rules of `game/`,
//! and on nothing of the prover's: no game is left before its end.

use std::collections::HashSet;

use anyhow::{ensure, Context, Result};

use crate::game::{Grid, Player, Position, Square};
use crate::solver::{Bounds, Verdict};

/// That a player can force a win, or at least a draw.
#[derive(Clone, Copy)]
pub struct Claim {
    pub player: Player,
    pub goal: Verdict,
}

impl Claim {
    /// Those that prove the bounds of the side to move. A draw takes one for each side.
    pub fn all_for(position: &Position, bounds: Bounds) -> impl Iterator<Item = Self> {
        let mover = position.side_to_move();
        [Self { player: mover, goal: bounds.lower }, Self { player: !mover, goal: !bounds.upper }]
            .into_iter()
            .filter(|claim| claim.goal > Verdict::Loss)
    }

    /// Whether a game has ended as claimed, or `None` if it goes on.
    pub fn is_met_by(self, position: &Position) -> Option<bool> {
        let result = Verdict::of_finished(position)?;
        Some(self.goal <= if position.side_to_move() == self.player { result } else { !result })
    }
}

/// The positions, with the opponent to move, in which every defence has been tried.
#[derive(Default)]
pub struct Settled(HashSet<[u64; 3]>);

impl Settled {
    pub fn contains(&self, position: &Position) -> bool {
        self.0.contains(&exact_key(position))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// Whether a proof takes two positions for the same.
pub fn are_same(one: &Position, other: &Position) -> bool {
    one.side_to_move() == other.side_to_move() && exact_key(one) == exact_key(other)
}

/// For each board its owner, whether it may be played in now, and its stones unless it is closed.
/// No rule looks at anything else but the side to move.
fn exact_key(position: &Position) -> [u64; 3] {
    let mut key = [0; 3];
    for board in 0..9 {
        let mut bits = u64::from(position.playable_boards().contains(board));
        for player in Player::BOTH {
            let is_closed = position.closed_boards().contains(board);
            let stones = if is_closed { Grid::FULL } else { position.stones(player)[board] };
            let is_owner = position.won(player).contains(board);
            bits = bits << 10 | u64::from(stones.bits()) << 1 | u64::from(is_owner);
        }
        key[board / 3] = key[board / 3] << 21 | bits;
    }
    key
}

/// Follows the moves that `choose` gives for the claimant, and fails unless every game meets the
/// claim. Returns how many moves it asked for.
pub fn walk(
    position: &Position,
    claim: Claim,
    choose: &mut dyn FnMut(&Position, &Settled) -> Result<Square>,
) -> Result<u64> {
    let mut walk = Walk { claim, choose, settled: Settled::default(), moves: 0 };
    walk.visit(position)?;
    Ok(walk.moves)
}

struct Walk<'a> {
    claim: Claim,
    choose: &'a mut dyn FnMut(&Position, &Settled) -> Result<Square>,
    settled: Settled,
    moves: u64,
}

impl Walk<'_> {
    fn visit(&mut self, position: &Position) -> Result<()> {
        let Claim { player, goal } = self.claim;
        if let Some(is_met) = self.claim.is_met_by(position) {
            ensure!(is_met, "{player} has no {goal} when the game ends in {}", position.fen());
        } else if position.side_to_move() == player {
            let (square, mut next) = ((self.choose)(position, &self.settled)?, *position);
            next.try_play(square)
                .with_context(|| format!("{square} is illegal in {}", position.fen()))?;
            self.moves += 1;
            self.visit(&next)?;
        } else if !self.settled.contains(position) {
            for &square in position.legal_moves().iter() {
                self.visit(&position.after(square))?;
            }
            self.settled.0.try_reserve(1).context("the strategy does not fit in memory")?;
            self.settled.0.insert(exact_key(position));
        }
        Ok(())
    }
}
