//! One game: the runner asks for moves, keeps the clocks and judges.

use super::clock::GameClock;
use super::plan::Plan;
use super::schedule::Slot;
use super::seat::Seat;
use crate::arena::client::{Failure, FaultKind, Supervisor};
use crate::game::{Game, Outcome, Player};
use crate::record::Record;
use crate::support::random::Random;

/// Plays a game between X and O. Returns `None` if the match stopped first.
pub fn play(
    plan: &Plan,
    slot: Slot,
    seats: &mut [Seat<'_>; 2],
    supervisor: &Supervisor,
) -> anyhow::Result<Option<Record>> {
    let mut record = plan.blank_record(slot);
    let mut random = Random::new(!plan.seed, slot.number());
    match play_moves(&mut record, seats, &mut random, supervisor) {
        Ok(()) => {
            record.result = record.game.position().outcome();
            record.tags.push("Termination", "normal");
        }
        Err((side, Failure::Fault(kind, reason))) => {
            let seat = &mut seats[side.index()];
            let last_words = seat.kill();
            record.result = Some(Outcome::Win(!side));
            record.tags.push("Termination", kind.termination());
            record.tags.push("Reason", format!("{} {reason}", seat.spec.name));
            if !last_words.is_empty() {
                record.tags.push("Stderr", last_words);
            }
        }
        Err((side, Failure::Setup(why))) => {
            anyhow::bail!("{} {why}", seats[side.index()].spec.name)
        }
        Err((_, Failure::Stopped)) => return Ok(None),
    }
    for seat in seats {
        seat.finish_game();
    }
    Ok(Some(record))
}

/// Replays the record's opening and plays on to the end, or to one side's failure.
fn play_moves(
    record: &mut Record,
    seats: &mut [Seat<'_>; 2],
    random: &mut Random,
    supervisor: &Supervisor,
) -> Result<(), (Player, Failure)> {
    let opening = record.game.moves().to_vec();
    record.game = Game::new(*record.game.start());
    for side in Player::BOTH {
        seats[side.index()].prepare(supervisor).map_err(|failure| (side, failure))?;
    }
    let mut clocks = seats.each_ref().map(|seat| GameClock::new(seat.spec.limit));
    while !record.game.position().is_over() {
        let side = record.game.position().side_to_move();
        let (seat, blame) = (&mut seats[side.index()], |failure| (side, failure));
        let (square, comment) = if let Some(&square) = opening.get(record.game.moves().len()) {
            match seat.lead(&record.game, square).map_err(blame)? {
                Some(reply) => (reply.square, format!("book {}", reply.annotation.comment())),
                None => (square, "book".into()),
            }
        } else {
            let reply = seat.think(&record.game, &clocks, random).map_err(blame)?;
            clocks[side.index()].charge(reply.annotation.time);
            (reply.square, reply.annotation.comment())
        };
        record.game.try_play(square).map_err(|why| {
            blame(Failure::Fault(FaultKind::Illegal, format!("played {square}, but {why}")))
        })?;
        record.add_comment(comment);
    }
    Ok(())
}
