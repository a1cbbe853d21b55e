//! X's forced win under `open` rules, found by Bertholon and others (2020).
//!
//! X gives up the centre board to take the centre cell of seven others, and then keeps O in two
//! opposite boards while winning a line elsewhere.

use crate::game::{Game, Player, Position, Rules, Square};

const CENTRE: usize = 4;
/// The index of O's eighth move, which fills the centre board.
const CENTRE_FILLED: usize = 15;

/// X's next move, if the game is under `open` rules and X has followed the strategy from the
/// empty board.
pub fn forced_win_move(game: &Game) -> Option<Square> {
    let (position, moves) = (game.position(), game.moves());
    let applies = *game.start() == Position::new(Rules::Open)
        && position.side_to_move() == Player::X
        && !position.is_over()
        && (0..moves.len()).step_by(2).all(|ply| moves[ply] == answer(&moves[..ply]));
    applies.then(|| answer(moves))
}

/// What the strategy plays after `moves`.
fn answer(moves: &[Square]) -> Square {
    let sent_to = moves.last().map_or(CENTRE, |square| square.cell());
    let Some(eighth) = moves.get(CENTRE_FILLED) else { return Square::new(sent_to, CENTRE) };
    let (trap, opposite) = (eighth.cell(), 8 - eighth.cell());
    let board = if sent_to == CENTRE { opposite } else { sent_to };
    let square = Square::new(board, trap);
    if moves.contains(&square) {
        Square::new(board, opposite)
    } else {
        square
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::Outcome;

    fn game(start: Position, moves: &str) -> Game {
        let mut game = Game::new(start);
        for square in moves.split_whitespace() {
            game.try_play(square.parse().unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn it_beats_every_defence() {
        let mut seen = HashSet::new();
        let mut longest = 0;
        let mut pending = vec![Game::new(Position::new(Rules::Open))];
        while let Some(mut game) = pending.pop() {
            // Everything on which the rules or the strategy depend from here on.
            let position = game.position();
            let sides = Player::BOTH.map(|side| (*position.stones(side), position.won(side)));
            let sent_to = position.last_move().map(Square::cell);
            if !seen.insert((sides, sent_to, game.moves().get(CENTRE_FILLED).copied())) {
                continue;
            }
            let square = forced_win_move(&game).unwrap_or_else(|| panic!("{:?}", game.moves()));
            game.try_play(square).unwrap();
            if let Some(outcome) = game.position().outcome() {
                assert_eq!(outcome, Outcome::Win(Player::X));
                longest = longest.max(game.moves().len());
            }
            for &defence in game.position().legal_moves().iter() {
                let mut next = game.clone();
                next.try_play(defence).unwrap();
                pending.push(next);
            }
        }
        assert_eq!((seen.len(), longest), (46_153, 43));
    }

    #[test]
    fn it_applies_only_to_x_on_its_path_under_open_rules() {
        let open = Position::new(Rules::Open);
        let on_path = game(open, "e5 d6");
        assert_eq!(forced_win_move(&on_path), "b8".parse().ok());
        for off_path in [
            game(open, "e5"),
            game(open, "d6 b8"),
            game(open, "e5 d6 a9 b8"),
            game(*on_path.position(), ""),
            game(Position::new(Rules::Standard), ""),
            game(Position::new(Rules::Classic), "e5 d6"),
            game(Position::new(Rules::Tictacku), "e5 d6"),
        ] {
            assert_eq!(forced_win_move(&off_path), None, "{off_path:?}");
        }
    }

    #[test]
    fn it_has_no_move_once_the_game_is_won() {
        let mut game = Game::new(Position::new(Rules::Open));
        while !game.position().is_over() {
            let square = forced_win_move(&game).unwrap_or(game.position().legal_moves()[0]);
            game.try_play(square).unwrap();
        }
        assert_eq!(game.position().outcome(), Some(Outcome::Win(Player::X)));
        assert_eq!(forced_win_move(&game), None);
    }
}
