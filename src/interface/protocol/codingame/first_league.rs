//! The plain 3x3 game of CodinGame's first league, which looks like play in the top left board.

use crate::game::{Grid, Square};

/// A game that has looked like the first league's on every turn so far.
#[derive(Default)]
pub struct FirstLeague {
    own: Grid,
    enemy: Grid,
}

impl FirstLeague {
    /// Plays a perfect move, and returns it with the result that it secures: -1, 0 or 1. Returns
    /// `None` if the turn shows this to be another game.
    pub fn answer(&mut self, opponent: Option<Square>, actions: &[Square]) -> Option<(Square, i8)> {
        if opponent.iter().chain(actions).any(|square| square.board() != 0) {
            return None;
        }
        self.enemy |= opponent.iter().map(|square| square.cell()).collect();
        let free = !(self.own | self.enemy);
        if free != actions.iter().map(|square| square.cell()).collect() {
            return None;
        }
        // All first moves draw, and a corner leaves only one good reply.
        let (result, _, cell) = if free == Grid::FULL {
            (0, 0, 0)
        } else {
            free.spots().map(|cell| self.merit(cell)).max()?
        };
        self.own |= Grid::single(cell);
        Some((Square::new(0, cell), result))
    }

    /// The result of playing `cell`, then the number of replies that lose, then the cell itself.
    fn merit(&self, cell: usize) -> (i8, usize, usize) {
        let own = self.own | Grid::single(cell);
        if own.has_line() {
            return (1, usize::MAX, cell);
        }
        let replies = (!(own | self.enemy)).spots();
        let results: Vec<i8> =
            replies.map(|reply| solve(own, self.enemy | Grid::single(reply))).collect();
        let traps = results.iter().filter(|result| result.is_positive()).count();
        (results.into_iter().min().unwrap_or(0), traps, cell)
    }
}

/// The result for the side to move, which has the stones `own`.
fn solve(own: Grid, enemy: Grid) -> i8 {
    let free = !(own | enemy);
    if enemy.has_line() {
        return -1;
    }
    if !(own.completions() & free).is_empty() {
        return 1;
    }
    let threats = enemy.completions() & free;
    let moves = if threats.is_empty() { free } else { threats };
    moves.spots().map(|cell| -solve(enemy, own | Grid::single(cell))).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minimax(own: Grid, enemy: Grid) -> i8 {
        if enemy.has_line() {
            return -1;
        }
        let moves = (!(own | enemy)).spots();
        moves.map(|cell| -minimax(enemy, own | Grid::single(cell))).max().unwrap_or(0)
    }

    /// Answers `reply`, and then every reply that can follow. Returns the number of answers.
    fn check_all_games(own: Grid, enemy: Grid, reply: Option<usize>) -> usize {
        let mut game = FirstLeague { own, enemy };
        let enemy = enemy | reply.into_iter().collect();
        let actions: Vec<_> = (!(own | enemy)).spots().map(|cell| Square::new(0, cell)).collect();
        assert!(!enemy.has_line());
        if actions.is_empty() {
            return 0;
        }
        let (square, result) =
            game.answer(reply.map(|cell| Square::new(0, cell)), &actions).unwrap();
        assert!(actions.contains(&square));
        assert_eq!([minimax(own, enemy), -minimax(enemy, game.own)], [result; 2]);
        let replies = if game.own.has_line() { Grid::EMPTY } else { !(game.own | enemy) };
        1 + replies.spots().map(|cell| check_all_games(game.own, enemy, Some(cell))).sum::<usize>()
    }

    #[test]
    fn no_move_gives_anything_away_against_any_opponent() {
        for first in (0..9).map(Some).chain([None]) {
            assert!(check_all_games(Grid::EMPTY, Grid::EMPTY, first) > 20);
        }
    }
}
