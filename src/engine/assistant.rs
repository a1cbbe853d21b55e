//! The solver at work beside the tree search, in turns on the same thread.

use super::options::{Options, SolverUse};
use super::prover::prover;
use crate::engine::prover::{Goal, Prover};
use crate::engine::search::{Limits, OpenMove, RootProofs, Tuning};
use crate::game::{Position, Verdict};

/// The iterations of the tree search between two turns.
const TURN_INTERVAL: u64 = 1024;
/// The solver's table comes on top of `Hash`: this fraction of it, up to a limit.
const HASH_DIVISOR: usize = 4;
const MOST_MEBIBYTES: usize = 64;

pub struct Assistant {
    /// With the size of the solver's own table as `Hash`.
    options: Options,
    /// Made when first needed. It stays empty if the system refuses the memory.
    prover: Option<Prover>,
}

impl Assistant {
    pub fn new(options: &Options) -> Self {
        let solver = if options.is_strongest() { options.solver } else { SolverUse::Off };
        let hash_mib = options.hash_mib.div_ceil(HASH_DIVISOR).min(MOST_MEBIBYTES);
        Self { options: Options { hash_mib, threads: 1, solver, ..options.clone() }, prover: None }
    }

    /// Does the slow work now, if any search may need it.
    pub fn prepare(&mut self) {
        if self.options.solver == SolverUse::On {
            let start = Position::new(self.options.rules);
            self.prover().map(|prover| prover.known(&start, Goal::Win));
        }
    }

    /// What a search with these limits is to call between its rounds, with its count of iterations.
    pub fn turns(&mut self, limits: &Limits, tuning: Tuning) -> impl FnMut(RootProofs, u64) + '_ {
        let takes_part = match self.options.solver {
            SolverUse::Auto => limits.is_endless(),
            always => always == SolverUse::On,
        };
        let mut next_turn = if takes_part { 0 } else { u64::MAX };
        move |root, iterations| {
            if iterations < next_turn {
                return;
            }
            next_turn = iterations + TURN_INTERVAL;
            // The longer a search has run, the harder a position it may hope to solve.
            let reach = tuning.solver_cells + next_turn.ilog2() as f32;
            let (prover, share) = if root.position().playable_cells() as f32 <= reach {
                (self.prover(), tuning.solver_share)
            } else {
                // What an earlier, longer search has proven still holds.
                (self.prover.as_mut(), 0.0)
            };
            if let Some(prover) = prover {
                take_turn(prover, &root, (share * TURN_INTERVAL as f32) as u64);
            }
        }
    }

    fn prover(&mut self) -> Option<&mut Prover> {
        if self.prover.is_none() {
            self.prover = prover(&self.options).ok();
        }
        self.prover.as_mut()
    }
}

/// Takes in what is known, and then works on the most urgent moves for about so many `nodes`.
fn take_turn(prover: &mut Prover, root: &RootProofs, nodes: u64) {
    let (position, end) = (*root.position(), prover.nodes() + nodes);
    root.narrow(|square| bounds(|goal| prover.known(&position.after(square), goal)));
    while let Some(urgent) = root.most_urgent().filter(|_| prover.nodes() < end) {
        let goal = question(&urgent);
        let answer = prover.ask(&position.after(urgent.square), goal, &mut |nodes| nodes < end);
        let Some(answer) = answer else { return };
        let is_known = |square, asked| square == urgent.square && asked == goal;
        root.narrow(|square| bounds(|asked| is_known(square, asked).then(|| answer.is_yes())));
    }
}

/// What to ask of the opponent after a move. The question that the value expects to settle the move
/// comes first.
fn question(urgent: &OpenMove) -> Goal {
    let asks_for_win =
        urgent.upper == Verdict::Win && (urgent.to_beat == Verdict::Draw || urgent.value > 0.0);
    if asks_for_win {
        Goal::Draw
    } else {
        Goal::Win
    }
}

/// The least and the most that a move gives, from what the opponent is known to be able to force.
fn bounds(mut can_force: impl FnMut(Goal) -> Option<bool>) -> [Verdict; 2] {
    match (can_force(Goal::Draw), can_force(Goal::Win)) {
        (Some(false), _) => [Verdict::Win; 2],
        (_, Some(true)) => [Verdict::Loss; 2],
        (draws, wins) => [
            wins.map_or(Verdict::Loss, |_| Verdict::Draw),
            draws.map_or(Verdict::Win, |_| Verdict::Draw),
        ],
    }
}
