//! Which games belong together: the two of a pair, and repeats. Each is told by a 64-bit hash.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::arena::schedule::Slot;
use crate::game::{Game, Player, Symmetry};
use crate::record::Record;

fn hash(value: impl Hash) -> u64 {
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

/// The same for two records of one scheduled game, as when files overlap.
pub fn identity(record: &Record) -> Option<u64> {
    let result = record.result.map(|result| result.value_for(Player::X));
    place(record).map(|place| hash((place, record.game.moves(), result)))
}

/// The same for games that these players played move for move, also turned or mirrored. Games that
/// did not end on the board have none: forfeits in the opening are alike for another reason.
pub fn fingerprint(players: [usize; 2], game: &Game) -> Option<u64> {
    let moves = |turn: Symmetry| game.moves().iter().map(move |&at| turn.square(at).index());
    let turn = Symmetry::ALL.into_iter().min_by(|&a, &b| moves(a).cmp(moves(b)))?;
    let moves: Vec<usize> = moves(turn).collect();
    game.position().is_over().then(|| hash((players, turn.position(game.start()), moves)))
}
