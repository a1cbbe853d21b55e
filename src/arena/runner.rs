//! Many games at once.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, SyncSender};
use std::sync::Mutex;
use std::thread;

use super::game;
use super::plan::Plan;
use super::schedule::Slot;
use super::seat::Seat;
use crate::arena::client::Supervisor;
use crate::record::Record;
use crate::support::lock::held;

/// Plays the scheduled games that are not `done`, and hands each to `finished` as it ends.
/// Games still in play when that breaks or fails are dropped.
pub fn run(
    plan: &Plan,
    done: &HashSet<Slot>,
    concurrency: usize,
    supervisor: &Supervisor,
    mut finished: impl FnMut(&Record) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let slots = Mutex::new(plan.schedule.slots().filter(|slot| !done.contains(slot)));
    let next_slot = || held(slots.lock()).next();
    thread::scope(|scope| {
        // Without a queue, a worker cannot run ahead of what has been saved.
        let (sender, games) = mpsc::sync_channel(0);
        for table in 0..concurrency {
            let sender = sender.clone();
            scope.spawn(move || work(plan, table, next_slot, supervisor, &sender));
        }
        drop(sender);
        // A signal may reach the players too, and must not be held against them.
        let mut games = games.into_iter().take_while(|_| !supervisor.stop.is_set());
        let end = games.find_map(|game| match game.and_then(|record| finished(&record)) {
            Ok(ControlFlow::Continue(())) => None,
            end => Some(end.map(drop)),
        });
        supervisor.stop.set();
        end.unwrap_or(Ok(()))
    })
}

/// Plays one game after another, keeping the engines that the next one needs too.
fn work(
    plan: &Plan,
    table: usize,
    next_slot: impl Fn() -> Option<Slot>,
    supervisor: &Supervisor,
    games: &SyncSender<anyhow::Result<Record>>,
) {
    let mut idle: Vec<Seat<'_>> = Vec::new();
    while let Some(slot) = next_slot() {
        let mut seats = plan.schedule.seats(slot).map(|player| {
            let kept = idle.iter().position(|seat| seat.spec.name == plan.players[player].name);
            kept.map_or_else(
                || Seat::new(plan, player).at_table(table),
                |index| idle.swap_remove(index),
            )
        });
        idle.clear();
        let game = game::play(plan, slot, &mut seats, supervisor).transpose();
        if game.is_none_or(|game| games.send(game).is_err()) {
            return;
        }
        idle.extend(seats);
    }
}
