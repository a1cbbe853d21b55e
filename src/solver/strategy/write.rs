//! Draws a strategy out of the solver, one move at a time.

use std::io::Write;

use anyhow::{ensure, Context, Result};

use super::walk::{walk, Claim, Settled};
use super::{PROOF_SIGNATURE, VERSION};
use crate::game::{Position, Square};
use crate::solver::{Bounds, Solution, Solver};

const MOVES_PER_LINE: u64 = 32;
/// The search that a move gets for the sake of a smaller strategy.
const TRIAL_NODES: u64 = 1000;
/// The memory for a strategy's positions is that of the solver's table, but at least this.
const LEAST_MEBIBYTES: usize = 512;
/// A slot of the set of positions, with its share of the old set while that doubles.
const SLOT_BYTES: usize = 38;

/// Writes the proof of a solution's bounds, and returns how many moves it has. `keep_going` is
/// shown that count as it grows.
pub fn write_proof(
    solver: &mut Solver,
    solution: &Solution,
    file: &mut dyn Write,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Result<u64> {
    let (position, bounds) = (solution.position(), solution.bounds());
    ensure!(bounds != Bounds::UNKNOWN, "nothing is proven");
    let (rules, fen, Bounds { lower, upper }) = (position.rules(), position.fen(), bounds);
    write!(file, "{PROOF_SIGNATURE} {VERSION}\nrules {rules}\nfen {fen}\n")?;
    write!(file, "lower {lower}\nupper {upper}")?;

    let mebibytes = solver.hash_mib.max(LEAST_MEBIBYTES);
    let most_positions = (1 << ((mebibytes << 20) / SLOT_BYTES).ilog2()) / 8 * 7;
    let mut moves = 0;
    for claim in Claim::all_for(position, bounds) {
        write!(file, "\nstrategy {}", claim.player.letter())?;
        let first = moves;
        walk(position, claim, &mut |position, settled| {
            ensure!(
                settled.len() < most_positions,
                "the strategy needs more than {mebibytes} MiB: give it a larger --hash"
            );
            let square = keep_going(moves)
                .then(|| choose(solver, position, claim, settled, &mut |_| keep_going(moves)));
            let square = square.flatten().context("the work was stopped before it was whole")?;
            let gap = if (moves - first).is_multiple_of(MOVES_PER_LINE) { '\n' } else { ' ' };
            write!(file, "{gap}{square}")?;
            moves += 1;
            Ok(square)
        })?;
    }
    writeln!(file)?;
    Ok(moves)
}

/// A move that keeps the claim and adds little to the strategy.
fn choose(
    solver: &mut Solver,
    position: &Position,
    claim: Claim,
    settled: &Settled,
    keep_going: &mut dyn FnMut(u64) -> bool,
) -> Option<Square> {
    let mut moves = position.legal_moves().to_vec();
    let adds_nothing = |square: &&Square| {
        let next = position.after(**square);
        claim.is_met_by(&next).unwrap_or_else(|| settled.contains(&next))
    };
    if let Some(&square) = moves.iter().find(adds_nothing) {
        return Some(square);
    }
    moves.sort_by_cached_key(|&square| play_left(&position.after(square)));
    let is_plainly_good = |&square: &Square| {
        let last_node = solver.nodes() + TRIAL_NODES;
        solver.concedes(&position.after(square), claim.goal, &mut |it| it < last_node) == Some(true)
    };
    moves
        .into_iter()
        .find(is_plainly_good)
        .or_else(|| solver.keeping_move(position, claim.goal, keep_going))
}

/// A guess at the number of positions that can follow. Keeping it low makes a strategy about a
/// quarter of the size that the prover's own moves give.
fn play_left(position: &Position) -> u128 {
    let open_boards = (!position.closed_boards()).spots();
    let cells: usize = open_boards.map(|board| position.free_cells(board).len()).sum();
    (position.legal_moves().len() as u128) << cells
}
