//! Refusing positions that no game can have.
//!
//! The stones, the boards and the last move must agree. Whether some order of moves obeys the
//! sending rule throughout is not asked, so that composed positions can be studied.

use super::{FenError, Grid, Player, Position, Square};

const BOARD_NAMES: [&str; 9] = [
    "top left",
    "top middle",
    "top right",
    "middle left",
    "centre",
    "middle right",
    "bottom left",
    "bottom middle",
    "bottom right",
];

pub fn validate(position: &Position, side_to_move: Player) -> Result<(), FenError> {
    let [x, o] = Player::BOTH
        .map(|player| position.stones(player).iter().map(|cells| cells.len()).sum::<usize>());
    if x != o + side_to_move.index() {
        return Err(FenError::new(format!(
            "{side_to_move} cannot be to move when the stones are {x} of X and {o} of O"
        )));
    }
    for (board, name) in BOARD_NAMES.iter().enumerate() {
        check_board(position, board)
            .map_err(|fault| FenError::new(format!("the {name} board {fault}")))?;
    }
    let rules = position.rules();
    let boards = position.won(!side_to_move);
    if rules.is_win(position.won(side_to_move))
        || !is_reached_in_one(boards, |boards| rules.is_win(boards))
    {
        return Err(FenError::new("play went on after the game was won"));
    }
    position.last_move().map_or(Ok(()), |square| check_last_move(position, square))
}

/// Whether `grid` could have grown one spot at a time, and stopped as soon as it was `done`.
fn is_reached_in_one(grid: Grid, done: impl Fn(Grid) -> bool) -> bool {
    !done(grid) || grid.spots().any(|spot| !done(grid.without(spot)))
}

fn check_board(position: &Position, board: usize) -> Result<(), &'static str> {
    let stones = Player::BOTH.map(|player| position.stones(player)[board]);
    let lines = stones.map(Grid::has_line);
    let owned = Player::BOTH.map(|player| position.won(player).contains(board));
    let closes = position.rules().closes_won_boards();
    match (lines, owned) {
        ([true, true], _) if closes => Err("has a line of both players"),
        ([true, true], [x, o]) if x == o => {
            Err("has a line of both players, so a fifth field must give its owner")
        }
        ([true, true], _) => Ok(()),
        _ if lines != owned => Err("has an owner that does not match its stones"),
        _ if closes && !stones.iter().all(|&cells| is_reached_in_one(cells, Grid::has_line)) => {
            Err("was played in after it was won")
        }
        _ => Ok(()),
    }
}

fn check_last_move(position: &Position, square: Square) -> Result<(), FenError> {
    let (mover, board) = (!position.side_to_move(), square.board());
    let fault = |fault: &str| Err(FenError::new(format!("the last move, {square}, {fault}")));
    if position.stone_at(square) != Some(mover) {
        return fault(&format!("must hold a stone of {mover}"));
    }
    let rules = position.rules();
    let had_line = position.stones(mover)[board].without(square.cell()).has_line();
    let rival_has_line = position.stones(!mover)[board].has_line();
    if rules.closes_won_boards() && (had_line || rival_has_line) {
        return fault("is in a board that was already won");
    }
    if rival_has_line && !had_line && position.won(mover).contains(board) {
        return fault("cannot have won a board that already had a line");
    }
    let won = position.won(mover);
    if rules.is_win(if had_line { won } else { won.without(board) }) {
        return fault("came after the game was won");
    }
    Ok(())
}
