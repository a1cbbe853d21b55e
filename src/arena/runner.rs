//! Many games at once.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, SyncSender};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::bail;

use super::game;
use super::plan::Plan;
use super::schedule::Slot;
use super::seat::Seat;
use crate::arena::client::{Failure, Supervisor};
use crate::record::Record;
use crate::support::lock::held;

/// Starts each player once, so that a wrong command fails the match and not every game of it.
/// Returns warnings.
pub fn check_players(plan: &Plan, supervisor: &Supervisor) -> anyhow::Result<Vec<String>> {
    let mut warnings = Vec::new();
    for (index, player) in plan.players.iter().enumerate() {
        let (mut seat, name) = (Seat::new(plan, index), &player.name);
        let arguments = player.program(plan.rules)?.arguments;
        if let Some(word) = arguments.iter().find(|word| is_for_a_shell(word)) {
            warnings.push(format!("no shell runs {name}, so it gets {word} as an argument"));
        }
        match seat.start(supervisor, Duration::ZERO) {
            Ok(unoffered) => warnings.extend(
                unoffered.iter().map(|option| format!("{name} does not offer the option {option}")),
            ),
            Err(Failure::Stopped) => break,
            Err(Failure::Setup(why)) => bail!("{name} {why}"),
            Err(Failure::Fault(_, reason)) => {
                let last_words = seat.kill();
                let heading = if last_words.is_empty() { "" } else { "\nIts standard error:\n" };
                bail!(
                    "{name} cannot start: it {reason} in the UGI handshake. \
                     A CodinGame bot needs proto=codingame.{heading}{last_words}"
                );
            }
        }
    }
    Ok(warnings)
}

fn is_for_a_shell(word: &str) -> bool {
    matches!(word, "|" | "&&" | ";" | "<")
        || ["2>", "&>", ">"].iter().any(|it| word.starts_with(it))
}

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
        for _ in 0..concurrency {
            let sender = sender.clone();
            scope.spawn(move || work(plan, next_slot, supervisor, &sender));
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
    next_slot: impl Fn() -> Option<Slot>,
    supervisor: &Supervisor,
    games: &SyncSender<anyhow::Result<Record>>,
) {
    let mut idle: Vec<Seat<'_>> = Vec::new();
    while let Some(slot) = next_slot() {
        let mut seats = plan.schedule.seats(slot).map(|player| {
            let kept = idle.iter().position(|seat| seat.spec.name == plan.players[player].name);
            kept.map_or_else(|| Seat::new(plan, player), |index| idle.swap_remove(index))
        });
        idle.clear();
        let game = game::play(plan, slot, &mut seats, supervisor).transpose();
        if game.is_none_or(|game| games.send(game).is_err()) {
            return;
        }
        idle.extend(seats);
    }
}
