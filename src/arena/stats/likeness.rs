//! Which games belong together: the two of a pair, copies of one record, and repeats.
//! Each is told by a 64-bit hash.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::arena::client::reply_seconds;
use crate::arena::schedule::Slot;
use crate::game::{Player, Symmetry};
use crate::record::Record;

const FEWEST_TELLING_MOVES: usize = 10;

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A game's match, and its place in that match's schedule.
fn place(record: &Record) -> Option<(&str, Slot)> {
    record.tags.get("Match").zip(Slot::of(record))
}

/// What the two games of a pair have in common. Other programs' games tell only their starting
/// position. Ours tell their seed, which is also what a host gives to both games of a referee.
pub fn bond(record: &Record) -> u64 {
    let event = record.tags.get("Event").unwrap_or_default();
    let is_ours = event.to_lowercase().starts_with("ninefold") || place(record).is_some();
    let draw = is_ours.then(|| ["Seed", "Opening"].map(|tag| record.tags.get(tag)));
    // A FEN leaves out the rules, which may have been inferred for only one game of the two.
    hash((record.game.start().fen(), draw, place(record).map_or(0, |(_, slot)| slot.pair())))
}

/// The same for two records of one game that was played once, as when files overlap. `None` if
/// nothing in the record could tell that from a game that was played twice.
pub fn identity(record: &Record) -> Option<u64> {
    let id = record.tags.get("GameId").filter(|id| !["", "?", "-"].contains(id));
    // Without an id, the times of the moves differ from one playing to the next.
    let plies = 1..=if id.is_some() { 0 } else { record.game.moves().len() };
    let times: Vec<u64> =
        plies.filter_map(|ply| reply_seconds(record.comment(ply))).map(f64::to_bits).collect();
    let is_referees = record.tags.get("Event").is_some_and(|event| event.starts_with("Ninefold"));
    if id.is_none() && place(record).is_none() && !is_referees {
        return None;
    }
    let result = record.result.map(|result| result.value_for(Player::X));
    // A public copy may give a player another name.
    let names = id.is_none().then(|| Player::BOTH.map(|side| record.name(side)));
    Some(hash((
        id,
        names,
        times,
        place(record),
        record.tags.get("Seed"),
        record.game.moves(),
        result,
    )))
}

/// The same for games that these players played move for move, also turned or mirrored.
pub fn repeat_key(players: [usize; 2], record: &Record) -> Option<u64> {
    let game = &record.game;
    let opening = record.tags.get("Seed").and(record.tags.get("Opening"));
    // Another program's record may give no more than a few moves and the result.
    if !game.position().is_over() && opening.is_none() && game.moves().len() < FEWEST_TELLING_MOVES
    {
        return None;
    }
    // Forfeits within different openings may have the same moves, and are no repeats.
    let unplayed =
        opening.filter(|opening| opening.split_whitespace().count() > game.moves().len());
    let moves = |turn: Symmetry| game.moves().iter().map(move |&at| turn.square(at).index());
    let turn = Symmetry::ALL.into_iter().min_by(|&a, &b| moves(a).cmp(moves(b)))?;
    let moves: Vec<usize> = moves(turn).collect();
    let result = record.result.map(|result| result.value_for(Player::X));
    Some(hash((players, turn.position(game.start()), moves, unplayed, result)))
}
