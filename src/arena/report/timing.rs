//! How a player spends its time through a game.

use serde::Serialize;

use crate::arena::client::reply_seconds;
use crate::game::Player;
use crate::record::Record;

/// Totals by move number, from the first. Imposed moves and those without a time are left out.
#[derive(Clone, Default, Serialize)]
pub struct Timing {
    moves: Vec<u64>,
    seconds: Vec<f64>,
    /// The games with a timed move.
    games: u64,
}

impl Timing {
    pub fn add(&mut self, record: &Record, side: Player) {
        let (start, mut is_timed) = (record.game.start(), false);
        let first = usize::from(start.side_to_move() != side);
        let book = record.book_plies();
        for index in (first..record.game.moves().len()).step_by(2).filter(|&index| index >= book) {
            let Some(seconds) = reply_seconds(record.comment(index + 1)) else { continue };
            let ply = start.ply() + index;
            let number = ply / 2;
            if number >= self.moves.len() {
                self.moves.resize(number + 1, 0);
                self.seconds.resize(number + 1, 0.0);
            }
            self.moves[number] += 1;
            self.seconds[number] += seconds;
            is_timed = true;
        }
        self.games += u64::from(is_timed);
    }
}
