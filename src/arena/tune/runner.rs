//! Plays the iterations, several at once.

use std::sync::Mutex;
use std::thread;

use super::{IterationResult, Spsa, SpsaSettings};
use crate::arena::client::Supervisor;
use crate::arena::{play_game, Plan, Seat, Slot};
use crate::game::{Outcome, Player};
use crate::support::lock::held;

/// Plays what is left of a run between the plan's two players, which are the same engine.
/// `finished` gets each iteration once it is learned, with the reasons for its faults.
///
/// No worker waits for another's games: each starts from the values of the moment.
pub fn run(
    spsa: &mut Spsa,
    plan: &Plan,
    concurrency: usize,
    supervisor: &Supervisor,
    finished: impl FnMut(&Spsa, IterationResult, &[String]) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let SpsaSettings { iterations, pairs_per, .. } = spsa.settings;
    let shared = Mutex::new((spsa, 0..iterations, finished));
    let lock = || held(shared.lock());
    let work = |table| {
        // An engine's process lasts for the whole run, unless its arguments change.
        let mut seats = [0, 1].map(|player| Seat::new(plan, player).at_table(table));
        loop {
            let (iteration, sides) = {
                let (spsa, queue, _) = &mut *lock();
                let Some(iteration) = queue.find(|&next| spsa.awaits(next)) else { return Ok(()) };
                (iteration, spsa.sides(iteration))
            };
            for (seat, values) in seats.iter_mut().zip(&sides) {
                seat.set_values(values.clone());
            }
            let played =
                play_iteration(plan, iteration, pairs_per, &sides, &mut seats, supervisor)?;
            // A signal may reach the engines too, and must not be held against them.
            let (Some((outcome, reasons)), false) = (played, supervisor.stop.is_set()) else {
                return Ok(());
            };
            let (spsa, _, finished) = &mut *lock();
            spsa.learn(outcome);
            finished(spsa, outcome, &reasons)?;
        }
    };
    thread::scope(|scope| {
        let start = |table| scope.spawn(move || work(table).inspect_err(|_| supervisor.stop.set()));
        let workers: Vec<_> = (0..concurrency).map(start).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })
}

/// Returns `None` if the run stopped first.
fn play_iteration(
    plan: &Plan,
    iteration: u64,
    pairs: u64,
    sides: &[Vec<(String, String)>; 2],
    seats: &mut [Seat<'_>; 2],
    supervisor: &Supervisor,
) -> anyhow::Result<Option<(IterationResult, Vec<String>)>> {
    let (mut outcome, mut reasons) =
        (IterationResult { iteration, ..IterationResult::default() }, Vec::new());
    for pair in iteration * pairs..(iteration + 1) * pairs {
        for (slot, first_side) in Slot::of_pair(pair).into_iter().zip(Player::BOTH) {
            let Some(record) = play_game(plan, slot, seats, supervisor)? else { return Ok(None) };
            match record.result {
                Some(Outcome::Win(winner)) if winner == first_side => outcome.wins += 1,
                Some(Outcome::Win(_)) => outcome.losses += 1,
                _ => outcome.draws += 1,
            }
            if let Some(reason) = record.tags.get("Reason") {
                let values = &sides[usize::from(record.result == Some(Outcome::Win(first_side)))];
                let values: Vec<_> =
                    values.iter().map(|(name, value)| format!("{name}={value}")).collect();
                reasons.push(format!("{reason}, playing with {}", values.join(" ")));
            }
            seats.reverse();
        }
    }
    outcome.faults = reasons.len() as u64;
    Ok(Some((outcome, reasons)))
}
