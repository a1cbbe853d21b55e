//! One game: the runner asks for moves, keeps the clocks and judges.

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use anyhow::{bail, ensure};

use super::clock::GameClock;
use super::plan::Plan;
use super::schedule::Slot;
use super::seat::Seat;
use super::tags::{is_bot, side_tag};
use crate::arena::client::{turn_input, Failure, FaultKind, Supervisor};
use crate::game::{Game, Outcome, Player, Square};
use crate::record::Record;
use crate::support::output::note;
use crate::support::random::Random;

/// Plays a game between X and O. Returns `None` if the match stopped first.
pub fn play(
    plan: &Plan,
    slot: Slot,
    seats: &mut [Seat<'_>; 2],
    supervisor: &Supervisor,
) -> anyhow::Result<Option<Record>> {
    loop {
        let game = play_once(plan, slot, seats, supervisor);
        // A game during which a player's file changed may have been played by another program.
        if !seats[0].is_stale()? && !seats[1].is_stale()? {
            return game;
        }
        for seat in &mut *seats {
            seat.kill();
        }
    }
}

fn play_once(
    plan: &Plan,
    slot: Slot,
    seats: &mut [Seat<'_>; 2],
    supervisor: &Supervisor,
) -> anyhow::Result<Option<Record>> {
    let mut record = plan.blank_record(slot);
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    record.tags.push("Date", now[.."2000-01-31".len()].replace('-', "."));
    // It is drawn afresh each time that a game is played, and every copy of the record has it.
    record.tags.push("GameId", format!("{:016x}", RandomState::new().hash_one(now)));

    let ending = play_moves(plan, &mut record, seats, supervisor);
    for (side, seat) in Player::BOTH.into_iter().zip(&mut *seats) {
        record.tags.push(side_tag(side, "Fingerprint"), seat.spec.fingerprint.to_string());
        if let Some(usage) = seat.take_usage(ending.is_err()) {
            record.tags.push(side_tag(side, "Usage"), usage.to_string());
        }
    }
    match ending {
        Ok(outcome) => {
            let is_over = record.game.position().is_over();
            record.result = Some(outcome);
            record.tags.push("Termination", if is_over { "normal" } else { "adjudication" });
        }
        Err((side, Failure::Fault(kind, reason))) => {
            let seat = &mut seats[side.index()];
            let last_words = seat.kill();
            record.result = Some(Outcome::Win(!side));
            record.tags.push("Termination", kind.termination());
            record.tags.push("Reason", format!("{} {reason}", seat.spec.name));
            if !last_words.is_empty() && !plan.is_public {
                record.tags.push("Stderr", last_words);
            }
        }
        Err((side, Failure::Setup(why))) => bail!("{} {why}", seats[side.index()].spec.name),
        Err((_, Failure::Stopped)) => return Ok(None),
    }
    for seat in seats {
        seat.finish_game();
    }
    Ok(Some(record))
}

/// Replays the record's opening and plays on to the end, to a proof, or to one side's failure.
fn play_moves(
    plan: &Plan,
    record: &mut Record,
    seats: &mut [Seat<'_>; 2],
    supervisor: &Supervisor,
) -> Result<Outcome, (Player, Failure)> {
    let random = &mut action_order(plan.seed, record);
    let opening = record.game.moves().to_vec();
    record.game = Game::new(*record.game.start());
    for side in Player::BOTH {
        seats[side.index()].prepare(supervisor).map_err(|failure| (side, failure))?;
    }
    let mut clocks = seats.each_ref().map(|seat| GameClock::new(seat.spec.limit));
    loop {
        if let Some(outcome) = record.game.position().outcome() {
            return Ok(outcome);
        }
        let side = record.game.position().side_to_move();
        let (seat, blame) = (&mut seats[side.index()], |failure| (side, failure));
        let (square, comment) = if let Some(&square) = opening.get(record.game.moves().len()) {
            match seat.lead(&record.game, square).map_err(blame)? {
                Some(reply) => (reply.square, format!("book {}", reply.annotation.comment())),
                None => (square, "book".into()),
            }
        } else {
            if let Some(adjudicator) = &plan.adjudicator {
                let unjudged =
                    |why| blame(Failure::Setup(format!("cannot be adjudicated: {why:#}")));
                if let Some(outcome) =
                    adjudicator.judge(record.game.position()).map_err(unjudged)?
                {
                    return Ok(outcome);
                }
            }
            let reply = seat.think(&record.game, &clocks, random).map_err(blame)?;
            clocks[side.index()].charge(reply.annotation.time);
            (reply.square, reply.annotation.comment())
        };
        record.game.try_play(square).map_err(|why| {
            blame(Failure::Fault(FaultKind::Illegal, format!("played {square}, but {why}")))
        })?;
        record.add_comment(comment);
    }
}

/// What shuffles the actions that a game's bots are offered.
fn action_order(seed: u64, record: &Record) -> Random {
    Random::new(!seed, Slot::of(record).map_or(0, Slot::number))
}

/// All that the CodinGame bot of this name was sent in a recorded game.
pub fn bot_input(record: &Record, name: &str) -> anyhow::Result<String> {
    let names = Player::BOTH.map(|side| record.name(side).unwrap_or("?"));
    let by_name = Player::BOTH.into_iter().find(|side| names[side.index()] == name);
    let by_letter =
        Player::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(name));
    let Some(bot) = by_name.or(by_letter) else {
        bail!("its players are {:?} and {:?}, not {name:?}", names[0], names[1])
    };
    ensure!(
        is_bot(record, bot) != Some(false),
        "{name} spoke UGI, not CodinGame's protocol: `match --log` has what an engine is sent"
    );
    ensure!(record.game.start().ply() == 0, "a bot cannot start from a FEN");

    let seed = record.tags.get("Seed").and_then(|seed| seed.parse().ok());
    let mut random = seed.map(|seed| action_order(seed, record));
    if random.is_none() {
        note!("warning: the record does not tell in what order the actions were listed");
    }
    let imposed = seed.and(record.tags.get("Opening")).unwrap_or_default().split_whitespace();
    let imposed: Vec<Square> = imposed.map_while(|word| word.parse().ok()).collect();
    // The turn that it failed to answer was sent too.
    let is_at_fault = FaultKind::of(record).is_some() && record.result == Some(Outcome::Win(!bot));
    let (mut position, mut input) = (*record.game.start(), String::new());
    for ply in 0..record.game.moves().len() + usize::from(is_at_fault) {
        let side = position.side_to_move();
        let mut actions = position.legal_moves().to_vec();
        match (imposed.get(ply), &mut random) {
            (Some(&square), _) => actions = vec![square],
            (None, Some(random)) if is_bot(record, side) == Some(true) => {
                random.shuffle(&mut actions);
            }
            _ => {}
        }
        if side == bot {
            input += &turn_input(position.last_move(), &actions);
        }
        if let Some(&square) = record.game.moves().get(ply) {
            position.play(square);
        }
    }
    Ok(input)
}
