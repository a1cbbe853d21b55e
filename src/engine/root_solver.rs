//! The solver at work on the root's moves, in turns with the tree search on the same thread.

use super::options::{Options, SolverUse};
use super::prover::{prover, Goal, Prover};
use super::search::{Limits, Root, Tuning};
use crate::game::{Bounds, Position, Square, Verdict};

/// The iterations of the tree search between two turns.
const TURN_INTERVAL: u64 = 1024;
/// The solver's table comes on top of `Hash`: this fraction of it, up to a limit.
const HASH_DIVISOR: usize = 4;
const MOST_MEBIBYTES: usize = 64;

pub struct RootSolver {
    /// With the size of the solver's own table as `Hash`.
    options: Options,
    /// Made when first needed. It stays empty if the system refuses the memory.
    prover: Option<Prover>,
}

impl RootSolver {
    pub fn new(options: &Options) -> Self {
        let (solver, store) = if options.is_strongest() {
            (options.solver, options.store.clone())
        } else {
            (SolverUse::Off, None)
        };
        let hash_mib = options.hash_mib.div_ceil(HASH_DIVISOR).min(MOST_MEBIBYTES);
        Self {
            options: Options { hash_mib, threads: 1, solver, store, ..options.clone() },
            prover: None,
        }
    }

    /// Does the slow work now, if any search may need it.
    pub fn prepare(&mut self) {
        if self.options.solver == SolverUse::On {
            let start = Position::new(self.options.rules);
            self.prover().map(|prover| prover.known(&start, Goal::Win));
        }
    }

    pub fn takes_part(&self, limits: &Limits) -> bool {
        match self.options.solver {
            SolverUse::Auto => limits.is_endless(),
            always => always == SolverUse::On,
        }
    }

    /// What a search with these limits is to call between its rounds, with its count of iterations.
    pub fn turns(&mut self, limits: &Limits, tuning: Tuning) -> impl FnMut(&Root, u64) + '_ {
        let mut next_turn = if self.takes_part(limits) { 0 } else { u64::MAX };
        let mut unread_store = self.options.store.clone();
        move |root, iterations| {
            // This costs next to nothing, so it is done even if the solver takes no part.
            if let Some(store) = unread_store.take() {
                root.narrow(|it| store.bounds_of_move(&root.position, it).unwrap_or_default());
            }
            if iterations < next_turn {
                return;
            }
            next_turn = iterations + TURN_INTERVAL;
            // The longer a search has run, the harder a position it may hope to solve.
            let reach = tuning.solver_cells + next_turn.ilog2() as f32;
            let (prover, share) = if root.position.playable_cells() as f32 <= reach {
                (self.prover(), tuning.solver_share)
            } else {
                // What an earlier, longer search has proven still holds.
                (self.prover.as_mut(), 0.0)
            };
            if let Some(prover) = prover {
                take_turn(prover, root, (share * TURN_INTERVAL as f32) as u64);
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

/// Takes in what is known, and then works on the best unproven moves for about so many `nodes`.
fn take_turn(prover: &mut Prover, root: &Root, nodes: u64) {
    let (position, end) = (root.position, prover.nodes() + nodes);
    root.narrow(|square| bounds(|goal| prover.known(&position.after(square), goal)));
    while prover.nodes() < end {
        let Some((next, goal)) = next_question(root) else { return };
        let answer = prover.ask(&position.after(next), goal, &mut |nodes| nodes < end);
        let Some(answer) = answer else { return };
        let is_known = |square, asked| square == next && asked == goal;
        root.narrow(|square| bounds(|asked| is_known(square, asked).then(|| answer.is_yes())));
    }
}

/// The best of the moves that still need a proof, and what to ask of the opponent after it. The
/// question that its value expects to settle it comes first.
fn next_question(root: &Root) -> Option<(Square, Goal)> {
    let alpha = root.alpha();
    let node = root.ranked().into_iter().find(|node| node.proof().can_beat(alpha))?;
    let Bounds { lower, upper } = node.proof().bounds();
    let tries_to_win =
        upper == Verdict::Win && (lower.max(alpha) == Verdict::Draw || node.value() > 0.0);
    Some((node.square(), if tries_to_win { Goal::Draw } else { Goal::Win }))
}

/// The bounds of a move, from what the opponent is known to be able to force after it.
fn bounds(mut can_force: impl FnMut(Goal) -> Option<bool>) -> Bounds {
    match (can_force(Goal::Draw), can_force(Goal::Win)) {
        (Some(false), _) => Bounds::exactly(Verdict::Win),
        (_, Some(true)) => Bounds::exactly(Verdict::Loss),
        (draws, wins) => Bounds {
            lower: wins.map_or(Verdict::Loss, |_| Verdict::Draw),
            upper: draws.map_or(Verdict::Win, |_| Verdict::Draw),
        },
    }
}
