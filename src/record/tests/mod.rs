mod damage;
mod lists;
mod notations;
mod pgn;
mod replays;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    /// Plays on to the end, or for so many plies.
    fn game(&mut self, start: Position, plies: usize) -> Game {
        let mut game = Game::new(start);
        while game.moves().len() < plies && !game.position().is_over() {
            let moves = game.position().legal_moves();
            game.try_play(moves[self.below(moves.len())]).unwrap();
        }
        game
    }

    fn whole_game(&mut self) -> Game {
        self.game(Position::new(Rules::Standard), 81)
    }
}

/// Each game as its moves or its error, and the warnings.
fn read_as(notation: Option<Notation>, text: &str) -> (Vec<String>, String) {
    let mut reader = Reader::new(text.as_bytes(), None).in_notation(notation);
    let (mut games, mut warnings) = (Vec::new(), String::new());
    while let Some(game) = reader.next() {
        games.push(game.map_or_else(|error| error.to_string(), |it| Square::list(it.game.moves())));
        warnings.extend(reader.take_warnings().iter().map(|warning| format!("{warning}\n")));
    }
    (games, warnings)
}

/// The games of a text that calls for no warning.
#[track_caller]
fn read(text: &str) -> Vec<String> {
    let (games, warnings) = read_as(None, text);
    assert_eq!(warnings, "", "{text}");
    games
}

#[track_caller]
fn records(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes(), None).collect::<Result<_, _>>().expect(text)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// A game as a match writes it, with all that is hard to quote.
fn match_game(dice: &mut Dice) -> Record {
    let mut record = Record::new(dice.whole_game());
    record.tags.push(MATCH_EVENT.0, MATCH_EVENT.1);
    record.tags.push("White", "a \"]b\\\" \\n\r\n\t[c \"d\"]\u{1b} é");
    for plies in 0..=record.game.moves().len() {
        let comment = "+0.10/3 0.5s; 1-0 [a \"b\"] % (é) ".repeat(1 + dice.below(8) / 7 * 5);
        record.notes.add_comment(plies, comment.trim().into());
    }
    record
}
